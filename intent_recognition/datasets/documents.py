"""The shapes that a YAML or JSON file can take: records, Rasa NLU, or a map of intent to examples."""

import re
from collections.abc import Iterable, Iterator

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.files import NotExamplesError
from intent_recognition.datasets.records import ABSENT, add_record, fields, is_record, items, lacks_keys
from intent_recognition.datasets.trees import Node
from intent_recognition.errors import DataError

_RASA_KINDS = ("intent", "synonym", "lookup", "regex")
_RASA_SECTIONS = frozenset({"nlu", "stories", "rules", "responses", "pipeline", "policies", "slots", "session_config"})
_WRAPPERS = frozenset({"intents", "examples", "data", "records", "rows", "items", "utterances"})
_MAP_REMEDY = "Write each intent's name and a colon, with a list of its examples below."


def read_documents(documents: Iterable[Node], name: str, collector: Collector) -> None:
    reader, read_any = _Reader(name, collector), False
    stranger: NotExamplesError | None = None
    for document in documents:
        if document.is_text and not document.text:
            continue
        try:
            reader.read(document)
            read_any = True
        except NotExamplesError as error:
            stranger = stranger or error
        if stranger and read_any:  # A bad record among good ones.
            raise lacks_keys(stranger.args[0])
    if not read_any:
        raise stranger or NotExamplesError(name, "is empty", "Add examples to it.")


def _holds_mappings(node: Node) -> bool:
    return bool(node.pairs) or any(item.pairs and not item.text for item in node.items or ())


def _is_entry(node: Node) -> bool:
    return any(key.lower() in ("text", "intent") and value.text and not value.block for key, value in node.pairs or ())


