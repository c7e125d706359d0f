"""Entity markup: `[text](type)`, `[text](type:value)` and Rasa's `[text]{"entity": "type"}`."""

import json
import re
from typing import NamedTuple

from intent_recognition.errors import DataError

_BRACKETS = re.compile(r"\[([^\[\]]+)\]")
# `://` marks a Markdown link, which is text.
_SHORT_FORM = re.compile(r"\( *@?(\w[\w./@ -]*)(?::(?!//)([^()]*))?\)")
_JSON_FORM = re.compile(r"\[?\{\s*\W?(?:entity|value|role|group)\b|\[?\{\s*\"")


class Piece(NamedTuple):
    """A stretch of an utterance: plain words, or an entity if it has a type."""

    text: str
    type: str = ""
    value: str = ""
    has_more: bool = False  # Rasa gave it a role, a group or a second type.


def split_markup(marked: str, origin: str) -> list[Piece]:
    """Brackets that no annotation follows stay text."""
    pieces, done = [], 0
    for brackets in _BRACKETS.finditer(marked):
        if brackets.start() < done:
            continue
        if short := _SHORT_FORM.match(marked, brackets.end()):
            entity, end = Piece(brackets[1], short[1], short[2] or ""), short.end()
        elif _JSON_FORM.match(marked, brackets.end()):
            entity, end = _json_form(brackets, origin)
        else:
            continue
        pieces += [Piece(marked[done : brackets.start()]), entity]
        done = end
    return [*pieces, Piece(marked[done:])]


def _json_form(brackets: re.Match[str], origin: str) -> tuple[Piece, int]:
    try:
        parsed, end = json.JSONDecoder(parse_int=str, parse_float=str).raw_decode(brackets.string, brackets.end())
        first, *others = parsed if isinstance(parsed, list) else [parsed]
        entity_type, value = first["entity"].strip(), first.get("value", "")
        if not entity_type:
            raise ValueError("no type")
        value = value if isinstance(value, str) else json.dumps(value)
    except (ValueError, KeyError, AttributeError, RecursionError) as error:
        remedy = 'Write it as [text](type) or [text]{"entity": "type"}, with straight quotes.'
        raise DataError(origin, "the entity markup is broken", remedy) from error
    return Piece(brackets[1], entity_type, value, bool(others or first.keys() & {"role", "group"})), end
