"""The bundle format: a graph, a tokenizer, and a manifest that describes and checks them."""

from pathlib import Path
from typing import Annotated, Any

import msgspec

from intent_recognition.checksums import fingerprint, sha256
from intent_recognition.errors import ModelError

FORMAT_VERSION = 1
MANIFEST, GRAPH, TOKENIZER = "manifest.json", "model.onnx", "tokenizer.json"
BUNDLE_FILES = frozenset([MANIFEST, GRAPH, TOKENIZER])
MAX_BYTES = {MANIFEST: 50_000_000, TOKENIZER: 100_000_000, GRAPH: 2_000_000_000}
RESTORE = "Copy the bundle again, or rebuild it with `intent-recognition train`."

Positive = Annotated[float, msgspec.Meta(gt=0)]
Labels = Annotated[tuple[str, ...], msgspec.Meta(min_length=1)]


class _Part(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Calibration(_Part, frozen=True):
    """See `scoring.py` for how these turn the graph's outputs into confidences."""

    temperature: Positive = 1.0
    scope_weights: tuple[float, float, float] = (0.0, 0.0, 0.0)
    scope_bias: float = 0.0


class Head(_Part, frozen=True):
    """A further question that the same encoder pass answers."""

    labels: Labels
    temperature: Positive = 1.0


class Probe(_Part, frozen=True):
    text: str
    logits: tuple[float, ...]


class Manifest(_Part, frozen=True, kw_only=True):
    format_version: int = FORMAT_VERSION
    model_id: str = ""
    labels: Labels
    window_tokens: Annotated[int, msgspec.Meta(ge=8)]
    threshold: Annotated[float, msgspec.Meta(ge=0, le=1)]
    calibration: Calibration = Calibration()
    heads: dict[str, Head] = {}
    entity_types: tuple[str, ...] = ()
    entity_values: dict[str, dict[str, str]] = {}
    synonyms: dict[str, str] = {}
    probes: tuple[Probe, ...] = ()
    checksums: dict[str, str] = {}
    provenance: dict[str, Any] = {}


class _Versioned(msgspec.Struct):
    format_version: int


class Bundle(msgspec.Struct, frozen=True):
    manifest: Manifest
    graph: bytes
    tokenizer: bytes

    def write(self, folder: Path) -> Manifest:
        """Write the files, and return the manifest with its checksums and the id that follows from them."""
        files = {GRAPH: self.graph, TOKENIZER: self.tokenizer}
        manifest = msgspec.structs.replace(self.manifest, checksums={name: sha256(files[name]) for name in files})
        model_id = f"{manifest.provenance['config']}-{fingerprint(manifest)[:12]}"
        manifest = msgspec.structs.replace(manifest, model_id=model_id)
        files[MANIFEST] = msgspec.json.format(msgspec.json.encode(manifest)) + b"\n"
        for name, content in files.items():
            (folder / name).write_bytes(content)
        return manifest

    @classmethod
    def read(cls, folder: Path) -> "Bundle":
        if not folder.is_dir():
            raise ModelError(folder, "no such model folder", "Give a folder written by `intent-recognition train`.")
        text = _read(folder / MANIFEST)
        try:
            version = msgspec.json.decode(text, type=_Versioned).format_version
            if version != FORMAT_VERSION:
                cause = f"has format version {version}, and this release reads version {FORMAT_VERSION}"
                raise ModelError(folder, cause, "Upgrade intent_recognition.")
            manifest = msgspec.json.decode(text, type=Manifest)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise ModelError(folder / MANIFEST, f"is damaged ({error})", RESTORE) from error
        files = {name: _read(folder / name) for name in (GRAPH, TOKENIZER)}
        for name, content in files.items():
            if sha256(content) != manifest.checksums.get(name):
                raise ModelError(folder / name, "is damaged (its checksum differs from the manifest's)", RESTORE)
        return cls(manifest, files[GRAPH], files[TOKENIZER])


def _read(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise ModelError(path, "is missing from the bundle", RESTORE)
        if path.stat().st_size > MAX_BYTES[path.name]:
            raise ModelError(path, f"is over the limit of {MAX_BYTES[path.name] // 10**6} MB", RESTORE)
        return path.read_bytes()
    except OSError as error:
        raise ModelError(path, error.strerror, "Check its permissions.") from error
