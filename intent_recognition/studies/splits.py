"""The examples that a study learns from, chooses on and is scored on."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from intent_recognition.datasets.example import Example, checksum, source_of
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.datasets.sampling import draw
from intent_recognition.errors import DataError
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.studies.labels import single_labels
from intent_recognition.terminal import print_warnings
from intent_recognition.training.task import Task, hold_out

HELD_OUT_SHARE = 0.2
# Examples per intent. None is all of them.
Size = int | None


class Splits(msgspec.Struct, frozen=True):
    """`valid` may be empty. `tests` holds each test set by its name."""

    train: list[Example]
    valid: list[Example]
    tests: dict[str, list[Example]]

    @property
    def everything(self) -> list[Example]:
        return [*self.train, *self.valid, *(example for test in self.tests.values() for example in test)]

    def checksums(self) -> dict[str, str]:
        tests = {f"test {name}": checksum(test) for name, test in self.tests.items()}
        return {"train": checksum(self.train), "valid": checksum(self.valid)} | tests

    def drawn(self, size: Size, seed: int) -> "Splits":
        return self if size is None else Splits(draw(self.train, size, seed), self.valid, self.tests)

    def with_validation(self, seed: int) -> "Splits":
        return self if self.valid else Splits(*_split(self.train, seed, "validation"), self.tests)

    @property
    def largest_intent(self) -> int:
        return max(Counter(example.intent for example in self.train).values())

    def distinct_sizes(self, sizes: Sequence[Size]) -> list[Size]:
        """In rising order. A size that takes every example is `None`."""
        largest = self.largest_intent
        return [None if size == largest else size for size in sorted({min(size or largest, largest) for size in sizes})]


def read_examples(path: Path) -> list[Example]:
    """Both papers score intents alone, on a closed set: entities and out-of-scope rows are left out."""
    dataset = read_dataset([path])
    examples = [Example(row.text, row.intent, (), row.origin) for row in dataset.examples if row.intent != OUT_OF_SCOPE]
    if not examples:
        raise DataError(path, "holds only out-of-scope text", "Give examples of intents.")
    left_out = len(dataset.examples) - len(examples)
    print_warnings([*dataset.notes, *([f"{path}: {left_out} out-of-scope rows are left out"] if left_out else [])])
    return examples


def read_labelled(path: Path) -> list[Example]:
    examples = read_examples(path)
    examples = single_labels(examples, examples)
    Task.of(examples, {})
    return examples


def read_splits(train: Path, valid: Path | None, tests: Sequence[Path], seed: int) -> Splits:
    """With no test set, a fifth of `train` is held out as one."""
    training = read_labelled(train)
    validation = single_labels(read_examples(valid), training) if valid else []
    if not tests:
        training, held_out = _split(training, seed, "testing")
        return Splits(training, validation, {"held_out": held_out})
    intents = {example.intent for example in training}
    names_differ = len({path.stem for path in tests}) == len(tests)
    named = {}
    for path in tests:
        test = single_labels(read_examples(path), training)
        if intents.isdisjoint(example.intent for example in test):
            raise DataError(path, f"has none of the intents of {train}", "Give a test set of the same task.")
        named[path.stem if names_differ else str(path)] = test
    return Splits(training, validation, named)


def _split(examples: Sequence[Example], seed: int, purpose: str) -> tuple[list[Example], list[Example]]:
    kept, held_out = hold_out(examples, HELD_OUT_SHARE, seed)
    if not held_out:
        source = source_of(examples)
        raise DataError(source, f"has too few examples to spare any for {purpose}", "Give three or more per intent.")
    return kept, held_out
