"""Storage files whose writer never reached their end."""

import os
import struct
from pathlib import Path

_MCAP_MAGIC = b"\x89MCAP0\r\n"
_RECORD_START = struct.Struct("<BQ")
_FOOTER, _DATA_END = 0x02, 0x0F
_DATA_RECORDS = frozenset(range(0x01, _DATA_END)) - {_FOOTER}
# No checksums, and no index: a reader then scans the file.
_ENDING = _RECORD_START.pack(_DATA_END, 4) + bytes(4) + _RECORD_START.pack(_FOOTER, 20) + bytes(20) + _MCAP_MAGIC
_SQLITE_MAGIC = b"SQLite format 3\0"
_SQLITE_HEADER = struct.Struct(">16xH10xI")


def is_cut_short(path: Path) -> bool:
    """Whether it starts as an MCAP or sqlite3 file does, but doesn't end as one."""
    size = path.stat().st_size
    with path.open("rb") as file:
        start = file.read(_SQLITE_HEADER.size)
        file.seek(max(size - len(_MCAP_MAGIC), len(_MCAP_MAGIC)))
        end = file.read()
    if start.startswith(_SQLITE_MAGIC) and len(start) == _SQLITE_HEADER.size:
        page_bytes, pages = _SQLITE_HEADER.unpack(start)  # SQLite would fill a partial last page with zeros.
        return size < pages * (65_536 if page_bytes == 1 else page_bytes)
    return start.startswith(_MCAP_MAGIC) and end != _MCAP_MAGIC


def seal_mcap(path: Path) -> None:
    """Drop the record that was being written, and end the file properly."""
    size, end = path.stat().st_size, len(_MCAP_MAGIC)
    with path.open("r+b") as file:
        while len(start := os.pread(file.fileno(), _RECORD_START.size, end)) == _RECORD_START.size:
            kind, length = _RECORD_START.unpack(start)
            if kind not in _DATA_RECORDS or end + len(start) + length > size:
                break
            end += len(start) + length
        file.truncate(end)
        file.seek(end)
        file.write(_ENDING)
