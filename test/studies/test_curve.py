import json
from pathlib import Path

import numpy as np
import pytest

from intent_recognition.datasets.example import Example
from intent_recognition.errors import IntentRecognitionError, ModelError
from intent_recognition.studies.baselines import BaselineConfig, BiLstm
from intent_recognition.studies.curve import wording, would_more_help
from intent_recognition.studies.labels import single_labels
from intent_recognition.studies.recipes import load_recipe
from intent_recognition.studies.splits import read_splits
from intent_recognition.studies.styles import mixed
from intent_recognition.studies.word_vectors import read_word_vectors

CURVE = "curve train.csv --test test.csv --config logistic.yaml"


def saved_cells():
    return {path: path.stat().st_mtime_ns for path in Path("study-results/cells").glob("*.json")}


def is_png(name):
    return Path("study-results", name).read_bytes().startswith(b"\x89PNG")


def test_both_baselines_learn(study):
    records = study(f"{CURVE} --config bilstm.yaml --sizes 1,12,50")
    assert [(record["size"], record["examples"], len(record["draws"])) for record in records] == [
        (1, 3, 3),
        ("all", 36, 1),
    ] * 2
    assert all(record["accuracy"] == 1 and "more_examples" in record for record in records[1::2])
    draws = records[0]["draws"]
    assert [draw["seed"] for draw in draws] == [0, 1, 2]
    assert len({draw["data_sha256"]["train"] for draw in draws}) == 3
    assert is_png("curve.png")


def test_spread_and_correlations_are_those_of_the_draws(study):
    (record,) = study(f"{CURVE} --sizes 2 --draws 5 --sweep epochs=1")
    scores = [draw["accuracy"] for draw in record["draws"]]
    expected = [min(scores), np.mean(scores), np.std(scores, ddof=1), max(scores)]
    assert [record[key] for key in ("minimum", "accuracy", "deviation", "maximum")] == pytest.approx(expected)
    for name, values in record["wording"].items():
        assert record["correlations"][name] == pytest.approx(np.corrcoef(values, scores)[0, 1])


def test_a_sweep_is_chosen_on_validation_even_when_the_test_disagrees(study):
    swapped = Path("test.csv").read_text().replace("drink", "_").replace("animal", "drink").replace("travel", "animal")
    Path("valid.csv").write_text(swapped.replace("_", "travel"))
    command = f"{CURVE} --sizes all --sweep learning_rate=0.03,0"
    (misled,), (sound,) = study(f"{command} --valid valid.csv"), study(command)
    assert misled["draws"][0]["chosen"] == {"learning_rate": 0} and misled["accuracy"] < 0.7
    assert sound["draws"][0]["chosen"] == {"learning_rate": 0.03} and sound["examples"] == 30


def test_a_rerun_does_only_what_is_missing_or_changed(study):
    command = f"{CURVE} --sizes 2 --draws 3"
    first = study(command)
    lost, damaged, kept = before = saved_cells()
    lost.unlink()
    damaged.write_text('{"accur')
    assert study(command) == first
    assert saved_cells()[kept] == before[kept]
    assert {"seed", "settings", "data_sha256"} <= json.loads(damaged.read_text()).keys()
    Path("vectors.txt").write_text(Path("vectors.txt").read_text().replace("tea", "cocoa"))
    assert "Would more examples help logistic.yaml? Unclear." in study(command, as_json=False)
    assert len(saved_cells()) == 6


def test_an_encoder_is_fine_tuned(study, tiny_config):
    (record,) = study(f"curve train.csv --config {tiny_config} --sizes 4 --draws 1 --sweep min_steps=2")
    assert record["test"] == "held_out" and record["accuracy"] > 0.6


def test_a_trained_teacher_is_refused(study, tmp_path):
    Path("taught.yaml").write_text(f"encoder: compact-encoder\nteachers: [{tmp_path}]\n")
    with pytest.raises(IntentRecognitionError, match="is a trained teacher"):
        study("curve train.csv --config taught.yaml")


