"""The five public few-shot tasks."""

from pathlib import Path

from common import rows

from intent_recognition.datasets.example import Example
from intent_recognition.datasets.sampling import draw
from intent_recognition.studies.labels import single_labels

SETS = ("atis", "snips", "banking77", "clinc150", "hwu64")
DRAWN_SETS = ("atis", "snips")
DRAWN_PER_INTENT = 25


def examples(data: Path, name: str, split: str) -> list[Example]:
    def read(file: str) -> list[Example]:
        return [Example(row["text"], row["intent"]) for row in rows(data / "benchmarks" / name / f"{file}.csv")]

    file = "valid_for_few_shot" if (name, split) == ("banking77", "valid") else split
    return single_labels(read(file), read("train"))


def few_shot(data: Path, name: str, seed: int) -> list[Example]:
    """A seeded draw of 25 for ATIS and Snips; the published split of 10 for the others."""
    if name in DRAWN_SETS:
        return list(draw(examples(data, name, "train"), DRAWN_PER_INTENT, seed))
    return examples(data, name, "train_10")
