"""Accuracy against examples per intent: Tables 1 to 4 and section 5 of Huggins et al."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

from intent_recognition.datasets.checks.vocabulary import measure_vocabulary
from intent_recognition.datasets.example import Example
from intent_recognition.datasets.sampling import group_by_intent
from intent_recognition.evaluation.metrics import Z_95
from intent_recognition.studies.cells import Record, Workspace
from intent_recognition.studies.plots import plot_curves
from intent_recognition.studies.recipes import Recipe
from intent_recognition.studies.selection import Draw, Winner, run_draws, summarise
from intent_recognition.studies.splits import Size, Splits

MIN_DRAWS_TO_CORRELATE = 3
WORTHWHILE_GAIN = 0.01
# Two sizes that are nearly the same would make any curve look flat.
MIN_GROWTH = 1.5


def study_curve(
    recipes: Sequence[Recipe], splits: Splits, sizes: Sequence[Size], draws: int, seed: int, workspace: Workspace
) -> list[Record]:
    """A record for each recipe and size. Each recipe's last one says whether more examples would help."""
    if any(recipe.needs_validation for recipe in recipes):
        splits = splits.with_validation(seed)
    (test,) = splits.tests
    sizes = splits.distinct_sizes(sizes)
    groups = [
        [Draw(recipe, splits.drawn(size, own), size, own) for own in range(seed, seed + (draws if size else 1))]
        for recipe in recipes
        for size in sizes
    ]
    points = run_draws(groups, workspace)
    records = [{"study": "curve"} | summarise(winners, test) | _wording_effects(winners, test) for winners in points]
    for end in range(len(sizes), len(points) + 1, len(sizes)):
        verdicts = [(len(winners[0].draw.splits.train), _right(winners, test)) for winners in points[:end]]
        records[end - 1]["more_examples"] = would_more_help(verdicts[-len(sizes) :])
    workspace.publish("curve", records)
    plot_curves(records, ["config"], workspace.folder / "curve.png")
    return records


def wording(examples: Sequence[Example]) -> dict[str, float]:
    """The paper's three measures. A word counts as seen once if it occurs once within its intent."""
    vocabulary = measure_vocabulary(group_by_intent(examples))
    seen_once = sum(len(own.seen_once) for own in vocabulary.per_intent.values())
    return {
        "type_token_ratio": vocabulary.overall.type_token_ratio,
        "intent_type_token_ratio": vocabulary.mean_intent_type_token_ratio,
        "seen_once_share": seen_once / max(vocabulary.overall.words, 1),
    }


def _wording_effects(winners: Sequence[Winner], test: str) -> Record:
    """Within one size only: across sizes, every measure would just follow the amount of text."""
    accuracies = [winner.result["accuracies"][test] for winner in winners]
    measured = [wording(winner.draw.splits.train) for winner in winners]
    measures = {name: [own[name] for own in measured] for name in measured[0]}

    def correlation(values: list[float]) -> float | None:
        defined = len(values) >= MIN_DRAWS_TO_CORRELATE and len(set(values)) > 1 and len(set(accuracies)) > 1
        return statistics.correlation(values, accuracies) if defined else None

    return {"wording": measures, "correlations": {name: correlation(values) for name, values in measures.items()}}


def _right(winners: Sequence[Winner], test: str) -> np.ndarray:
    expected = np.array([example.intent for example in winners[0].draw.splits.tests[test]])
    return np.array([winner.result["predictions"][test] for winner in winners]) == expected


def would_more_help(points: Sequence[tuple[int, np.ndarray]]) -> Record:
    """Judge by the last step of a curve. A point is its number of examples and what it got right, [draws, rows]."""
    examples, last = points[-1]
    earlier = [point for point in points if point[0] * MIN_GROWTH <= examples]
    if not earlier or last.shape[1] < 2:
        return {"verdict": "unclear", "reason": "It takes two sizes well apart, and a test set, to tell."}
    fewer, before = earlier[-1]
    gains = last.mean(0) - before.mean(0)
    # Both the choice of test rows and the choice of training examples are chance.
    variance = gains.var(ddof=1) / len(gains)
    variance += sum(right.mean(1).var(ddof=1) / len(right) for right in (before, last) if len(right) > 1)
    gain, reach = float(gains.mean()), Z_95 * math.sqrt(variance)
    if gain + reach < WORTHWHILE_GAIN:
        verdict = "unlikely"
    else:
        verdict = "likely" if gain > reach and gain >= WORTHWHILE_GAIN else "unclear"
    reason = f"From {fewer} to {examples} examples, accuracy moved {100 * gain:+.1f} ± {100 * reach:.1f} points."
    return {"verdict": verdict, "reason": reason, "gain": gain, "interval": [gain - reach, gain + reach]}
