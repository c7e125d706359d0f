"""Seeded subsets and folds."""

import random
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence

from intent_recognition.datasets.example import Example


def positions_by_key(keys: Iterable[Hashable]) -> list[list[int]]:
    """The positions of each distinct key, in order of first appearance."""
    positions = defaultdict(list)
    for position, key in enumerate(keys):
        positions[key].append(position)
    return list(positions.values())


def group_by_intent(examples: Sequence[Example]) -> dict[str, list[Example]]:
    groups = positions_by_key(example.intent for example in examples)
    return {examples[positions[0]].intent: [examples[at] for at in positions] for positions in groups}


def draw(examples: Sequence[Example], per_intent: int, seed: int) -> list[Example]:
    """Up to `per_intent` examples of each intent, in their first order. A larger draw contains a smaller one."""
    if per_intent < 0:
        raise ValueError("per_intent can't be negative")
    generator = random.Random(seed)
    chosen: list[int] = []
    for positions in positions_by_key(example.intent for example in examples):
        generator.shuffle(positions)
        chosen += positions[:per_intent]
    return [examples[position] for position in sorted(chosen)]


def stratified_folds(
    labels: Sequence[Hashable], folds: int, seed: int, groups: Sequence[Hashable] | None = None
) -> list[list[int]]:
    """The held-out indices of each fold, with every label spread evenly and every group kept in one fold.

    A fold is empty only where there are fewer groups than folds.
    """
    if folds < 2:
        raise ValueError("there must be at least two folds")
    if groups is not None and len(groups) != len(labels):
        raise ValueError("there must be one group for each label")
    units = positions_by_key(range(len(labels)) if groups is None else groups)
    random.Random(seed).shuffle(units)
    # A label at a time keeps the folds level; its large groups go first, so that small ones can even them out.
    rank = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    units.sort(key=lambda unit: (rank[labels[unit[0]]], -len(unit)))
    held_out: list[list[int]] = [[] for _ in range(folds)]
    counts: list[Counter[Hashable]] = [Counter() for _ in range(folds)]
    for unit in units:
        unit_labels = [labels[index] for index in unit]
        loads = [(sum(counts[fold][label] for label in unit_labels), len(held_out[fold])) for fold in range(folds)]
        lightest = loads.index(min(loads))
        held_out[lightest] += unit
        counts[lightest].update(unit_labels)
    return [sorted(indices) for indices in held_out]
