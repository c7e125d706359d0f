"""Dialogflow ES agent exports, as a folder or a zip."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

import msgspec

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.columns import language_matches
from intent_recognition.datasets.files import NotExamplesError, decode, open_archive, read_bytes, shown
from intent_recognition.datasets.markup import Piece
from intent_recognition.datasets.trees import json_error
from intent_recognition.errors import DataError
from intent_recognition.events import OUT_OF_SCOPE

_PHRASES = re.compile(r"(intents/[^/]+)_usersays_([\w-]+)\.json")
_ENTRIES = re.compile(r"(entities/[^/]+)_entries_([\w-]+)\.json")
_EXPORT_AGAIN = "Export the agent again."
Shape = TypeVar("Shape")


class _Agent(msgspec.Struct):
    language: str = ""


class _Intent(msgspec.Struct, rename="camel"):
    name: str
    fallback_intent: bool = False
    priority: int = 0


class _Part(msgspec.Struct):
    text: str = ""
    alias: str | None = None
    meta: str | None = None


class _Phrase(msgspec.Struct, rename="camel"):
    data: list[_Part]
    is_template: bool = False


class _EntityType(msgspec.Struct, rename="camel"):
    name: str
    is_regexp: bool = False


class _Entry(msgspec.Struct):
    value: str
    synonyms: list[str] = []


def is_export(folder: Path) -> bool:
    return any(folder.glob("intents/*_usersays_*.json"))


def read_export_folder(folder: Path, collector: Collector) -> None:
    members = [path.relative_to(folder).as_posix() for path in (*folder.glob("*.json"), *folder.glob("*/*.json"))]
    _Export(members, lambda member: read_bytes(folder / member), shown(folder), collector).read()


def read_export_zip(content: bytes, name: str, collector: Collector) -> None:
    with open_archive(content, name) as archive:
        # Zipping an unpacked export puts it in a folder, and some Windows tools write backslashes.
        stored = {member.replace("\\", "/"): member for member in archive.namelist() if "__MACOSX" not in member}
        roots = {path[: found.start()] for path in stored if (found := re.search(r"intents/[^/]+_usersays_", path))}
        if not roots:
            remedy = "Give the zip of an ES agent (CX is not read), or unpack it and name the files."
            raise NotExamplesError(name, "is no Dialogflow ES export with training phrases", remedy)
        if len(roots) > 1:
            raise DataError(name, "holds several agents", "Unpack it, and name their folders.")
        root = roots.pop()
        members = [path.removeprefix(root) for path in stored if path.startswith(root)]
        inside = f"{name}/{root}".rstrip("/")
        _Export(members, lambda member: archive.read(stored[root + member]), inside, collector).read()


class _Export:
    def __init__(self, members: Iterable[str], fetch: Callable[[str], bytes], name: str, collector: Collector) -> None:
        self._members = dict.fromkeys(sorted(member for member in members if "/._" not in member))
        self._fetch, self._name, self._collector = fetch, name, collector
        self._aliases: dict[str, dict[str, None]] = {}  # An entity type's parameter names, in order.

    def read(self) -> None:
        phrase_files = [found for member in self._members if (found := _PHRASES.fullmatch(member))]
        language = self._language(sorted({found[2] for found in phrase_files}))
        without_phrases = {member for member in self._members if re.fullmatch(r"intents/[^/]+\.json", member)}
        for found in phrase_files:
            without_phrases.discard(found[0])
            if found[2] == language:
                without_phrases.discard(f"{found[1]}.json")
                self._read_phrases(found[0], self._load(f"{found[1]}.json", _Intent))
        for member in sorted(without_phrases):
            self._collector.note(self._origin(member), f"the intent has no training phrases in {language}")
        for member in self._members:
            if (entries := _ENTRIES.fullmatch(member)) and entries[2] == language:
                self._read_entries(member, self._load(f"{entries[1]}.json", _EntityType))

    def _origin(self, member: str) -> str:
        return f"{self._name}/{member}"

    def _load(self, member: str, shape: type[Shape]) -> Shape:
        origin = self._origin(member)
        if member not in self._members:
            raise DataError(origin, "is missing", _EXPORT_AGAIN)
        try:
            return msgspec.convert(json.loads(decode(self._fetch(member), origin)), shape, strict=False)
        except json.JSONDecodeError as error:
            raise json_error(origin, error) from error
        except (msgspec.ValidationError, ValueError, RecursionError) as error:
            raise DataError(origin, f"is not as Dialogflow ES writes it ({error})", _EXPORT_AGAIN) from error

    def _language(self, available: list[str]) -> str:
        wanted = self._collector.language
        if not wanted and len(available) == 1:
            return available[0]
        wanted = wanted or (self._load("agent.json", _Agent).language if "agent.json" in self._members else "")
        exact = [language for language in available if language.lower() == wanted.lower().replace("_", "-")]
        matching = exact or [language for language in available if language_matches(wanted, language)]
        if len(matching) != 1:
            cause = f"has training phrases in: {', '.join(available) or 'no language'}"
            raise DataError(self._name, cause, "Choose one with --language.")
        if others := [language for language in available if language != matching[0]]:
            self._collector.note(self._name, f"read in {matching[0]}; --language chooses {' or '.join(others)}")
        return matching[0]

    def _read_phrases(self, member: str, intent: _Intent) -> None:
        if intent.priority < 0:
            self._collector.note(self._origin(member), "left out, because the intent's priority is Ignore")
            return
        # A fallback intent's phrases are Dialogflow's negative examples.
        label = OUT_OF_SCOPE if intent.fallback_intent else intent.name
        for number, phrase in enumerate(self._load(member, list[_Phrase]), start=1):
            origin = f"{self._origin(member)}:phrase {number}"
            if phrase.is_template:
                self._collector.note(origin, "left out, because it is a template; rewrite it as an example")
            elif not any(part.text.strip() for part in phrase.data):
                self._collector.note(origin, "the example is empty")
            else:
                self._collector.add([self._piece(part) for part in phrase.data], label, origin)

    def _piece(self, part: _Part) -> Piece:
        entity_type = (part.meta or "").removeprefix("@")
        if entity_type == "sys.ignore" or not (parameter := part.alias or entity_type):
            return Piece(part.text)
        self._aliases.setdefault(entity_type, {})[parameter] = None
        return Piece(part.text, parameter)

    def _read_entries(self, member: str, entity_type: _EntityType) -> None:
        origin = self._origin(member)
        if entity_type.is_regexp:
            self._collector.note(origin, "regular expressions are not used")
            return
        for entry in self._load(member, list[_Entry]):
            if re.search(r"(^|\s)@\w", entry.value):
                self._collector.note(origin, "entries that are built from other entities are not used")
                continue
            for parameter in self._aliases.get(entity_type.name, [entity_type.name]):
                for text in (entry.value, *entry.synonyms):
                    self._collector.add_synonym(text, entry.value, origin, parameter)
