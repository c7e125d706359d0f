"""Writes a rosbag2 MCAP bag that survives its writer's death."""

import contextlib
import os
import tempfile
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path

from rosbags.interfaces import Connection, ConnectionExtRosbag2, MessageDefinition, MessageDefinitionFormat
from rosbags.rosbag2 import CompressionMode, Reader
from rosbags.rosbag2.storage_mcap import McapWriter
from rosbags.typesys.store import Typestore

from intent_recognition.errors import StorageError
from intent_recognition.replay import metadata
from intent_recognition.replay.metadata import Part
from intent_recognition.replay.unfinished import is_cut_short, seal_mcap
from intent_recognition.storage import check_replaceable, replacing_file

# A file's index is held in memory, by its writer and its readers, so a long recording is split.
MAX_CHUNKS_PER_FILE = 1200


def check_unused(folder: Path) -> None:
    try:
        check_replaceable(folder, marker="", contents=frozenset())
    except OSError as error:
        raise StorageError(folder, error.strerror, "Check the path and its permissions.") from error


class Recording:
    """What `flush` has written is kept, whatever happens to the process.

    `topics` maps names to types. The folder must be new or empty, unless it was begun with the same `recording_id`.
    """

    def __init__(
        self, folder: Path, topics: Mapping[str, str], types: Typestore, recording_id: str = "", name: str = ""
    ) -> None:
        self._folder = folder = folder.resolve()
        self._name = name or folder.name
        self._connections = {
            topic: _connection(number, topic, type_name, types)
            for number, (topic, type_name) in enumerate(topics.items(), start=1)
        }
        self._notes = {metadata.RECORDING_ID: recording_id} if recording_id else {}
        self._parts: list[Part] = []
        self._last_ns = 0
        self._failure: OSError | None = None
        with self._writing():
            earlier = metadata.read_metadata(folder) if recording_id else None
            if earlier and earlier.note(metadata.RECORDING_ID) == recording_id:
                self._take_over()
            else:
                check_unused(folder)
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                folder.chmod(0o700)
                self._write_metadata()
            self._open_file()

    def write(self, topic: str, received_ns: int, data: bytes | memoryview) -> None:
        """Times only ever rise, so that the order survives a clock that stands still or is set back."""
        self._last_ns = max(received_ns, self._last_ns + 1)
        with self._writing():
            self._file.write(self._connections[topic], self._last_ns, data)

    def flush(self) -> None:
        with self._writing():
            if self._file.chunk.msgs:
                self._file.close_chunk()
            self._file.bio.flush()
            if len(self._file.chunks) >= MAX_CHUNKS_PER_FILE:
                self._close_file()
                self._open_file()

    def close(self) -> None:
        with self._writing():
            self._close_file()
            self._write_metadata()

    @contextlib.contextmanager
    def _writing(self) -> Iterator[None]:
        """After a failed write nothing more is added, since it would follow half a record."""
        try:
            if self._failure:
                raise self._failure.with_traceback(None)
            yield
        except OSError as error:
            self._failure = error
            remedy = "Nothing more is recorded. Check the free space and the permissions."
            raise StorageError(self._folder, error.strerror or error, remedy) from error

    def _next_path(self) -> Path:
        return self._folder / f"{self._name}_{len(self._parts)}.mcap"

    def _take_over(self) -> None:
        self._notes[metadata.RESTARTS] = "true"
        while (path := self._next_path()).exists():
            if is_cut_short(path):
                seal_mcap(path)
            with Reader(path) as reader:
                counts = Counter({link.topic: link.msgcount for link in reader.connections})
                self._parts.append(Part(path.name, reader.start_time, reader.end_time - 1, counts))
                self._last_ns = max(self._last_ns, reader.end_time)

    def _open_file(self) -> None:
        path = self._next_path()
        # rosbags names a file after its folder, so it is opened in another and moved.
        with tempfile.TemporaryDirectory(dir=self._folder, prefix=".") as workspace:
            self._file = McapWriter(Path(workspace), CompressionMode.NONE)
            self._file.bio.flush()
            os.fsync(self._file.bio.fileno())
            self._file.path.chmod(0o600)
            self._file.path.rename(path)
        for connection in {connection.msgtype: connection for connection in self._connections.values()}.values():
            self._file.add_msgtype(connection)
        for connection in self._connections.values():
            self._file.add_connection(connection, "")
        self._write_metadata(path.name)

    def _close_file(self) -> None:
        file, path, connections = self._file, self._next_path(), list(self._connections.values())
        counts = Counter({connection.topic: file.channel_stats[connection.id] for connection in connections})
        part = Part(path.name, file.message_start_time, file.message_end_time, counts)
        file.close(metadata.VERSION, metadata.to_yaml(metadata.describe([part], connections, {})))
        with path.open("rb") as written:
            os.fsync(written.fileno())
        self._parts.append(part)

    def _write_metadata(self, open_file: str = "") -> None:
        """The note of the open file tells a reader that its end is missing because the recorder was killed."""
        notes = self._notes | ({metadata.OPEN_FILE: open_file} if open_file else {})
        open_parts = [Part(open_file, 0, 0, Counter())] if open_file else []
        content = metadata.describe([*self._parts, *open_parts], list(self._connections.values()), notes)
        with replacing_file(self._folder / metadata.FILE_NAME) as file:
            file.write(metadata.to_yaml({metadata.ROOT_KEY: content}).encode())


def _connection(number: int, topic: str, type_name: str, types: Typestore) -> Connection:
    definition = MessageDefinition(MessageDefinitionFormat.MSG, types.generate_msgdef(type_name, ros_version=2)[0])
    details = ConnectionExtRosbag2("cdr", [])
    return Connection(number, topic, type_name, definition, types.hash_rihs01(type_name), 0, details, None)
