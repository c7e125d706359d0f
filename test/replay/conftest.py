import json
import sqlite3
from types import SimpleNamespace

import pytest
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin, Writer

from intent_recognition.cli.main import app
from intent_recognition.replay import definitions


@pytest.fixture
def run(capsys):
    """Run a command in this process, which is quicker than `cli`. Its errors are raised."""

    def run(*arguments):
        capsys.readouterr()
        code = app([str(argument) for argument in arguments], standalone_mode=False) or 0
        out, err = capsys.readouterr()
        records = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else None
        return SimpleNamespace(code=code, out=out, err=err, records=records)

    return run


@pytest.fixture
def write_bag(tmp_path):
    """Write (topic, seconds, message) rows with rosbags' own writer. A str is a String, and a bool a Bool."""
    own = definitions.own_types()
    plain = {str: own.types[definitions.STRING], bool: own.types[definitions.BOOL]}

    def write(rows, types=own, name="bag", storage="MCAP", compression="NONE", humble=False):
        writer = Writer(tmp_path / name, version=8, storage_plugin=StoragePlugin["SQLITE3" if humble else storage])
        writer.set_compression(CompressionMode[compression], CompressionFormat.ZSTD)
        connections = {}
        with writer:
            for topic, time_s, content in rows:
                message = plain[type(content)](data=content) if type(content) in plain else content
                kind = message.__msgtype__
                store = own if kind in own.types else types
                if topic not in connections:
                    connections[topic] = writer.add_connection(topic, kind, typestore=store)
                writer.write(connections[topic], round(time_s * 1e9), store.serialize_cdr(message, kind))
        if humble:
            database = sqlite3.connect(tmp_path / name / f"{name}.db3")
            database.executescript("DROP TABLE message_definitions; UPDATE schema SET schema_version = 3")
            database.close()
        return tmp_path / name

    return write


@pytest.fixture
def events():
    """The events that a bag gives the intent and coach stages."""
    from intent_recognition.replay.player import Player
    from intent_recognition.replay.reading import open_bag
    from intent_recognition.replay.running import Hearing
    from intent_recognition.replay.sources import choose_sources

    def events(path, *topics):
        with open_bag(path) as bag:
            return list(Player(bag, choose_sources(bag, topics), Hearing().load, pytest.fail).events())

    return events


@pytest.fixture
def heard(events):
    return lambda path, *topics: [event.text for event in events(path, *topics) if hasattr(event, "text")]
