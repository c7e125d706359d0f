"""Bounded reading of text files and zip archives."""

import contextlib
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from intent_recognition.errors import DataError

MAX_FILE_BYTES = 100_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_FILES = 50_000


class NotExamplesError(DataError):
    """The file is about something else, which is no fault in a folder."""


def shown(path: Path) -> str:
    """A path that can be printed even if it is no valid Unicode."""
    return str(path).encode(errors="replace").decode()


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise DataError(path, error.strerror, "Check the path and its permissions.") from error
    if len(content) > MAX_FILE_BYTES:
        raise DataError(path, f"is over {MAX_FILE_BYTES // 10**6} MB", "Split it, or check that it is the right file.")
    return content


def decode(content: bytes, name: str) -> str:
    """The text, with every kind of line end as `\\n`."""
    try:
        return io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = len(error.object[: error.start + 1].splitlines())
        remedy = 'Save it as UTF-8 (in Excel, as "CSV UTF-8" or .xlsx).'
        raise DataError(f"{name}:{line}", "is not UTF-8 text", remedy) from error


@contextlib.contextmanager
def open_archive(content: bytes, name: str) -> Iterator[zipfile.ZipFile]:
    """zipfile gives no more than the size that a member declares, so the declared sizes bound the work."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
                cause = f"unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB or {MAX_FILES:,} files"
                raise DataError(name, cause, "Split it, or check that it is the right file.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError) as error:
        cause = "is damaged, has a password, or is not what its name says"
        raise DataError(name, cause, "Save or export it again, with no password.") from error
