import pytest

from intent_recognition.datasets.example import Example
from intent_recognition.evaluation.comparison import as_text
from intent_recognition.evaluation.confusion import MAX_MATRIX_INTENTS, confusion_matrix, errors_by_pair
from intent_recognition.evaluation.metrics import Scores, wilson_interval
from intent_recognition.evaluation.report import threshold_curves
from intent_recognition.evaluation.summary import summarise
from intent_recognition.evaluation.trial import Outcome, Trial
from intent_recognition.events import OUT_OF_SCOPE, Entity

LAB = Entity("place", "lab", 6, 9, "lab")


def outcome(intent, predicted, confidence=0.9, marked=(), found=(), **more):
    return Outcome(Example("go to lab", intent, marked), predicted, confidence, confidence >= 0.5, found, **more)


def trial(outcomes, name="model", **more):
    return Trial(name, tuple(outcomes), 0.5, 2_500_000, **more)


MIXED = trial(
    [
        outcome("go", "go", 0.95, (LAB,), (LAB,), latency_ms=1),
        outcome("go", "go", 0.35, (LAB,), latency_ms=2),
        outcome("go", "halt", 0.75, (LAB,), (LAB,), latency_ms=3),
        outcome("halt", "halt", 0.95, latency_ms=4),
        outcome("dance", "go", 0.35, latency_ms=5, learnt=False),
        outcome(OUT_OF_SCOPE, "halt", 0.0, latency_ms=6),
        outcome(OUT_OF_SCOPE, "halt", 0.75, found=(LAB,), latency_ms=7),
    ],
    entity_types=frozenset(["place"]),
)


def test_every_figure_of_a_small_trial():
    record = summarise([MIXED])[0].record()
    expected = {
        "in_scope_examples": 5,
        "out_of_scope_examples": 2,
        "accuracy": 3 / 5,
        "macro_f1": (2 / 3 + 2 / 3 + 0) / 3,
        "accepted_and_right": 2 / 5,
        "accepted_and_wrong": 1 / 5,
        "in_scope_refused": 2 / 5,
        "out_of_scope_refused": 1 / 2,
        "ece": (0.1 + 0.3 + 1.5) / 7,
        "entity_precision": 1,
        "entity_recall": 2 / 3,
        "entity_f1": 0.8,
        "joint_accuracy": 2 / 5,
        "latency_median_ms": 4,
        "size_mb": 2.5,
    }
    assert {name: record[name] for name in expected} == pytest.approx(expected)
    assert record["accuracy_interval"] == wilson_interval(3, 5)
    assert record["intents"]["halt"] == Scores(1 / 2, 1, 2 / 3, 1)
    assert record["unknown_intents"] == ["dance"]
    assert record["warnings"] == [
        "model: has no intent `dance`, so 1 example counts as an error. Check the spelling and the model."
    ]


def test_figures_that_the_examples_cannot_give_are_null_under_the_same_keys():
    record = summarise([trial([outcome(OUT_OF_SCOPE, "go", 0.1)])])[0].record()
    assert record.keys() == summarise([MIXED])[0].record().keys()
    assert [record[name] for name in ("accuracy", "accuracy_interval", "macro_f1", "entity_f1")] == [None] * 4
    assert record["out_of_scope_refused"] == 1


def test_a_missing_entity_type_is_named():
    (summary,) = summarise([trial([outcome("go", "go", marked=(LAB,))])])
    assert summary.entity_f1 == 0
    assert "has no entity type `place`" in summary.warnings[0]


def test_models_are_compared_with_the_best_on_the_same_rows():
    def with_errors(count):
        return trial([outcome("go", "halt" if row < count else "go") for row in range(20)], f"{count} wrong")

    summaries = summarise([with_errors(10), with_errors(0), with_errors(2)])
    assert [summary.p_value_against_best for summary in summaries] == pytest.approx([2 / 2**10, None, 0.5])
    line = next(line for line in as_text(summaries).splitlines() if line.startswith("Against the best"))
    assert " ".join(line.split()) == "Against the best worse (p = 0.002) - may be chance (p = 0.500)"


def test_threshold_curves_meet_the_figures_at_the_models_threshold():
    right, wrong, stray = (curve.shares for curve in threshold_curves(MIXED))
    assert [right[0], right[35], right[36], right[50], right[100]] == [3 / 5, 3 / 5, 2 / 5, 2 / 5, 0]
    assert [wrong[0], wrong[50], wrong[76]] == [2 / 5, 1 / 5, 0]
    assert [stray[0], stray[50], stray[76]] == [1 / 2, 1 / 2, 0]


def test_confused_intents_stand_together_in_the_matrix():
    pairs = [("a", "z")] * 3 + [("b", "y")] * 2 + [(label, label) for label in "abmyz"]
    outcomes = [outcome(*pair) for pair in pairs]
    matrix = confusion_matrix(outcomes)
    assert matrix.labels == list("azbym")
    assert [cell for cell in matrix.cells if cell.row != cell.column] == [(0, 1, 3, 3 / 4), (2, 3, 2, 2 / 3)]
    assert list(errors_by_pair(outcomes[::-1])) == [("a", "z"), ("b", "y")]


def test_a_huge_matrix_keeps_the_most_confused_intents():
    matrix = confusion_matrix([outcome("z", "y"), *(outcome(str(label), str(label)) for label in range(148))])
    assert matrix.labels[:2] == ["y", "z"]
    assert (len(matrix.labels), matrix.left_out) == (MAX_MATRIX_INTENTS, 150 - MAX_MATRIX_INTENTS)
