"""Which intents are taken for which, arranged so that a large matrix can be read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from intent_recognition.evaluation.trial import Outcome

# More than this don't fit across a screen with legible names.
MAX_MATRIX_INTENTS = 80


class Cell(NamedTuple):
    row: int
    column: int
    examples: int
    share_of_row: float


class Matrix(NamedTuple):
    """Only cells that hold something are listed. `left_out` counts the intents that didn't fit."""

    labels: list[str]
    cells: list[Cell]
    left_out: int


def confusion_matrix(outcomes: Sequence[Outcome]) -> Matrix:
    pairs = Counter((outcome.example.intent, outcome.predicted) for outcome in outcomes)
    totals = Counter(outcome.example.intent for outcome in outcomes)
    mixups: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (expected, predicted), count in pairs.items():
        if expected != predicted:
            mixups[expected][predicted] += count
            mixups[predicted][expected] += count
    every = sorted({label for pair in pairs for label in pair}, key=lambda label: (-mixups[label].total(), label))
    labels = _neighbours_together(every[:MAX_MATRIX_INTENTS], mixups)
    places = {label: place for place, label in enumerate(labels)}
    cells = [
        Cell(places[expected], places[predicted], count, count / totals[expected])
        for (expected, predicted), count in pairs.items()
        if expected in places and predicted in places
    ]
    return Matrix(labels, sorted(cells), len(every) - len(labels))


def _neighbours_together(labels: Sequence[str], mixups: Mapping[str, Counter[str]]) -> list[str]:
    """Each next intent is the one most confused with the last few, which draws errors toward the diagonal."""
    pull = dict.fromkeys(labels, 0.0)
    order = []
    while pull:
        order.append(chosen := max(pull, key=pull.__getitem__))
        pull = {label: force / 2 + mixups[chosen][label] for label, force in pull.items() if label != chosen}
    return order


def errors_by_pair(outcomes: Sequence[Outcome]) -> dict[tuple[str, str], list[Outcome]]:
    """By expected and predicted intent: the commonest pair first, and within it the surest error."""
    groups = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda outcome: -outcome.confidence):
        if not outcome.right:
            groups[outcome.example.intent, outcome.predicted].append(outcome)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))
