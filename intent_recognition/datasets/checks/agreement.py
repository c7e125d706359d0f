"""How far several raters agree."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from intent_recognition.datasets.checks.problem import Problem, problem
from intent_recognition.datasets.collector import majority
from intent_recognition.datasets.example import Dataset

# Above this, agreement counts as substantial, as in Huggins et al. (2021, section 4.1).
SUBSTANTIAL_KAPPA = 0.6


class Verdict(msgspec.Struct, frozen=True):
    """`majority` is None in a tie."""

    text: str
    origin: str
    ratings: tuple[str, ...]
    majority: str | None


class Agreement(msgspec.Struct, frozen=True):
    """`fleiss_kappa` is None if every rating is the same label, since chance then explains it all."""

    fleiss_kappa: float | None
    unanimous: int
    labels: tuple[Verdict, ...]


def fleiss_kappa(ratings: Sequence[Sequence[str]]) -> float | None:
    """Each item has two or more ratings. Items weigh the same however many they have."""
    shares: Counter[str] = Counter()
    agreements = []
    for labels in ratings:
        votes, raters = Counter(labels), len(labels)
        agreements.append(sum(count * (count - 1) for count in votes.values()) / (raters * (raters - 1)))
        shares.update({label: count / raters / len(ratings) for label, count in votes.items()})
    if len(shares) < 2:
        return None
    by_chance = sum(share**2 for share in shares.values())
    return (statistics.fmean(agreements) - by_chance) / (1 - by_chance)


def measure_agreement(dataset: Dataset) -> Agreement | None:
    """None unless some example has several ratings."""
    verdicts = tuple(
        Verdict(example.text, example.origin, example.ratings, majority(example.ratings) or None)
        for example in (*dataset.examples, *dataset.undecided)
        if len(example.ratings) > 1
    )
    if not verdicts:
        return None
    unanimous = sum(len(set(verdict.ratings)) == 1 for verdict in verdicts)
    return Agreement(fleiss_kappa([verdict.ratings for verdict in verdicts]), unanimous, verdicts)


def agreement_problems(dataset: Dataset, agreement: Agreement | None) -> Iterator[Problem]:
    for example in dataset.undecided:
        labels = list(dict.fromkeys(example.ratings))
        yield problem("rater_tie", f'"{example.text}" is rated {", ".join(example.ratings)}', labels, [example])
    if agreement and agreement.fleiss_kappa is not None and agreement.fleiss_kappa <= SUBSTANTIAL_KAPPA:
        disputes = Counter(tuple(sorted(set(verdict.ratings))) for verdict in agreement.labels)
        worst = next(labels for labels, _ in disputes.most_common() if len(labels) > 1)
        message = f"Fleiss' kappa is {agreement.fleiss_kappa:.2f}; raters most often split over {' and '.join(worst)}"
        yield problem("low_agreement", message, worst)
