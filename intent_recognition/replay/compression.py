"""Decompression with limits, so that a small bag can't fill the memory or the disk."""

import functools
import io
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import lz4.frame
from rosbags.rosbag2 import storage_mcap

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_BLOCK_BYTES = 256_000_000
MAX_FILE_RATIO, FILE_ALLOWANCE_BYTES = 200, 500_000_000
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_STEP_BYTES = 1 << 20


def _copy(source: Any, target: Any, max_bytes: int) -> None:
    while block := source.read(_STEP_BYTES):
        if target.tell() + len(block) > max_bytes:
            raise ValueError(f"it unpacks to over {max_bytes:,} bytes")
        target.write(block)


def _unpack(open_packed: Callable[[Any], Any], data: bytes, stated_bytes: int = MAX_BLOCK_BYTES) -> bytes:
    with open_packed(io.BytesIO(data)) as source, io.BytesIO() as target:
        _copy(source, target, min(stated_bytes, MAX_BLOCK_BYTES))
        return target.getvalue()


def limit_mcap_chunks() -> None:
    """rosbags checks a chunk's size only once it has unpacked all of it."""
    storage_mcap.DECOMPRESSORS.update(
        zstd=functools.partial(_unpack, zstd.open), lz4=functools.partial(_unpack, lz4.frame.open)
    )


def unpack_message(data: bytes) -> bytes:
    """No CDR message starts as a zstd frame does."""
    return _unpack(zstd.open, data) if data[:4] == _ZSTD_MAGIC else data


def unpack_file(packed: Path, target: Path) -> None:
    with zstd.open(packed) as source, target.open("wb") as file:
        _copy(source, file, FILE_ALLOWANCE_BYTES + MAX_FILE_RATIO * packed.stat().st_size)
