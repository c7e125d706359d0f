"""Reads a bag, one storage file at a time.

The files are opened directly: given a folder, rosbags silently skips topics whose QoS differs from metadata.yaml's.
"""

import contextlib
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from intent_recognition.errors import DataError
from intent_recognition.messages import Message
from intent_recognition.replay import compression, metadata
from intent_recognition.replay.definitions import decode
from intent_recognition.replay.mended_reader import Reader
from intent_recognition.replay.metadata import Topic
from intent_recognition.replay.unfinished import is_cut_short, seal_mcap

MAX_TOPICS_LISTED = 40
_STORAGE_ENDINGS = (".mcap", ".db3", ".mcap.zstd", ".db3.zstd")
_RESTORE = "Copy it again from where it was recorded."


class Entry(NamedTuple):
    topic: Topic
    received_ns: int
    message: Message


@contextlib.contextmanager
def open_bag(path: Path) -> Iterator["Bag"]:
    """`path` is a bag's folder, or one storage file."""
    with tempfile.TemporaryDirectory() as workspace:
        try:
            bag = Bag(path, Path(workspace))
        except OSError as error:
            raise DataError(error.filename or path, error.strerror, "Check the path and its permissions.") from error
        yield bag


class Bag:
    """Every file is known to be whole before any message is given out."""

    def __init__(self, path: Path, workspace: Path) -> None:
        self.path = path.parent if path.name == metadata.FILE_NAME else path
        self.counts: Counter[Topic] = Counter()
        self.end_ns = 0
        self.warnings: list[str] = []
        self._metadata = self._read_metadata()
        self.files = self._find_files()
        self._readable = {file: workspace / f"{number}{_storage(file)}" for number, file in enumerate(self.files)}
        for file in self.files:
            self._take_in(file)
        if self._metadata and self.path.is_dir() and self.counts.total() < self._metadata.counts.total():
            cause = f"has {self.counts.total():,} of the {self._metadata.counts.total():,} messages in its metadata"
            raise self.error(cause, f"{_RESTORE} If the files are right, run `ros2 bag reindex`.")
        if self._note(metadata.RESTARTS):
            self.warnings.append(f"{self.path}: the recorder was restarted, so some seconds are missing.")

    def error(self, cause: str, remedy: str, file: Path | None = None) -> DataError:
        """An error that lists what the bag holds or, about one of its files, what it should hold."""
        counts = self._metadata.counts if file and self._metadata else self.counts
        listed = [f"{topic.name} ({topic.type}, {count:,})" for topic, count in sorted((+counts).items())]
        if len(listed) > MAX_TOPICS_LISTED:
            listed[MAX_TOPICS_LISTED:] = [f"and {len(listed) - MAX_TOPICS_LISTED:,} more"]
        holdings = ", ".join(listed) or ("no message that can be read" if file else "no messages")
        return DataError(file or self.path, f"{cause}. The bag holds {holdings}", remedy)

    def read(self, topics: Collection[Topic]) -> Iterator[Entry]:
        """The messages of these topics, in the order in which they were recorded."""
        for file in self.files:
            with self._open(file) as reader:
                known = {link.id: Topic(link.topic, link.msgtype) for link in reader.connections}
                wanted = [link for link in reader.connections if known[link.id] in topics]
                missing = sum(link.msgcount for link in wanted)
                for link, received_ns, data in reader.messages(wanted) if wanted else ():
                    message = decode(compression.unpack_message(data), link.msgtype)
                    if message is None:
                        cause = f"the message on {link.topic} at {received_ns} ns is no {link.msgtype} that is known"
                        raise self.error(cause, "It is damaged, or from another release of that package.", file)
                    missing -= 1
                    yield Entry(known[link.id], max(received_ns, 0), message)
                if missing > 0:
                    raise self.error(f"lacks {missing:,} of the messages in its index", _RESTORE, file)

    def _read_metadata(self) -> metadata.Metadata | None:
        if self.path.is_dir():
            return metadata.read_metadata(self.path)
        self.path.stat()
        with contextlib.suppress(DataError):  # A file stands alone; what lies beside it can only explain it.
            beside = metadata.read_metadata(self.path.parent)
            if beside and self.path.name in beside.relative_file_paths:
                return beside
        return None

    def _note(self, key: str) -> str:
        return self._metadata.note(key) if self._metadata else ""

    def _find_files(self) -> list[Path]:
        if not self.path.is_dir():
            files = [self.path]
        elif self._metadata:
            names = dict.fromkeys(Path(name).name for name in self._metadata.relative_file_paths)
            files = [self.path / name for name in names]
        else:
            found = [file for file in self.path.iterdir() if _storage(file) and not file.name.startswith(".")]
            files = sorted(found, key=lambda file: (len(file.name), file.name))  # So that 10 follows 9.
            if len({re.sub(r"_\d+(?=\.[^_]*$)", "", file.name) for file in files}) > 1:
                cause = f"holds several bags, such as {files[0].name} and {files[-1].name}"
                raise DataError(self.path, cause, "Give one of them.")
        if not files:
            names = dict.fromkeys(sorted(entry.name for entry in self.path.iterdir())[:5])
            cause = f"has no .mcap or .db3 file; it holds {', '.join(names) or 'nothing'}"
            raise DataError(self.path, cause, "Give a bag's own folder.")
        for file in files:
            if not _storage(file):
                remedy = "Give a bag's folder, or its .mcap or .db3 file. `rosbags-convert` converts a ROS 1 bag."
                raise DataError(file, "is no ROS 2 bag", remedy)
            if not file.is_file():
                raise self.error("is missing", _RESTORE, file)
        return files

    def _take_in(self, file: Path) -> None:
        """Make the file readable in the workspace, and count its messages."""
        readable, log = self._readable[file], Path(f"{file}-wal")
        if log.is_file() and log.stat().st_size:  # rosbags would ignore it.
            remedy = f"If the recording has ended, run: sqlite3 {file.name} 'PRAGMA wal_checkpoint'"
            raise self.error(f"has messages left in {log.name}", remedy, file)
        with self._explaining(file):
            if file.suffix == ".zstd":
                compression.unpack_file(file, readable)
            else:
                readable.symlink_to(file.resolve())  # rosbags puts the name in a URI, unquoted.
            cut_short = is_cut_short(readable)
            if cut_short and readable.suffix == ".mcap":
                shutil.copyfile(readable, readable.with_suffix(".copy")).replace(readable)
                seal_mcap(readable)
        left_open = self._note(metadata.OPEN_FILE) == file.name
        if cut_short and not left_open:
            with contextlib.suppress(DataError):
                self._count(file)
            raise self.error("is cut short", f"{_RESTORE} `mcap recover` saves what is left of an MCAP file.", file)
        self._count(file)
        if left_open:
            self.warnings.append(f"{self.path}: the recorder never closed it, so its last second may be missing.")

    def _count(self, file: Path) -> None:
        with self._open(file) as reader:
            self.end_ns = max(self.end_ns, reader.end_time)
            for link in reader.connections:
                self.counts[Topic(link.topic, link.msgtype)] += link.msgcount

    @contextlib.contextmanager
    def _open(self, file: Path) -> Iterator[Reader]:
        with self._explaining(file), Reader(self._readable[file]) as reader:
            yield reader

    @contextlib.contextmanager
    def _explaining(self, file: Path) -> Iterator[None]:
        try:
            yield
        except DataError:
            raise
        except Exception as error:  # On damaged bytes, rosbags and its parsers raise errors of every kind.
            detail = str(error).replace(str(self._readable[file]), file.name).rstrip(".") or type(error).__name__
            raise self.error(f"can't be read ({detail[:200]})", _RESTORE, file) from error


def _storage(file: Path) -> str:
    """`.mcap` or `.db3`, or nothing for another kind of file."""
    return next((ending.removesuffix(".zstd") for ending in _STORAGE_ENDINGS if file.name.endswith(ending)), "")
