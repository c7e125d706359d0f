"""One labelled utterance."""

from collections.abc import Iterable, Sequence

import msgspec

from intent_recognition.checksums import fingerprint
from intent_recognition.events import Entity

ADVISED_EXAMPLES = 25


class Example(msgspec.Struct, frozen=True):
    """`text` has no entity markup. `origin` says where it was read, as `file:line`, for messages.

    `ratings` holds each rater's label, where the file gives them.
    """

    text: str
    intent: str
    entities: tuple[Entity, ...] = ()
    origin: str = ""
    ratings: tuple[str, ...] = ()


class Dataset(msgspec.Struct, frozen=True):
    """`synonyms` maps lower-cased entity text to its value. `notes` tell what was read but is no example.

    `entity_values` is such a map for each entity type: it holds listed values that no example need use, and texts
    whose value depends on the type, which `synonyms` leaves out. `undecided` are the rows on which raters tie.
    """

    examples: tuple[Example, ...]
    synonyms: dict[str, str] = {}
    notes: tuple[str, ...] = ()
    entity_values: dict[str, dict[str, str]] = {}
    undecided: tuple[Example, ...] = ()


def source_of(examples: Sequence[Example]) -> str:
    """The file to name in a message about them all."""
    return (examples[0].origin.rpartition(":")[0] if examples else "") or "examples"


def checksum(examples: Iterable[Example]) -> str:
    """Equal for the same examples in the same order, wherever they were read."""
    return fingerprint([(example.text, example.intent, example.entities) for example in examples])
