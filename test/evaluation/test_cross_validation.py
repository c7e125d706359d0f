import pytest

from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import DataError
from intent_recognition.evaluation.cross_validation import cross_validate, split
from intent_recognition.evaluation.summary import summarise
from intent_recognition.training.config import load_config


def dataset(**counts):
    rows = [(intent, number) for intent, count in counts.items() for number in range(count)]
    return Dataset(tuple(Example(f"{intent} {number}", intent, origin="few.csv:2") for intent, number in rows))


@pytest.mark.parametrize(("per_intent", "held_out"), [(24, [24] * 2), (25, [10] * 5)])
def test_a_very_small_set_is_split_in_half(per_intent, held_out):
    assert [len(fold.held_out) for fold in split(dataset(a=per_intent, b=per_intent))] == held_out


def test_each_row_is_tested_once_and_no_copy_of_it_is_learnt():
    originals = dataset(a=10, b=10).examples
    examples = (*originals, *(Example(f"{example.text.upper()}!", example.intent) for example in originals))
    folds = split(Dataset(examples), 4)
    assert sorted(index for fold in folds for index in fold.held_out) == list(range(40))
    for training, held_out in folds:
        learnt = {example.text.lower().rstrip("!") for example in training.examples}
        assert len(learnt) == 15
        assert not learnt & {examples[index].text.lower() for index in held_out}


def test_synonyms_from_held_out_rows_are_not_learnt(repo):
    commands = read_dataset([repo / "test/data/commands.csv"])
    lounge = next(index for index, example in enumerate(commands.examples) if "lounge" in example.text)
    for training, held_out in split(commands):
        assert ("lounge" in training.synonyms) == (lounge not in held_out)
        assert ("lounge" in training.entity_values["place"]) == (lounge not in held_out)


@pytest.mark.parametrize(
    ("counts", "folds"), [({"a": 1, "b": 1}, None), ({"a": 9, "b": 1}, None), ({"a": 2, "b": 2}, 5)]
)
def test_too_few_examples_are_refused_before_training(counts, folds):
    with pytest.raises(DataError, match=r"^few.csv: has too few different examples for \d folds"):
        split(dataset(**counts), folds)


def test_a_config_is_scored_on_every_row(repo, tiny_config):
    commands = read_dataset([repo / "test/data/commands.csv"])
    examples = (*commands.examples, Example("sing me a song", "sing"))
    trial = cross_validate("tiny", load_config(tiny_config), examples, split(Dataset(examples)))
    (summary,) = summarise([trial])
    assert tuple(outcome.example for outcome in trial.outcomes) == examples
    assert (summary.folds, summary.in_scope_examples, summary.unknown_intents) == (2, 41, ["sing"])
    assert 0.6 < summary.accuracy.value <= 40 / 41
    assert summary.warnings == [
        "tiny: a fold had nothing to learn `sing` from, so 1 example counts as an error. Add different examples."
    ]
