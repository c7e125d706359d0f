"""JSON and YAML as one kind of tree, in which every value is the text that was typed and knows its line."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from ruamel.yaml import YAML, YAMLError
from ruamel.yaml import nodes as yaml_nodes

from intent_recognition.errors import DataError

MAX_DEPTH = 30
MAX_ALIAS_GROWTH = 5

_TOO_DEEP = (f"is nested more than {MAX_DEPTH} deep", "Check that this is the right file.")
_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[{]|[^\s,:\]}]+')
_NOT_SPACE = re.compile(r"\S")
_QUOTE_IT = "Put the example in quotes."


class Node(NamedTuple):
    """A mapping has `pairs`, with repeated keys kept; a list has `items`; anything else has `text`."""

    line: int
    text: str = ""
    items: "list[Node] | None" = None
    pairs: "list[tuple[str, Node]] | None" = None
    block: bool = False  # The text starts on the line below, and keeps its line breaks.

    @property
    def is_text(self) -> bool:
        return self.items is None and self.pairs is None


def json_error(name: str, error: json.JSONDecodeError, line: int | None = None) -> DataError:
    cause = f"is not valid JSON ({error.msg.removesuffix(' at')})"
    return DataError(f"{name}:{line or error.lineno}", cause, "Check the quotes, commas and brackets there.")


def json_documents(text: str, name: str) -> Iterator[Node]:
    """One for a JSON file, and one a line for JSON Lines."""
    decoder = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=str)
    tokens = _JSON_TOKEN.finditer(text)
    line, counted_to = 1, 0

    def next_token() -> str:
        nonlocal line, counted_to
        token = next(tokens)
        line += text.count("\n", counted_to, token.start())
        counted_to = token.start()
        return token[0]

    # The decoder gives no positions, but its values come in the order of their tokens.
    def located(value: Any, depth: int) -> Node:
        token, first_line = next_token(), line
        if depth > MAX_DEPTH:
            raise DataError(f"{name}:{line}", *_TOO_DEEP)
        if isinstance(value, tuple):
            return Node(
                first_line, pairs=[(located(key, depth).text, located(inner, depth + 1)) for key, inner in value]
            )
        if isinstance(value, list):
            return Node(first_line, items=[located(inner, depth + 1) for inner in value])
        return Node(first_line, token if isinstance(value, bool) else value or "")

    end = 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            # A record that is cut short is noticed only on the next line.
            record_line = text.count("\n", 0, start.start()) + 1
            raise json_error(name, error, None if name.lower().endswith(".json") else record_line) from error
        except RecursionError as error:
            raise DataError(name, *_TOO_DEEP) from error
        if not isinstance(value, tuple | list):
            where = f"{name}:{text.count(chr(10), 0, start.start()) + 1}"
            raise DataError(where, "is no JSON object or list", 'Write {"text": "...", "intent": "..."}.')
        yield located(value, 0)


def yaml_documents(text: str, name: str) -> Iterator[Node]:
    parser = YAML(typ="base", pure=True)
    parser.max_depth = MAX_DEPTH
    try:
        documents = list(parser.compose_all(text))
    except (YAMLError, AssertionError, ValueError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line if mark else text.count("\n", 0, getattr(error, "position", 0))
        cause = f"is not valid YAML ({getattr(error, 'problem', None) or getattr(error, 'reason', error)})"
        remedy = "Indent with spaces, and put quotes around an example that starts with a bracket or another sign."
        raise DataError(f"{name}:{line + 1}", cause, remedy) from error
    converter = _YamlConverter(text, name)
    return (converter.convert(document, 0) for document in documents)


class _YamlConverter:
    def __init__(self, text: str, name: str) -> None:
        self._text, self._name = text, name
        self._characters_left = MAX_ALIAS_GROWTH * len(text) + 10_000

    def convert(self, node: yaml_nodes.Node, depth: int) -> Node:
        line = node.start_mark.line + 1
        self._characters_left -= len(node.value) + 1
        if self._characters_left < 0 or depth > MAX_DEPTH:
            raise DataError(f"{self._name}:{line}", "its aliases repeat too much", "Write the examples out.")
        if isinstance(node, yaml_nodes.MappingNode):
            pairs = [(self.convert(key, depth + 1).text, self.convert(value, depth + 1)) for key, value in node.value]
            return Node(line, pairs=pairs)
        if isinstance(node, yaml_nodes.SequenceNode):
            return Node(line, items=[self._item(item, depth + 1) for item in node.value])
        assert isinstance(node, yaml_nodes.ScalarNode)
        if not node.style:
            self._refuse_lost_words(node)
        elif node.style == ">" and node.value.startswith("- "):
            raise DataError(f"{self._name}:{line}", "`>` joins these examples into one", "Write `|` in its place.")
        return Node(line, node.value, block=node.style == "|")

    def _item(self, node: yaml_nodes.Node, depth: int) -> Node:
        """`- remind me: call Ann` is a mapping to YAML and an example to its author, so it carries both."""
        item = self.convert(node, depth)
        if item.pairs and len(item.pairs) == 1 and not node.flow_style:  # type: ignore[attr-defined]
            key, value = node.value[0]
            if isinstance(value, yaml_nodes.ScalarNode) and key.start_mark.line == value.end_mark.line:
                return item._replace(text=self._text[key.start_mark.index : value.end_mark.index])
        return item

    def _refuse_lost_words(self, node: yaml_nodes.Node) -> None:
        """Valid YAML that can't be what its author meant."""
        start, end = node.start_mark.index, node.end_mark.index
        where = f"{self._name}:{node.start_mark.line + 1}"
        if re.search(r"\n\s*- ", self._text[start:end]):
            raise DataError(where, "the next example is indented further, which joins the two", "Line the dashes up.")
        if re.fullmatch(r" #\d", self._text[end : end + 3]):
            raise DataError(where, "YAML takes `#` and the number after it as a comment", _QUOTE_IT)
        if re.fullmatch(r"![^!]", self._text[start : start + 2]):
            raise DataError(where, "YAML takes the word after `!` as a tag", _QUOTE_IT)
