"""Which column, or which key of a record, holds what."""

import functools
import re
from collections.abc import Sequence
from typing import NamedTuple

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.markup import Piece
from intent_recognition.datasets.words import words
from intent_recognition.errors import DataError

# An earlier pattern outranks a later one: beside `intent`, `category` is just another column.
_TEXT_NAMES = (
    "text",
    "(user|example|sample|training|input)?(utterance|sentence|phrase|text)(text)?|utt|usersay",
    "(user|training)?(example|query|queries|question|message|input|transcript|command|sample|pattern)",
    "prompt|request|answer|statement|content",
)
_INTENT_NAMES = (
    "(final|gold|majority)(intent|label)",
    "(expected|target|user)?intent(name|label)?",
    "label(text|name)|class(name|label)",
    "label",
    "class|classes|category|categories|tag|target|(character)?strength",
)
_RATER = "(rater|annotator|coder|judge|labeler|labeller)"
_RATING = re.compile(rf"(label |intent )?{_RATER}(\d+|[a-z]| .+)|(label|intent) ?(\d+|[a-z]\b(?<= .))")


class Columns(NamedTuple):
    """Positions. `ratings` are columns of one rater each; `rater` names who gave the row's intent."""

    text: int
    intent: int | None
    ratings: tuple[int, ...] = ()
    rater: int | None = None
    language: int | None = None


@functools.lru_cache(maxsize=256)
def _matches(names: tuple[str, ...], patterns: tuple[str, ...]) -> tuple[int, ...]:
    # "Training phrase (English)" is a training phrase.
    bare = ["".join(words(name.partition("(")[0])) for name in names]
    for pattern in patterns:
        if found := tuple(place for place, name in enumerate(bare) if re.fullmatch(f"(?:{pattern})s?", name)):
            return found
    return ()


@functools.lru_cache(maxsize=256)
def _ratings(names: tuple[str, ...]) -> tuple[int, ...]:
    spaced = [" ".join(words(name)) for name in names]
    about_rater = re.compile(f"{_RATER}(s| ?(id|name|notes?|comments?))")
    found = [place for place, name in enumerate(spaced) if _RATING.fullmatch(name) and not about_rater.fullmatch(name)]
    return tuple(found) if len(found) > 1 else ()


def find_columns(names: tuple[str, ...], origin: str) -> Columns | None:
    """None unless these names include a text and an intent, or a text and several raters."""
    texts, intents, ratings = _matches(names, _TEXT_NAMES), _matches(names, _INTENT_NAMES), _ratings(names)
    if not texts or not (intents or ratings):
        return None
    for role, places in (("text", texts), ("intent", intents)):
        if len(places) > 1:
            cause = f"both `{names[places[0]]}` and `{names[places[1]]}` could be the {role}"
            raise DataError(origin, cause, f"Name one `{role}`, and rename the other.")
    raters, languages = _matches(names, (f"{_RATER}(id|name)?",)), _matches(names, ("lang|language(code)?|locale",))
    return Columns(texts[0], next(iter(intents), None), ratings, next(iter(raters), None), next(iter(languages), None))


def pair_columns(names: tuple[str, ...]) -> Columns | None:
    """A text column and one other, whatever its name."""
    texts, named = _matches(names, _TEXT_NAMES[:2]), [place for place, name in enumerate(names) if name.strip()]
    if len(texts) != 1 or len(named) != 2:
        return None
    return Columns(texts[0], next(place for place in named if place != texts[0]))


def language_matches(wanted: str, found: str) -> bool:
    """`en` matches `en-US` either way round, but `en-GB` does not."""
    return all(ours == theirs for ours, theirs in zip(words(wanted), words(found), strict=False))


def add_row(
    cells: Sequence[str], columns: Columns, origin: str, collector: Collector, pieces: Sequence[Piece] = ()
) -> None:
    """`pieces` stand in for the text where a record lists its entities apart."""

    def cell(place: int | None) -> str:
        return cells[place] if place is not None and place < len(cells) else ""

    if collector.language and not language_matches(collector.language, cell(columns.language)):
        collector.note(origin, f"left out, because its language is {cell(columns.language).strip()}")
        return
    ratings = [cell(place) for place in columns.ratings]
    collector.add(pieces or cell(columns.text), cell(columns.intent), origin, ratings, cell(columns.rater).strip())
