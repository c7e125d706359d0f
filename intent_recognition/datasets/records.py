"""One example written as a mapping, as in JSON Lines and Rasa's JSON."""

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.columns import add_row, find_columns
from intent_recognition.datasets.markup import Piece
from intent_recognition.datasets.trees import Node
from intent_recognition.errors import DataError

ABSENT = Node(0)


def fields(node: Node, name: str) -> dict[str, Node]:
    """A mapping's values by lower-cased key."""
    found: dict[str, Node] = {}
    for key, value in node.pairs or ():
        if found.setdefault(key.strip().lower(), value) is not value:
            raise DataError(f"{name}:{value.line}", f"`{key}` is given twice", "Start a new entry, or delete one.")
    return found


def items(node: Node, name: str) -> list[Node]:
    """A list's items. An empty value is an empty list."""
    if node.pairs or node.text:
        raise DataError(f"{name}:{node.line}", "expected a list here", "Write one entry after another, as a list.")
    return node.items or []


def is_record(node: Node, name: str) -> bool:
    # Keys with lists don't count: in a map of intent to examples, `question` and `category` could be intents.
    keys = tuple(key for key, value in node.pairs or () if value.is_text and not value.block)
    return find_columns(keys, f"{name}:{node.line}") is not None


def lacks_keys(origin: str) -> DataError:
    return DataError(origin, "the entry lacks a text or an intent", "Give it the keys `text` and `intent`.")


def add_record(node: Node, name: str, collector: Collector) -> None:
    origin, pairs = f"{name}:{node.line}", node.pairs or []
    if not (columns := find_columns(tuple(key for key, _ in pairs), origin)):
        raise lacks_keys(origin)
    for place in (columns.text, columns.intent, *columns.ratings):
        if place is not None and not pairs[place][1].is_text:
            raise DataError(origin, f"`{pairs[place][0]}` is a list or a mapping", "Give it one piece of text.")
    cells = [value.text for _, value in pairs]
    spans = next((items(value, name) for key, value in pairs if key.lower() == "entities"), [])
    add_row(cells, columns, origin, collector, _cut(cells[columns.text], spans, name) if spans else ())


def _cut(text: str, spans: list[Node], name: str) -> list[Piece]:
    placed = []
    for span in spans:
        keys, origin = fields(span, name), f"{name}:{span.line}"
        start, end = (keys.get(key, ABSENT).text.removesuffix(".0") for key in ("start", "end"))
        value = keys.get("value", ABSENT).text
        entity_type = (keys.get("entity") or keys.get("type") or keys.get("label") or ABSENT).text.strip()
        if not (entity_type and all(offset.isdecimal() and len(offset) < 10 for offset in (start, end))):
            raise DataError(origin, "the entity lacks a type or a position", "Give it `entity`, `start` and `end`.")
        words = text[int(start) : int(end)]
        piece = Piece(words, entity_type, "" if value == words else value, bool(keys.keys() & {"role", "group"}))
        placed.append((int(start), int(end), piece, origin))
    pieces, done = [], 0
    for begins, ends, piece, origin in sorted(placed):
        if begins < done or ends > len(text) or not piece.text.strip():
            cause = f"the entity from {begins} to {ends} is empty, overlaps another or lies outside the text"
            raise DataError(origin, cause, "Correct its `start` and `end`.")
        pieces += [Piece(text[done:begins]), piece]
        done = ends
    return [*pieces, Piece(text[done:])]
