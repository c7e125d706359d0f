import random

import pytest
from scipy.stats import binomtest
from sklearn.calibration import calibration_curve
from sklearn.metrics import f1_score, precision_recall_fscore_support

from intent_recognition.evaluation import metrics
from intent_recognition.evaluation.metrics import Scores
from intent_recognition.events import Entity


@pytest.mark.parametrize(("successes", "total"), [(0, 1), (1, 1), (0, 40), (37, 40), (40, 40), (2700, 3080)])
def test_wilson_interval_matches_scipy(successes, total):
    low, high = metrics.wilson_interval(successes, total)
    assert (low, high) == pytest.approx(tuple(binomtest(successes, total).proportion_ci(method="wilson")))
    assert 0 <= low <= successes / total <= high <= 1


def test_wilson_interval_of_nothing_and_of_too_much():
    assert metrics.wilson_interval(0, 0) == (0, 1)
    with pytest.raises(ValueError, match="from 0 to total"):
        metrics.wilson_interval(3, 2)


@pytest.mark.parametrize("seed", range(5))
def test_intent_scores_match_scikit_learn(seed):
    generator = random.Random(seed)
    expected = generator.choices("abcde", k=60)
    # `a` is never predicted, and `f` is never expected.
    predicted = [
        label if label != "a" and generator.random() < 0.6 else generator.choice("bcdef") for label in expected
    ]
    scores = metrics.intent_scores(expected, predicted)
    options = {"labels": list("abcde"), "zero_division": 0}
    reference = precision_recall_fscore_support(expected, predicted, average=None, **options)
    for field, values in zip(Scores.__struct_fields__, reference, strict=True):
        assert [getattr(score, field) for score in scores.values()] == pytest.approx(values)
    assert metrics.macro_f1(expected, predicted) == pytest.approx(
        f1_score(expected, predicted, average="macro", **options)
    )


def test_calibration_bins_match_scikit_learn():
    generator = random.Random(0)
    confidences = [0.0, 0.5, 1.0, *(generator.random() ** 0.2 for _ in range(200))]
    correct = [generator.random() < confidence for confidence in confidences]
    shares, means = calibration_curve(correct, confidences, n_bins=10, strategy="uniform")
    bins = metrics.calibration_bins(confidences, correct)
    assert [part.right / part.total for part in bins] == pytest.approx(shares)
    assert [part.confidence for part in bins] == pytest.approx(means)


def test_calibration_error_weights_each_bin():
    error = metrics.expected_calibration_error([0.95, 0.95, 0.95, 0.25], [True, True, False, False])
    assert error == pytest.approx(0.75 * (0.95 - 2 / 3) + 0.25 * 0.25)
    assert metrics.expected_calibration_error([1.0, 0.0], [True, False]) == 0
    assert metrics.expected_calibration_error([], []) == 0


def test_an_entity_needs_its_type_its_span_and_its_row():
    def at(kind, start, end, value=""):
        return Entity(kind, "", start, end, value)

    expected = [[at("place", 0, 4), at("object", 5, 9)], [at("place", 0, 4)], [at("place", 2, 3)], []]
    found = [
        [at("place", 0, 4, "other"), at("object", 5, 8)],
        [at("object", 0, 4)],
        [],
        [at("place", 2, 3), at("x", 4, 5)],
    ]
    assert metrics.entity_scores(expected, found) == Scores(1 / 5, 1 / 4, 2 / 9, 4)
    assert metrics.entity_scores_by_type(expected, found) == {
        "object": Scores(0, 0, 0, 1),
        "place": Scores(1 / 2, 1 / 3, 2 / 5, 3),
        "x": Scores(0, 0, 0, 0),
    }


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (5, 5), (2, 12), (2100, 1950)])
def test_mcnemar_matches_the_binomial_test(wins, losses):
    first = [True] * wins + [False] * losses + [True, False]
    second = [False] * wins + [True] * losses + [True, False]
    assert metrics.mcnemar_p_value(first, second) == pytest.approx(binomtest(wins, wins + losses).pvalue)
    assert metrics.mcnemar_p_value(first, first) == 1
