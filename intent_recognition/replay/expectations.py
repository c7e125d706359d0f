"""The expect file: JSON Lines, with one object for each record of a replay."""

import json
from pathlib import Path
from typing import Any, NamedTuple, get_args

import msgspec

from intent_recognition.datasets.files import decode, read_bytes
from intent_recognition.errors import DataError
from intent_recognition.events import ReplyKind
from intent_recognition.replay.record import Record

# A time is allowed but never compared, so that the output of `replay --json` is an expect file too.
FIELDS = tuple(name for name in Record.__struct_fields__ if name != "stamp_ns")
_REMEDY = "Give one JSON object a line, as --write-expect does."


class Expectation(NamedTuple):
    """A field that is left out is not compared."""

    origin: str
    fields: dict[str, str | None]


def expectation_line(record: Record) -> bytes:
    line = msgspec.json.encode({name: getattr(record, name) for name in FIELDS})
    return msgspec.json.format(line, indent=0) + b"\n"


def read_expectations(path: Path) -> list[Expectation]:
    """Blank lines, and lines that start with # or //, are skipped."""
    lines = enumerate((line.lstrip("\ufeff").strip() for line in decode(read_bytes(path), str(path)).split("\n")), 1)
    expectations = [
        _parse(line, f"{path}:{number}") for number, line in lines if line and not line.startswith(("#", "//"))
    ]
    if not expectations:
        raise DataError(path, "expects nothing", "Write it with --write-expect.")
    return expectations


def _parse(line: str, origin: str) -> Expectation:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            raise DataError(origin, "gives a field twice", "Keep one of them.")
        return fields

    if "\0" in line:
        raise DataError(origin, "is not UTF-8 text", "Save it as UTF-8.")
    try:
        fields = json.loads(line, object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        cause = (
            f"{error.msg}, at column {error.colno}" if isinstance(error, json.JSONDecodeError) else "it is too large"
        )
        raise DataError(origin, f"is not JSON ({cause})", _REMEDY) from error
    if not isinstance(fields, dict):
        raise DataError(origin, "is not a JSON object", _REMEDY)
    fields.pop("stamp_ns", None)
    if not fields:
        raise DataError(origin, "expects nothing", f"Give any of: {', '.join(FIELDS)}.")
    for name, value in fields.items():
        if name not in FIELDS:
            raise DataError(origin, f"has the unknown field `{name[:50]}`", f"Use any of: {', '.join(FIELDS)}.")
        if not isinstance(value, str | None):
            raise DataError(origin, f"`{name}` is not text", "Put it in quotes, or write null.")
    if fields.get("kind") not in (None, *get_args(ReplyKind)):
        raise DataError(origin, "`kind` is unknown", f"Use null, or one of: {', '.join(get_args(ReplyKind))}.")
    return Expectation(origin, fields)
