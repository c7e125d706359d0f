"""YAML 1.2 files, in which `yes` and `no` stay words, with errors that give the line."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from ruamel.yaml import YAML, YAMLError

from intent_recognition.errors import ConfigError

MAX_SETTINGS_BYTES = 1_000_000
MAX_DEPTH = 20
Shape = TypeVar("Shape")


class YamlFile:
    """A parsed settings file that remembers where each key stands."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            if path.stat().st_size > MAX_SETTINGS_BYTES:
                raise ConfigError(path, "is over 1 MB", "Check that this is the right file.")
            self._text = path.read_text(encoding="utf-8-sig")
            self.content = self._parser("safe").load(self._text)
        except OSError as error:
            raise ConfigError(path, error.strerror, "Check the path.") from error
        except UnicodeError as error:
            raise ConfigError(path, "is not UTF-8 text", "Save it as UTF-8.") from error
        except (YAMLError, ValueError) as error:
            mark = getattr(error, "problem_mark", None)
            where = f"{path}:{mark.line + 1}" if mark else path
            raise ConfigError(where, getattr(error, "problem", None) or error, "Correct the YAML.") from error

    @staticmethod
    def _parser(kind: str) -> YAML:
        parser = YAML(typ=kind, pure=True)
        parser.max_depth = MAX_DEPTH
        return parser

    def where(self, keys: Sequence[str | int]) -> str:
        """`file:line` of the deepest of these nested keys that exists."""
        node: Any = self._parser("rt").load(self._text)
        line = 0
        for key in keys:
            try:
                line = (node.lc.item if isinstance(key, int) else node.lc.key)(key)[0]
                node = node[key]
            except (AttributeError, KeyError, IndexError, TypeError):
                break
        return f"{self.path}:{line + 1}"

    def convert(self, shape: type[Shape], *keys: str) -> Shape:
        """The value under `keys`, checked against `shape`."""
        value: Any = self.content
        for key in keys:
            value = value[key]
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            cause, _, path = str(error).partition(" - at ")
            inner = [name or int(index) for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path.split("[...]")[0])]
            unknown = re.findall(r"unknown field `(.*?)`", cause)
            trail = [*keys, *inner]
            inside = f" in `{'.'.join(map(str, trail))}`" if trail else ""
            raise ConfigError(self.where(trail + unknown), cause + inside, "Correct it.") from error
