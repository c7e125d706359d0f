"""One labelled utterance."""

import msgspec

from intent_recognition.events import Entity


class Example(msgspec.Struct, frozen=True):
    """`text` has no entity markup. `origin` says where it was read, as `file:line`, for messages."""

    text: str
    intent: str
    entities: tuple[Entity, ...] = ()
    origin: str = ""


class Dataset(msgspec.Struct, frozen=True):
    """`synonyms` maps lower-cased entity text to its value. `notes` tell what was read but is no example."""

    examples: tuple[Example, ...]
    synonyms: dict[str, str] = {}
    notes: tuple[str, ...] = ()
