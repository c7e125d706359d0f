import itertools
import json
import random

import numpy as np
import pytest
from msgspec.structs import replace

from intent_recognition.datasets.checks.agreement import fleiss_kappa
from intent_recognition.datasets.checks.report import check_dataset
from intent_recognition.datasets.checks.resemblance import _unit_vectors, measure_resemblance
from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.datasets.sampling import draw
from intent_recognition.datasets.words import words

PHRASES = {
    "move": ("go|drive|roll|head|move", "to the kitchen|forward|back home|over there|down the hall"),
    "music": ("play|put on|stream|start|queue", "some jazz|a song|my playlist|that album|loud rock"),
    "weather": ("is it|will it be|was it|might it get|could it turn", "rainy|sunny today|cold outside|windy|hot"),
}
CLEAN = [
    (" ".join(parts), intent)
    for intent, halves in PHRASES.items()
    for parts in itertools.product(*(half.split("|") for half in halves))
]


def report_on(rows):
    return check_dataset(Dataset(tuple(Example(*row, origin=f"f:{line}") for line, row in enumerate(rows, start=1))))


def found(rows):
    return [(problem.kind, problem.intents, problem.origins) for problem in report_on(rows).problems]


def test_good_examples_have_no_problems():
    assert found(CLEAN) == []


def test_copies_and_conflicts_ignore_case_and_punctuation():
    assert found([*CLEAN, ("Go forward!", "move"), ("PLAY some jazz.", "move")]) == [
        ("conflict", ("music", "move"), ("f:26", "f:77")),
        ("duplicate", ("move",), ("f:2", "f:76")),
    ]


def test_a_wrong_label_is_found_even_with_copies_of_itself():
    assert found([*CLEAN, *[("play loud jazz", "weather")] * 2])[0] == ("mislabelled", ("weather", "music"), ("f:76",))


def test_two_names_for_one_intent_overlap():
    rows = [(text, "Move" if intent == "move" and at % 2 else intent) for at, (text, intent) in enumerate(CLEAN)]
    assert [(kind, intents) for kind, intents, _ in found(rows)] == [
        ("similar_names", ("move", "Move")),
        ("overlap", ("Move", "move")),
        ("too_few_examples", ("Move",)),
        ("too_few_examples", ("move",)),
    ]


def test_wording_that_is_too_alike_or_too_scattered():
    alike = [(f"please set the kitchen timer to exactly {count} whole minutes", "timer") for count in range(25)]
    scattered = [(f"a{count} b{count} c{count} d{count}", "misc") for count in range(25)]
    assert found(alike + scattered) == [("repetitive", ("timer",), ()), ("rare_words", ("misc",), ())]
    assert [kind for kind, _, _ in found(CLEAN[:25])] == ["one_intent"]


def test_vocabulary_by_hand():
    vocabulary = report_on([("Go, go home", "x"), ("go", "x"), ("don't go", "y")]).vocabulary
    assert (vocabulary.overall.type_token_ratio, vocabulary.overall.seen_once) == (3 / 6, ("home", "dont"))
    assert (vocabulary.per_intent["x"].seen_once_share, vocabulary.mean_intent_type_token_ratio) == (1 / 4, 3 / 4)
    assert words("नमस्ते 你好 a_b") == ["नमस्ते", "你", "好", "a", "b"]


def test_resemblance_equals_the_dense_computation():
    generator = random.Random(0)
    texts = [" ".join(generator.choices("abcdefghij", k=4)) for _ in range(300)]
    labels = np.arange(300) % 4
    sparse = _unit_vectors(texts)
    dense = np.zeros((300, sparse.term.max() + 1))
    dense[sparse.row, sparse.term] = sparse.weight
    result = measure_resemblance(texts, labels)
    for at in (0, 255, 256, 299):
        sums = np.array([dense[(labels == label) & (np.arange(300) != at)].sum(axis=0) for label in range(4)])
        scores = sums @ dense[at] / np.linalg.norm(sums, axis=1)
        assert result.own_score[at] == pytest.approx(scores[labels[at]])
        assert result.rival_score[at] == pytest.approx(np.delete(scores, labels[at]).max())
        assert result.rival_score[at] == pytest.approx(scores[result.rival[at]])


def test_fleiss_kappa_by_hand():
    # Agreement is (1 + 1/3 + 1 + 0) / 4, and the labels' shares are 6/12, 5/12 and 1/12.
    chance = (36 + 25 + 1) / 144
    assert fleiss_kappa(["aaa", "aab", "bbb", "abc"]) == pytest.approx((7 / 12 - chance) / (1 - chance))
    assert fleiss_kappa(["aa", "bbb"]) == 1
    assert fleiss_kappa(["aa", "aa"]) is None


@pytest.mark.parametrize("name", ["clinc150", "banking77", "hwu64"])
def test_injected_faults_are_found(shared_data, name):
    examples = draw(read_dataset([shared_data / "benchmarks" / name / "train.csv"]).examples, 25, seed=2)
    generator, intents = random.Random(2), sorted({example.intent for example in examples})

    def problems(kind, changed):
        return [problem for problem in check_dataset(Dataset(tuple(changed))).problems if problem.kind == kind]

    def mislabel(example):
        return replace(example, intent=generator.choice([other for other in intents if other != example.intent]))

    wrong = set(generator.sample([example.origin for example in examples], len(examples) // 20))
    flagged = problems("mislabelled", (mislabel(each) if each.origin in wrong else each for each in examples))
    hits = sum(problem.origins[0] in wrong for problem in flagged)
    split = generator.sample(intents, len(intents) // 5)
    halved = (
        replace(each, intent=f"{each.intent}_2") if each.intent in split and at % 2 else each
        for at, each in enumerate(examples)
    )
    overlaps = problems("overlap", halved)
    pairs = sum(problem.intents[1] == f"{problem.intents[0]}_2" for problem in overlaps)
    print(f"{name}: {hits} of {len(wrong)} wrong labels in {len(flagged)} findings;", end=" ")
    print(f"{pairs} of {len(split)} split intents in {len(overlaps)} findings")
    assert min(hits / len(flagged), hits / len(wrong), pairs / len(overlaps), pairs / len(split)) > 0.6


def test_the_command_reports_raters_and_exits_zero(cli, tmp_path):
    path = tmp_path / "rated.csv"
    path.write_text("text,rater1,rater2,rater3\nhi,a,a,a\n\x1b[2Jhey,a,a,b\nbye,b,b,b\nhm,a,b,c\n")
    finished = cli("check", path, "--json")
    record = json.loads(finished.stdout)
    assert (finished.returncode, finished.stderr, record["intents"]) == (0, "", {"a": 2, "b": 1})
    assert record["agreement"]["fleiss_kappa"] == pytest.approx(22 / 82)
    assert [label["majority"] for label in record["agreement"]["labels"]] == ["a", "a", "b", None]
    assert [problem["kind"] for problem in record["problems"]][:2] == ["rater_tie", "low_agreement"]
    printed = cli("check", path).stdout
    assert "Fleiss' kappa: 0.27" in printed
    assert "majority `a` of a, a, b" in printed
    assert "\x1b" not in printed


def test_the_command_gives_one_line_for_a_bad_file(cli, tmp_path):
    (tmp_path / "a.csv").write_text("text,intent\nhi,\n")
    finished = cli("check", tmp_path / "a.csv", "--json")
    assert (finished.returncode, finished.stdout, finished.stderr.count("\n")) == (2, "", 1)
    assert "a.csv:2: the example has no intent" in finished.stderr
