"""Scores as pure functions. Every share is from 0 to 1."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec
import numpy as np

from intent_recognition.events import Entity

Z_95 = 1.959963984540054
CALIBRATION_BINS = 10


class Scores(msgspec.Struct, frozen=True):
    """`support` is how many there were to find. As in scikit-learn, a share of nothing is 0."""

    precision: float
    recall: float
    f1: float
    support: int

    @classmethod
    def of(cls, right: int, found: int, expected: int) -> "Scores":
        return cls(right / max(found, 1), right / max(expected, 1), 2 * right / max(found + expected, 1), expected)


class CalibrationBin(NamedTuple):
    confidence: float
    right: int
    total: int


def wilson_interval(successes: int, total: int) -> tuple[float, float]:
    """The 95% interval of a share. With no trials, any share is possible."""
    if not 0 <= successes <= total:
        raise ValueError("successes must be from 0 to total")
    if not total:
        return 0.0, 1.0
    centre = (successes + Z_95**2 / 2) / (total + Z_95**2)
    reach = Z_95 * math.sqrt(successes * (total - successes) / total + Z_95**2 / 4) / (total + Z_95**2)
    return centre - reach if successes else 0.0, centre + reach if successes < total else 1.0


def calibration_bins(confidences: Sequence[float], correct: Sequence[bool]) -> list[CalibrationBin]:
    """The bins (0, 0.1], (0.1, 0.2] and so on that hold anything, each with its mean confidence."""
    if len(confidences) != len(correct):
        raise ValueError("there must be one verdict for each confidence")
    places = np.searchsorted(np.arange(1, CALIBRATION_BINS) / CALIBRATION_BINS, confidences)
    totals, sums, rights = (np.bincount(places, weights).tolist() for weights in (None, confidences, correct))
    return [
        CalibrationBin(summed / total, round(right), round(total))
        for total, summed, right in zip(totals, sums, rights, strict=True)
        if total
    ]


def expected_calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """The gap between confidence and accuracy in ten equal bins, weighted by what each holds."""
    gaps = (abs(confidence * total - right) for confidence, right, total in calibration_bins(confidences, correct))
    return sum(gaps) / max(len(confidences), 1)


def intent_scores(expected: Sequence[str], predicted: Sequence[str]) -> dict[str, Scores]:
    """The scores of each intent in `expected`, by name."""
    right = Counter(label for label, answer in zip(expected, predicted, strict=True) if label == answer)
    found = Counter(predicted)
    return {label: Scores.of(right[label], found[label], count) for label, count in sorted(Counter(expected).items())}


def macro_f1(expected: Sequence[str], predicted: Sequence[str]) -> float:
    """The mean F1 of the intents in `expected`: one that isn't tested has no score."""
    scores = intent_scores(expected, predicted)
    return sum(score.f1 for score in scores.values()) / max(len(scores), 1)


def spans(entities: Iterable[Entity]) -> set[tuple[str, int, int]]:
    """What must match for an entity to be right."""
    return {(entity.type, entity.start, entity.end) for entity in entities}


def entity_scores(expected: Sequence[Sequence[Entity]], found: Sequence[Sequence[Entity]]) -> Scores:
    """Exact type and span, pooled over all texts. Each argument has one sequence of entities for each text."""
    right = sum(len(spans(wanted) & spans(given)) for wanted, given in zip(expected, found, strict=True))
    return Scores.of(right, sum(map(len, found)), sum(map(len, expected)))


def entity_scores_by_type(expected: Sequence[Sequence[Entity]], found: Sequence[Sequence[Entity]]) -> dict[str, Scores]:
    right = Counter(
        span[0] for wanted, given in zip(expected, found, strict=True) for span in spans(wanted) & spans(given)
    )
    wanted, given = (Counter(entity.type for entities in side for entity in entities) for side in (expected, found))
    return {name: Scores.of(right[name], given[name], wanted[name]) for name in sorted(wanted | given)}


def mcnemar_p_value(first_correct: Sequence[bool], second_correct: Sequence[bool]) -> float:
    """The chance that two equally good models would differ this much on the same rows (exact, two-sided)."""
    wins = [first for first, second in zip(first_correct, second_correct, strict=True) if first != second]
    disputed, fewer = len(wins), min(sum(wins), len(wins) - sum(wins))
    # In logarithms, since 2**disputed soon outgrows a float.
    scale = math.lgamma(disputed + 1) - disputed * math.log(2)
    tail = sum(
        math.exp(scale - math.lgamma(count + 1) - math.lgamma(disputed - count + 1)) for count in range(fewer + 1)
    )
    return min(1.0, 2 * tail)
