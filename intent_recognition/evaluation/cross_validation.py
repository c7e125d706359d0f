"""Scoring a config: every example is answered by a model that never saw it."""

import statistics
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from intent_recognition.datasets.example import Dataset, Example, source_of
from intent_recognition.datasets.sampling import stratified_folds
from intent_recognition.datasets.words import text_key
from intent_recognition.errors import DataError, needs_extra
from intent_recognition.evaluation.trial import Outcome, Trial, try_bundle
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.training.config import ModelConfig
from intent_recognition.training.task import Task

# Huggins et al., section 5: split 80/20, or 50/50 with very little data.
USUAL_FOLDS, SMALL_SET_FOLDS = 5, 2
SMALL_SET_EXAMPLES_PER_INTENT = 25


class Fold(NamedTuple):
    training: Dataset
    held_out: list[int]


def fold_count(examples: Sequence[Example]) -> int:
    counts = Counter(example.intent for example in examples if example.intent != OUT_OF_SCOPE)
    is_small = not counts or statistics.median(counts.values()) < SMALL_SET_EXAMPLES_PER_INTENT
    return SMALL_SET_FOLDS if is_small else USUAL_FOLDS


def split(dataset: Dataset, count: int | None = None, seed: int = 0) -> list[Fold]:
    """Folds that can each be trained. Copies of a text stay together, or a model would be tested on what it learnt."""
    examples = dataset.examples
    Task.of(examples, {})
    count = count or fold_count(examples)
    intents, texts = [example.intent for example in examples], [text_key(example.text) for example in examples]
    source = source_of(examples)
    too_few = DataError(source, f"has too few different examples for {count} folds", "Add examples of each intent.")
    parts = stratified_folds(intents, count, seed, texts)
    if not all(parts):
        raise too_few
    folds = [Fold(_without(dataset, set(part)), part) for part in parts]
    try:
        for fold in folds:
            Task.of(fold.training.examples, {})
    except DataError as error:
        raise too_few from error
    return folds


def _without(dataset: Dataset, held_out: set[int]) -> Dataset:
    kept = tuple(example for index, example in enumerate(dataset.examples) if index not in held_out)
    # The value lists also draw on the examples' markup, so they would give away entities that only the test holds.
    unseen = _entity_texts(dataset.examples) - _entity_texts(kept)

    def seen(values: dict[str, str]) -> dict[str, str]:
        return {text: value for text, value in values.items() if text not in unseen}

    entity_values = {entity_type: seen(values) for entity_type, values in dataset.entity_values.items()}
    return replace(dataset, examples=kept, synonyms=seen(dataset.synonyms), entity_values=entity_values)


def _entity_texts(examples: Sequence[Example]) -> set[str]:
    return {entity.text.lower() for example in examples for entity in example.entities}


def cross_validate(
    name: str,
    config: ModelConfig,
    examples: Sequence[Example],
    folds: Sequence[Fold],
    seed: int = 0,
    announce: Callable[[str], None] = lambda _: None,
) -> Trial:
    with needs_extra("train"):
        from intent_recognition.training.train import build_bundle

    outcomes: dict[int, Outcome] = {}
    trials = []
    for number, (training, held_out) in enumerate(folds, start=1):
        announce(f"{name}: fold {number} of {len(folds)}")
        trial = try_bundle(build_bundle(training, config, seed), [examples[index] for index in held_out], name)
        outcomes.update(zip(held_out, trial.outcomes, strict=True))
        trials.append(trial)
    in_order = tuple(outcomes[index] for index in range(len(examples)))
    size_bytes = max(trial.size_bytes for trial in trials)
    types = frozenset(name for trial in trials for name in trial.entity_types)
    return Trial(name, in_order, trials[0].threshold, size_bytes, folds=len(folds), entity_types=types)
