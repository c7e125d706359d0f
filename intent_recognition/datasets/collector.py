"""Where every reader hands in what it finds, so that all formats are cleaned and checked alike."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.datasets.markup import Piece, split_markup
from intent_recognition.errors import DataError
from intent_recognition.events import Entity

MAX_EXAMPLES = 1_000_000
MAX_TEXT_CHARACTERS = 20_000

_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")
_SPACES = re.compile(r"\s+")
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


def _normal(text: str, origin: str) -> str:
    if _NOT_TEXT.search(text):
        raise DataError(origin, "holds a NUL or half of a Unicode character", "Retype it, and save it as UTF-8.")
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _trimmed(text: str, origin: str) -> str:
    return _normal(text, origin).strip()


def _single_spaced(text: str, origin: str) -> str:
    return " ".join(_normal(text, origin).split())


def _join(pieces: Sequence[Piece], origin: str) -> tuple[str, tuple[Entity, ...]]:
    """The single-spaced text and its entities, whose `value` is empty unless the file states one."""
    text, entities = "", []
    for piece in pieces:
        addition = _SPACES.sub(" ", _normal(piece.text, origin))
        if not text or text.endswith(" "):
            addition = addition.lstrip()
        if piece.type and (span := addition.strip()):
            start = len(text) + addition.index(span)
            value = _single_spaced(piece.value, origin)
            entities.append(Entity(_trimmed(piece.type, origin), span, start, start + len(span), value))
        text += addition
    return text.rstrip(), tuple(entities)


def majority(ratings: Sequence[str]) -> str:
    """The label with the most votes, or nothing in a tie."""
    top = Counter(ratings).most_common(2)
    return top[0][0] if len(top) == 1 or top[0][1] > top[1][1] else ""


class Collector:
    """`language` is the one that the user chose, if any."""

    def __init__(self, language: str | None = None) -> None:
        self.language = language
        self._examples: list[Example] = []
        self._notes: dict[tuple[str, str], tuple[str, int]] = {}
        self._meanings: defaultdict[str, dict[str, str]] = defaultdict(dict)  # text -> value -> origin
        self._entity_values: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self._rated: defaultdict[str, list[int]] = defaultdict(list)  # text -> its places in _examples
        self._times_rated: Counter[tuple[str, str]] = Counter()

    def note(self, origin: str, remark: str) -> None:
        """Tell of something that is no example. A remark that repeats within a file is counted, not repeated."""
        key = (origin.rpartition(":")[0] or origin, remark)
        first, count = self._notes.get(key, (origin, 0))
        self._notes[key] = (first, count + 1)

    def add(
        self, text: str | Sequence[Piece], intent: str, origin: str, ratings: Sequence[str] = (), rater: str = ""
    ) -> None:
        """Add marked-up text, or its pieces. With `rater`, the intent is that rater's vote on the text."""
        if len(self._examples) >= MAX_EXAMPLES:
            raise DataError(origin, f"there are over {MAX_EXAMPLES:,} examples", "Use a sample of them.")
        length = len(text) if isinstance(text, str) else sum(len(piece.text) for piece in text)
        if max(length, len(intent)) > MAX_TEXT_CHARACTERS:
            cause = f"the example is over {MAX_TEXT_CHARACTERS:,} characters"
            raise DataError(origin, cause, "Give one utterance at a time, and close every quote.")
        pieces = split_markup(text, origin) if isinstance(text, str) else text
        plain, entities = _join(pieces, origin)
        intent = _trimmed(intent, origin)
        votes = tuple(filter(None, (_trimmed(rating, origin) for rating in ratings)))
        if not plain:
            raise DataError(origin, "the example has no text", "Fill it in, or delete it.")
        if not intent and not votes:
            remedy = "Give every example its own intent, with no merged cells, or delete it."
            raise DataError(origin, "the example has no intent", remedy)
        if any(piece.has_more for piece in pieces):
            self.note(origin, "an entity's role, group or second type is not used; to tell roles apart, use two types")
        for entity in entities:
            if entity.value:
                self.add_synonym(entity.text, entity.value, origin, entity.type)
        if rater and not votes:
            self._add_vote(Example(plain, "", entities, origin, (intent,)), rater)
        else:
            self._examples.append(Example(plain, intent, entities, origin, votes))

    def _add_vote(self, vote: Example, rater: str) -> None:
        # A rater who labels a text twice has met two copies of it.
        places, copy = self._rated[vote.text], self._times_rated[vote.text, rater]
        self._times_rated[vote.text, rater] += 1
        if copy == len(places):
            places.append(len(self._examples))
            self._examples.append(vote)
        else:
            earlier = self._examples[places[copy]]
            self._examples[places[copy]] = replace(earlier, ratings=earlier.ratings + vote.ratings)
            self.note(vote.origin, "counted as another rater's vote on an earlier example")

    def add_synonym(self, text: str, value: str, origin: str, entity_type: str = "") -> None:
        key, value = _single_spaced(text, origin).lower(), _single_spaced(value, origin)
        if key and value:
            self._meanings[key].setdefault(value, origin)
            if entity_type:
                self._entity_values[_trimmed(entity_type, origin)].setdefault(key, value)

    def add_known_value(self, text: str, origin: str, entity_type: str) -> None:
        """An entry of a lookup table, which gives no value: synonyms decide that."""
        if key := _single_spaced(text, origin).lower():
            self._entity_values[_trimmed(entity_type, origin)].setdefault(key, "")

    def dataset(self) -> Dataset:
        synonyms = {}
        for text, meanings in self._meanings.items():
            value, *others = meanings
            if rivals := [other for other in others if other.lower() != value.lower()]:
                self.note(meanings[rivals[0]], f'"{text}" stands for both "{value}" and "{rivals[0]}"')
            else:
                synonyms[text] = value
        entity_values = {
            entity_type: {text: value or synonyms.get(text, text) for text, value in values.items()}
            for entity_type, values in self._entity_values.items()
        }

        def resolved(entity: Entity) -> Entity:
            key = entity.text.lower()
            value = entity.value or self._entity_values[entity.type].get(key) or synonyms.get(key, entity.text)
            return replace(entity, value=value)

        examples, undecided = [], []
        for example in self._examples:
            intent = example.intent or majority(example.ratings)
            example = replace(example, intent=intent, entities=tuple(map(resolved, example.entities)))
            if intent:
                examples.append(example)
            else:
                undecided.append(example)
                self.note(example.origin, "left out, because the raters tie; add a rater or an `intent` column")
        notes = tuple(
            f"{origin}{f' and {count - 1} more' if count > 1 else ''}: {remark}.".encode(errors="replace").decode()
            for (_, remark), (origin, count) in self._notes.items()
        )
        return Dataset(tuple(examples), synonyms, notes, entity_values, tuple(undecided))
