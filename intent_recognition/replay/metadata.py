"""A bag's metadata.yaml."""

import io
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from rosbags.interfaces import Connection
from ruamel.yaml import YAML

from intent_recognition.errors import ConfigError, DataError
from intent_recognition.resources import PACKAGE
from intent_recognition.yaml_file import YamlFile

FILE_NAME = "metadata.yaml"
ROOT_KEY = "rosbag2_bagfile_information"
VERSION = 8  # The last that Humble can parse.
# The recorder's notes, in `custom_data`.
OPEN_FILE, RECORDING_ID, RESTARTS = (f"{PACKAGE}.{name}" for name in ("open_file", "recording_id", "restarts"))


class Topic(msgspec.Struct, frozen=True, order=True):
    name: str
    type: str


class _TopicCount(msgspec.Struct):
    topic_metadata: Topic
    message_count: int


class Metadata(msgspec.Struct):
    relative_file_paths: list[str]
    topics_with_message_count: list[_TopicCount]
    custom_data: dict[str, Any] | None = None

    @property
    def counts(self) -> Counter[Topic]:
        return Counter({entry.topic_metadata: entry.message_count for entry in self.topics_with_message_count})

    def note(self, key: str) -> str:
        return str((self.custom_data or {}).get(key, ""))


class _Document(msgspec.Struct):
    rosbag2_bagfile_information: Metadata


def read_metadata(folder: Path) -> Metadata | None:
    if not (folder / FILE_NAME).is_file():
        return None
    try:
        return YamlFile(folder / FILE_NAME).convert(_Document).rosbag2_bagfile_information
    except ConfigError as error:
        where, cause, _ = error.args
        raise DataError(where, cause, "Run `ros2 bag reindex`, or give the .mcap or .db3 file itself.") from error


class Part(NamedTuple):
    """One storage file. `counts` are by topic name."""

    name: str
    start_ns: int
    end_ns: int
    counts: Counter[str]


def _extent(parts: Sequence[Part]) -> dict[str, Any]:
    filled = [part for part in parts if part.counts.total()]
    start_ns, end_ns = (filled[0].start_ns, filled[-1].end_ns) if filled else (0, 0)
    return {
        "starting_time": {"nanoseconds_since_epoch": start_ns},
        "duration": {"nanoseconds": end_ns - start_ns},
        "message_count": sum(part.counts.total() for part in filled),
    }


def describe(parts: Sequence[Part], connections: Sequence[Connection], notes: dict[str, str]) -> dict[str, Any]:
    topics = [
        {
            "topic_metadata": {
                "name": connection.topic,
                "type": connection.msgtype,
                "serialization_format": "cdr",
                "offered_qos_profiles": "",
                "type_description_hash": connection.digest,
            },
            "message_count": sum(part.counts[connection.topic] for part in parts),
        }
        for connection in connections
    ]
    return {
        "version": VERSION,
        "storage_identifier": "mcap",
        **_extent(parts),
        "topics_with_message_count": topics,
        "compression_format": "",
        "compression_mode": "",
        "relative_file_paths": [part.name for part in parts],
        "files": [{"path": part.name, **_extent([part])} for part in parts],
        "custom_data": notes,
        "ros_distro": "rosbags",
    }


def to_yaml(content: dict[str, Any]) -> str:
    writer, text = YAML(typ="safe"), io.StringIO()
    writer.default_flow_style, writer.width = False, 4096
    writer.dump(content, text)
    return text.getvalue()
