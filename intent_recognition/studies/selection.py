"""Train every candidate of a sweep, and keep the one that does best on validation."""

import itertools
import statistics
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from sklearn.metrics import accuracy_score

from intent_recognition.datasets.example import Example
from intent_recognition.studies.baselines import BaselineConfig, Predictor, fit_baseline
from intent_recognition.studies.cells import Cell, Record, Workspace
from intent_recognition.studies.recipes import Recipe, with_values
from intent_recognition.studies.splits import Size, Splits
from intent_recognition.training.fitting import Lessons, example_tokens, fit
from intent_recognition.training.task import Task


class Draw(NamedTuple):
    """One training set for one recipe."""

    recipe: Recipe
    splits: Splits
    size: Size
    seed: int


class Winner(NamedTuple):
    draw: Draw
    chosen: Record
    result: Record


def accuracy(examples: Sequence[Example], predicted: Sequence[str]) -> float:
    """A row whose intent was never trained counts as an error."""
    return float(accuracy_score([example.intent for example in examples], predicted))


def run_draws(groups: Sequence[Sequence[Draw]], workspace: Workspace) -> list[list[Winner]]:
    """The winner of each draw, grouped as the draws are. Of equals, the first candidate wins."""
    draws = [draw for group in groups for draw in group]
    sweeps = [draw.recipe.candidates(len(draw.splits.train)) for draw in draws]
    cells = [cell for draw, sweep in zip(draws, sweeps, strict=True) for cell in _cells(draw, sweep)]
    results = iter(workspace.run(cells))
    winners = (
        max((Winner(draw, values, next(results)) for values in sweep), key=lambda it: it.result["valid_accuracy"] or 0)
        for draw, sweep in zip(draws, sweeps, strict=True)
    )
    return [list(itertools.islice(winners, len(group))) for group in groups]


def summarise(winners: Sequence[Winner], test: str) -> Record:
    """The spread over the draws of one size. `accuracy` is their mean."""
    first = winners[0].draw
    accuracies = [winner.result["accuracies"][test] for winner in winners]
    return {
        "config": first.recipe.name,
        "size": first.size or "all",
        "examples": len(first.splits.train),
        "test": test,
        "accuracy": statistics.fmean(accuracies),
        "minimum": min(accuracies),
        "deviation": statistics.stdev(accuracies) if len(accuracies) > 1 else None,
        "maximum": max(accuracies),
        "settings": first.recipe.settings,
        "draws": [
            {"accuracy": score, "chosen": winner.chosen}
            | {key: winner.result[key] for key in ("seed", "valid_accuracy", "data_sha256")}
            for winner, score in zip(winners, accuracies, strict=True)
        ],
    }


def _cells(draw: Draw, sweep: Sequence[Record]) -> list[Cell]:
    identity = {"study": "training", "seed": draw.seed, "data_sha256": draw.splits.checksums()}
    return [
        Cell(identity | {"settings": draw.recipe.settings | values}, partial(_measure, draw, values))
        for values in sweep
    ]


def _measure(draw: Draw, values: Record) -> Record:
    predict, splits = _fit(draw, values), draw.splits
    predictions = {name: predict(test) for name, test in splits.tests.items()}
    return {
        "valid_accuracy": accuracy(splits.valid, predict(splits.valid)) if splits.valid else None,
        "accuracies": {name: accuracy(test, predictions[name]) for name, test in splits.tests.items()},
        "predictions": predictions,
    }


def _fit(draw: Draw, values: Record) -> Predictor:
    config, examples = with_values(draw.recipe.config, values), draw.splits.train
    if isinstance(config, BaselineConfig):
        assert draw.recipe.vectors
        return fit_baseline(config, draw.recipe.vectors, examples, draw.seed)
    task = Task.of(examples, {})
    network = fit(config, task, Lessons(examples), draw.seed, "Training")

    def predict(rows: Sequence[Example]) -> list[str]:
        logits = network.predict(example_tokens(network.encoder, rows))[:, : len(task.labels)]
        return [task.labels[index] for index in logits.argmax(1).tolist()]

    return predict
