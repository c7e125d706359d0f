"""Writes that happen whole or not at all."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from intent_recognition.errors import StorageError

_REMEDY = "Check the free space and the permissions."


@contextlib.contextmanager
def replacing_file(path: Path, durable: bool = True) -> Iterator[BinaryIO]:
    """Write a file, readable by its owner only, that takes the place of `path` once it is complete.

    A `durable` one also survives a power cut, at the cost of waiting for the disk.
    """
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with open(descriptor, "wb") as file:
                yield file
                file.flush()
                if durable:
                    os.fsync(descriptor)
            os.replace(draft, path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(path, error.strerror or error, _REMEDY) from error


def check_replaceable(folder: Path, marker: str, contents: frozenset[str]) -> None:
    """Refuse a target unless it is new, empty, or holds `marker` and nothing beyond `contents`."""
    if not folder.exists():
        return
    if not folder.is_dir():
        raise StorageError(folder, "is a file", "Name a new or empty folder.")
    names = {entry.name for entry in folder.iterdir()}
    if names and (marker not in names or names - contents):
        example = min(names - contents or names)
        raise StorageError(folder, f"holds other files, such as {example}", "Name a new or empty folder.")


@contextlib.contextmanager
def replacing_folder(folder: Path) -> Iterator[Path]:
    """Fill a draft folder that takes the place of `folder` once it is complete."""
    folder = folder.resolve()
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        workspace = Path(tempfile.mkdtemp(dir=folder.parent, prefix=f".{folder.name}."))
        draft, old = workspace / "draft", workspace / "old"
        try:
            draft.mkdir()
            yield draft
            for path in filter(Path.is_file, draft.rglob("*")):
                with path.open("rb") as file:
                    os.fsync(file.fileno())
            if folder.exists():
                folder.rename(old)
            draft.rename(folder)
        finally:
            if old.exists() and not folder.exists():
                old.rename(folder)
            shutil.rmtree(workspace)
    except OSError as error:
        raise StorageError(folder, error.strerror or error, _REMEDY) from error