class _Reader:
    def __init__(self, name: str, collector: Collector) -> None:
        self._name, self._collector = name, collector

    def _at(self, node: Node) -> str:
        return f"{self._name}:{node.line}"

    def read(self, node: Node) -> None:
        pairs = node.pairs or []
        wrapped = [value for key, value in pairs if key.lower() in _WRAPPERS and _holds_mappings(value)]
        if node.items and _holds_mappings(node):
            for entry in node.items:
                self._entry(entry)
        elif _is_entry(node) or is_record(node, self._name):
            self._entry(node)
        elif rasa_json := dict(pairs).get("rasa_nlu_data"):
            self._rasa_json(rasa_json)
        elif any(key in _RASA_SECTIONS and _holds_mappings(value) for key, value in pairs) or _is_bare_rasa(node):
            self._rasa_yaml(pairs)
        elif len(wrapped) == 1:
            self._note_unused(pairs, wrapped)
            self.read(wrapped[0])
        elif any(value.block or (value.items and not _holds_mappings(value)) for _, value in pairs):
            for intent, examples in pairs:
                if examples.text and not examples.block:
                    raise DataError(self._at(examples), f"`{intent}` has no list of examples", _MAP_REMEDY)
                self._intent(intent, examples)
        else:
            raise NotExamplesError(self._at(node), "holds no examples in a known layout", _MAP_REMEDY)

    def _note_unused(self, pairs: list[tuple[str, Node]], used: list[Node]) -> None:
        for key, value in pairs:
            if key != "version" and not any(value is node for node in used):
                self._collector.note(self._at(value), f"`{key}` is not read")

    def _entry(self, node: Node) -> None:
        """A record, or an intent or the like with its examples."""
        keys = fields(node, self._name)
        lists = [keys[key] for key in ("examples", "utterances", "patterns", "phrases") if key in keys]
        kinds = [key for key in (*_RASA_KINDS, "tag") if key in keys] or [key for key in keys if key == "name"]
        if len(kinds) == 1 and len(lists) == 1 and "text" not in keys:
            if not keys[kinds[0]].text.strip():
                raise DataError(self._at(node), f"`{kinds[0]}` has no name", "Write one name after it.")
            self._group(kinds[0], keys[kinds[0]].text, lists[0])
        elif lists and not is_record(node, self._name):
            remedy = "Start each entry with a dash and one of `intent:`, `synonym:`, `lookup:` or `regex:`."
            raise DataError(self._at(node), "can't tell what these examples belong to", remedy)
        elif kinds == ["intent"] and any(value.block for value in keys.values()) and not is_record(node, self._name):
            raise DataError(self._at(node), "the intent has no `examples`", "Check the spelling of its keys.")
        else:
            add_record(node, self._name, self._collector)

    def _group(self, kind: str, label: str, examples: Node) -> None:
        if kind == "regex":
            self._collector.note(self._at(examples), "regular expressions are not used")
        elif kind == "synonym":
            for text, origin in self._texts(examples):
                self._collector.add_synonym(text, label, origin)
        elif kind == "lookup":
            for text, origin in self._texts(examples):
                self._collector.add_known_value(text, origin, label)
        else:
            self._intent(label, examples)

    def _intent(self, intent: str, examples: Node) -> None:
        texts = list(self._texts(examples))
        for text, origin in texts:
            self._collector.add(text, intent, origin)
        if not texts:
            self._collector.note(self._at(examples), f"`{intent}` has no examples")

    def _texts(self, examples: Node) -> Iterator[tuple[str, str]]:
        if examples.is_text:
            yield from self._lines(examples)
            return
        for item in items(examples, self._name):
            text = fields(item, self._name).get("text", item)  # Rasa's long form, which can carry metadata.
            if text.text.strip():
                yield text.text, self._at(item)
            elif text.is_text:
                self._collector.note(self._at(item), "the example is empty")
            else:
                remedy = "Check its indentation, and put it in quotes if it holds brackets or a colon."
                raise DataError(self._at(item), "the example is a list or a mapping", remedy)

    def _lines(self, block: Node) -> Iterator[tuple[str, str]]:
        lines = [line.strip() for line in block.text.split("\n")]
        dashed = any(line.startswith("- ") for line in lines)
        for offset, line in enumerate(lines, start=1):
            origin = f"{self._name}:{block.line + offset * block.block}"
            if line == "-" or line.startswith("#"):
                self._collector.note(origin, "the example is empty" if line == "-" else "taken as a comment")
            elif line and dashed and not line.startswith("-"):
                raise DataError(
                    origin, "the line has no dash", "Start each example with `- `, and keep it on one line."
                )
            elif line:
                yield line[1:] if dashed else line, origin

    def _rasa_yaml(self, pairs: list[tuple[str, Node]]) -> None:
        sections = [value for key, value in pairs if key == "nlu"]
        self._note_unused(pairs, sections)
        for section in sections:
            for entry in items(section, self._name):
                if list(keys := fields(entry, self._name)) == ["intent"]:
                    self._intent(keys["intent"].text, Node(entry.line))
                else:
                    self._entry(entry)

    def _rasa_json(self, node: Node) -> None:
        sections = fields(node, self._name)
        examples, synonyms, lookups = (
            sections.get(key, ABSENT) for key in ("common_examples", "entity_synonyms", "lookup_tables")
        )
        filled = [(key, value) for key, value in sections.items() if value.items != []]
        self._note_unused(filled, [examples, synonyms, lookups])
        for example in items(examples, self._name):
            keys = fields(example, self._name)
            if "intent" not in keys and keys.get("entities", ABSENT).items:
                self._collector.note(self._at(example), "left out, because it has entities but no intent")
            else:
                add_record(example, self._name, self._collector)
        for entry in items(synonyms, self._name):
            keys = fields(entry, self._name)
            self._group("synonym", keys.get("value", ABSENT).text, keys.get("synonyms", ABSENT))
        for entry in items(lookups, self._name):
            keys = fields(entry, self._name)
            if (elements := keys.get("elements", ABSENT)).is_text:
                self._collector.note(self._at(entry), "a lookup table in another file is not read")
            else:
                self._group("lookup", keys.get("name", ABSENT).text, elements)


def _is_bare_rasa(node: Node) -> bool:
    """A Rasa file that could pass for a map of intents: a small config, or a domain, whose `intents` are names."""
    keys = dict(node.pairs or ())
    versioned = re.fullmatch(r"\d+\.\d+", keys.get("version", ABSENT).text)
    names_only = any(item.is_text for item in keys.get("intents", ABSENT).items or ())
    configures = any(item.pairs for key in ("pipeline", "policies") for item in keys.get(key, ABSENT).items or ())
    return names_only or configures or bool(versioned and keys.keys() & _RASA_SECTIONS)
