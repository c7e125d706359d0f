"""From the files and folders that an author names to one data set."""

from collections.abc import Sequence
from pathlib import Path

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.example import Dataset
from intent_recognition.datasets.files import read_bytes, shown
from intent_recognition.datasets.tables import read_delimited
from intent_recognition.errors import DataError


def read_dataset(paths: Sequence[Path], language: str | None = None) -> Dataset:
    """The examples of these files and folders, in order. Show the user its `notes`."""
    collector = Collector(language)
    for path in paths:
        for file in sorted(path.rglob("*.csv")) if path.is_dir() else [path]:
            read_delimited(read_bytes(file), shown(file), collector)
    dataset = collector.dataset()
    if not dataset.examples:
        raise DataError(", ".join(map(str, paths)), "holds no examples", "Add some.")
    return dataset