def test_styles_fill_the_cells_that_their_data_allows(study):
    tests = "--test test.csv --test train.csv"
    records = study(f"styles train.csv definition.csv {tests} --config logistic.yaml --sizes 1,5,10")
    cells = [("survey", 1), ("survey", 5), ("survey", 10), ("definition", 1), ("definition", 5)]
    assert [(record["style"], record["size"]) for record in records] == [*cells, ("mixed", 5), ("mixed", 10)] * 2
    assert all(record["examples"] == 3 * record["size"] for record in records)
    assert is_png("styles.png") and is_png("confusion.png")


def test_mixed_takes_half_from_each_style():
    survey, definition = (
        read_splits(Path(name), None, [Path("test.csv")], 0) for name in ("train.csv", "definition.csv")
    )
    origins = [example.origin.partition(".")[0] for example in mixed(survey, definition, 5, 0).train]
    assert (origins.count("train"), origins.count("definition")) == (9, 6)


@pytest.mark.parametrize(
    ("before", "after", "rows", "verdict"),
    [(0.7, 0.9, 500, "likely"), (0.9, 0.9, 500, "unlikely"), (0.8, 0.9, 10, "unclear")],
)
def test_advice_follows_the_last_real_step(before, after, rows, verdict):
    def right(share):
        return np.array([np.arange(rows) < share * rows] * 2)

    points = [(10, right(0.1)), (50, right(before)), (100, right(after)), (101, right(after))]
    assert would_more_help(points)["verdict"] == verdict


def test_wording_counts_words_seen_once_within_each_intent():
    measures = wording([Example("go go home", "a"), Example("go", "b")])
    assert list(measures.values()) == pytest.approx([2 / 4, (2 / 3 + 1) / 2, 2 / 4])


def test_joined_labels_keep_the_commonest_in_training():
    training = [Example("", label) for label in ("flight", "flight", "fare", "C#")]
    rows = [Example("", label) for label in ("fare#flight", "fare#meal", "C#", "day")]
    assert [row.intent for row in single_labels(rows, training)] == ["flight", "fare", "C#", "day"]


def test_the_shipped_recipes_are_the_papers():
    def recipe(name, *sweeps):
        return load_recipe(name, sweeps, Path("vectors.txt"), [Example("tea", "drink")])

    assert len(recipe("bilstm").candidates(175)) == 27 and recipe("bilstm", "none").candidates(175) == [{}]
    assert [[own["batch_size"] for own in recipe("logistic").candidates(count)] for count in (7, 175, 13084)] == [
        [1, 4, 8],
        [8, 16, 32],
        [16, 32, 64],
    ]
    assert len(recipe("logistic", "batch_size=1,2,3,4").candidates(175)) == 4
    assert [own["epochs"] for own in recipe("frozen_bert", "paper").candidates(175)] == [1, *range(5, 70, 5)]
    model = BiLstm(BaselineConfig("bilstm", ""), length=46, width=300, intents=18)
    assert round(sum(weights.numel() for weights in model.parameters()) / 1e6, 1) == 1.5


def test_word_vectors_skip_headers_and_phrases_and_are_zero_for_unknown_words():
    Path("odd.txt").write_text("3 2\nthe 1 2\nat name@example.com 9 9\nat 3 4\nunused 5 6\n")
    vectors = read_word_vectors(Path("odd.txt"), {"the", "at", "3", "zoo"})
    assert vectors.table[vectors.padded(["At the zoo"], 4)].tolist() == [[[3, 4], [1, 2], [0, 0], [0, 0]]]


@pytest.mark.parametrize("line", ["at 1", "at one two", "at nan 1"])
def test_a_damaged_vector_is_refused_with_its_line(line):
    Path("odd.txt").write_text(f"the 1 2\n{line}\n")
    with pytest.raises(ModelError, match=r"odd\.txt:2"):
        read_word_vectors(Path("odd.txt"), {"at"})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--sizes 0", "`0` is not a count"),
        ("--sweep epoch=1", "`epoch` can't be swept"),
        ("--sweep epochs=many", "`epochs` can't be many"),
        ("--sweep epochs", "not understood"),
        ("--vectors absent.txt", "absent.txt: No such file.*--vectors"),
        ("--out train.csv", "train.csv.*permissions"),
    ],
)
def test_bad_options_are_named(study, options, message):
    with pytest.raises(IntentRecognitionError, match=message):
        study(f"{CURVE} {options}")
