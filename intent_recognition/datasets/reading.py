"""From the files and folders that an author names to one data set."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.dialogflow import is_export, read_export_folder, read_export_zip
from intent_recognition.datasets.documents import read_documents
from intent_recognition.datasets.example import Dataset
from intent_recognition.datasets.files import MAX_FILES, NotExamplesError, decode, read_bytes, shown
from intent_recognition.datasets.tables import read_delimited
from intent_recognition.datasets.trees import json_documents, yaml_documents
from intent_recognition.errors import DataError


def _read_json(content: bytes, name: str, collector: Collector) -> None:
    read_documents(json_documents(decode(content, name), name), name, collector)


def _read_yaml(content: bytes, name: str, collector: Collector) -> None:
    read_documents(yaml_documents(decode(content, name), name), name, collector)


def _read_workbook(content: bytes, name: str, collector: Collector) -> None:
    from intent_recognition.datasets.workbook import read_workbook  # openpyxl is slow to import.

    read_workbook(content, name, collector)


_READERS: dict[str, Callable[[bytes, str, Collector], None]] = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), read_delimited),
    **dict.fromkeys((".xlsx", ".xlsm"), _read_workbook),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _read_json),
    **dict.fromkeys((".yml", ".yaml"), _read_yaml),
    ".zip": read_export_zip,
}
# Tables when they are named. In a folder they are more likely a licence or notes.
_PLAIN_SUFFIXES = ("", ".txt")


def read_dataset(paths: Sequence[Path], language: str | None = None) -> Dataset:
    """The examples of these files and folders, in order. Show the user its `notes`."""
    walk = _Walk(Collector(language))
    for path in paths:
        walk.visit(Path(path), named=True)
    dataset = walk.collector.dataset()
    if not dataset.examples:
        reason = f" ({dataset.notes[0].rstrip('.')})" if dataset.notes else ""
        remedy = "Give files that hold texts with their intents; docs/examples.md shows the layouts."
        raise DataError(", ".join(map(str, paths)), f"holds no examples{reason}", remedy)
    return dataset


class _Walk:
    def __init__(self, collector: Collector) -> None:
        self.collector = collector
        self._seen: set[str] = set()

    def visit(self, path: Path, named: bool) -> None:
        real_path = os.path.realpath(path)
        if real_path in self._seen:
            self.collector.note(shown(path), "is given twice, and read once")
            return
        if len(self._seen) >= MAX_FILES:
            raise DataError(path, f"comes after {MAX_FILES:,} other files", "Name a folder that holds only examples.")
        self._seen.add(real_path)
        try:
            if path.is_dir():
                self._folder(path)
            elif named:
                self._file(path)
            else:
                self._found_file(path)
        except OSError as error:
            raise DataError(path, error.strerror, "Check the path and its permissions.") from error

    def _folder(self, folder: Path) -> None:
        if is_export(folder):
            read_export_folder(folder, self.collector)
            return
        for path in sorted(folder.iterdir()):
            if not path.name.startswith((".", "~$", "__MACOSX")):  # Hidden files, and the locks of open workbooks.
                self.visit(path, named=False)

    def _found_file(self, path: Path) -> None:
        if path.suffix.lower() not in _READERS or (path.exists() and not path.is_file()):
            self._seen.discard(os.path.realpath(path))  # It may yet be named.
            self.collector.note(shown(path), "not read, because it is no kind of example file")
            return
        try:
            self._file(path)
        except NotExamplesError:
            self.collector.note(shown(path), "holds no examples in a known layout")

    def _file(self, path: Path) -> None:
        suffix, content = path.suffix.lower(), read_bytes(path)
        if suffix not in (*_READERS, *_PLAIN_SUFFIXES):
            raise DataError(path, f"{suffix} files are not read", "Save it as CSV, TSV, xlsx, JSON Lines or YAML.")
        _READERS.get(suffix, read_delimited)(content, shown(path), self.collector)
