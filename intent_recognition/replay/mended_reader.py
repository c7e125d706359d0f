"""rosbags' reader, mended where a real bag would stop it."""

import apsw
from rosbags.rosbag2 import Reader, storage_mcap

from intent_recognition.replay.compression import limit_mcap_chunks

__all__ = ["Reader"]

# rosbag2 writes this for a definition that it could not find, and rosbags fails on it.
_UNKNOWN = "unknown"
_get_msgdef = storage_mcap.get_msgdef


def _hide_unknown_definitions(database: apsw.Connection) -> None:
    if database.readonly("main"):  # A temporary view shadows the table, and leaves the file alone.
        known = f"SELECT * FROM main.message_definitions WHERE encoding != '{_UNKNOWN}'"
        database.execute(f"CREATE TEMP VIEW message_definitions AS {known}")


limit_mcap_chunks()
storage_mcap.get_msgdef = lambda schema: _get_msgdef(schema if schema and schema.encoding != _UNKNOWN else None)
apsw.connection_hooks.append(_hide_unknown_definitions)
