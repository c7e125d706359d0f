"""Checksums, which bundles, checkpoints and studies store: changing one orphans those files."""

import hashlib

import msgspec


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fingerprint(value: object) -> str:
    """Of anything that JSON can hold. The order of keys counts."""
    return sha256(msgspec.json.encode(value))
