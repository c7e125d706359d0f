"""A study is a list of cells. Each runs once, maybe in another process, and is kept as a JSON file."""

import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import joblib
import msgspec

from intent_recognition.checksums import sha256
from intent_recognition.storage import replacing_file

Record = dict[str, Any]


class Cell(NamedTuple):
    """`identity` holds everything that the result depends on: the seed, the settings and the data's checksums."""

    identity: Record
    measure: Callable[[], Record]


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted"))


class Workspace(NamedTuple):
    """The folder of results, and how many cells may run at once."""

    folder: Path
    jobs: int = 1

    def run(self, cells: Sequence[Cell]) -> list[Record]:
        """Each cell's identity and measurements, in order. Cells that have a saved result are not run again."""
        paths = [self.folder / "cells" / f"{digest(cell.identity)[:24]}.json" for cell in cells]
        by_path = dict(zip(paths, cells, strict=True))
        records = {path: record for path in by_path if (record := _saved(path))}
        missing = [path for path in by_path if path not in records]
        print(f"{len(missing)} of {len(by_path)} cells to run, in {self.folder}", file=sys.stderr, flush=True)
        if missing:  # A folder that can't be written should fail now, not after an hour of training.
            with replacing_file(self.folder / "cells" / ".gitignore", durable=False) as file:
                file.write(b"*\n")
        workers = joblib.Parallel(max(1, min(self.jobs, len(missing))), batch_size=1, return_as="generator")
        finished = workers(joblib.delayed(_run)(by_path[path], path) for path in missing)
        for number, (path, record) in enumerate(zip(missing, finished, strict=True), start=1):
            records[path] = record
            print(f"Finished cell {number} of {len(missing)}", file=sys.stderr, flush=True)
        return [records[path] for path in paths]

    def publish(self, name: str, records: Sequence[Record]) -> None:
        with replacing_file(self.folder / f"{name}.jsonl") as file:
            file.write(msgspec.json.Encoder().encode_lines(records))


def _saved(path: Path) -> Record | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=Record)
    except (OSError, UnicodeError, msgspec.DecodeError):  # Absent or damaged: the cell runs again.
        return None


def _run(cell: Cell, path: Path) -> Record:
    versions = {name: metadata.version(name) for name in ("torch", "transformers", "scikit-learn")}
    content = msgspec.json.encode(cell.identity | cell.measure() | {"versions": versions})
    with replacing_file(path) as file:
        file.write(content)
    return msgspec.json.decode(content)
