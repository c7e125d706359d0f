"""Other forms of a text that mean the same."""

import random
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping

from intent_recognition.datasets.example import Example
from intent_recognition.events import Entity
from intent_recognition.intent.entities import value_key

HEARD_SHARE = 0.3
ENTITY_SWAP_SHARE = 0.5
TRANSCRIBED_SHARE = 0.1
SHORT_TEXT_WORDS = 3
_WORD = re.compile(r"\S+ ?")
_NEGATION = re.compile(r"\b(no|not|never|cannot)\b|n['\N{RIGHT SINGLE QUOTATION MARK}]t\b", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[.,!?;:\"]+(?=\s|$)")


def as_heard(text: str) -> str:
    """The text as a plain recogniser prints it: lower case, without punctuation."""
    return _PUNCTUATION.sub("", text).lower().strip() or text


class Augmenter:
    """Drops words outside entities, swaps entities for others of their type, and strips punctuation."""

    def __init__(
        self, examples: Iterable[Example], listed: Mapping[str, Iterable[str]], word_dropout: float, rng: random.Random
    ) -> None:
        self._word_dropout = word_dropout
        self._rng = rng
        self._values: dict[str, list[str]] = defaultdict(list, {type_: list(listed[type_]) for type_ in listed})
        for example in examples:
            for entity in example.entities:
                self._values[entity.type].append(entity.text)

    def __call__(self, example: Example) -> Example:
        rng = self._rng
        heard = rng.random() < HEARD_SHARE
        # In a very short text, any word may be the one that carries the meaning.
        dropout = self._word_dropout if len(example.text.split()) > SHORT_TEXT_WORDS else 0.0

        def thin(stretch: str) -> str:
            stretch = _PUNCTUATION.sub("", stretch).lower() if heard else stretch
            return _WORD.sub(lambda word: "" if rng.random() < dropout and _droppable(word[0]) else word[0], stretch)

        text, position, entities = "", 0, []
        for entity in example.entities:
            text += thin(example.text[position : entity.start])
            value = rng.choice(self._values[entity.type]) if rng.random() < ENTITY_SWAP_SHARE else entity.text
            value = _as_transcribed(value, rng) if rng.random() < TRANSCRIBED_SHARE else value
            entities.append(Entity(entity.type, value, len(text), len(text) + len(value), value))
            text += value
            position = entity.end
        text += thin(example.text[position:])
        return Example(text, example.intent, tuple(entities)) if text.strip() else example


def _as_transcribed(value: str, rng: random.Random) -> str:
    """Recognisers write numbers as digits, and join words with hyphens."""
    return value_key(value).replace(" ", rng.choice(" -"), 1)


def _droppable(word: str) -> bool:
    return not _NEGATION.search(word)


def name_as_text(label: str) -> str:
    """`BookRestaurant` and `book_restaurant` both read as "book restaurant"."""
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label))).lower() or label
