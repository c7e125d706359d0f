"""The shape of a script. docs/scripts.md describes each key."""

import re
from collections.abc import Collection, Iterator
from typing import Annotated, Literal

import msgspec

Text = Annotated[str, msgspec.Meta(min_length=1, max_length=2000)]
Texts = Annotated[tuple[Text, ...], msgspec.Meta(min_length=1)]
Lines = Text | Texts
Event = Literal[
    "recognised",
    "close",
    "guessed",
    "named",
    "first",
    "second",
    "yes",
    "no",
    "denial",
    "dont_know",
    "skip",
    "answer",
    "otherwise",
]
Action = Literal["keep", "pick", "note_plan", "note_exercise", "note_detail", "save"]

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TOPIC_PLACEHOLDERS = frozenset(["name", "meaning", "reflection", "follow_up", "exercise", "other"])
PLACEHOLDERS = TOPIC_PLACEHOLDERS | {"person", "kept", "plan", "detail"}
TOPIC_EVENTS = frozenset(["recognised", "close", "guessed", "named"])


def variants(lines: str | tuple[str, ...] | None) -> tuple[str, ...]:
    return (lines,) if isinstance(lines, str) else lines or ()


def lacks(intents: Collection[str]) -> str:
    names = sorted(intents)
    more = f" and {len(names) - 5} more" if len(names) > 5 else ""
    return f"the model lacks intents that the script needs: {', '.join(names[:5])}{more}"


class _Strict(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Topic(_Strict, frozen=True):
    """What the coach can say about one intent."""

    name: Text
    meaning: Text
    reflections: Texts
    follow_ups: Texts
    exercises: Texts


class Diversion(_Strict, frozen=True):
    """Go to `to` instead, if every condition that is given holds."""

    to: str
    visits: int | None = None
    kept: int | None = None
    already_kept: bool | None = None
    has_person: bool | None = None
    has_plan: bool | None = None


class Step(_Strict, frozen=True):
    """A step does one of three things after `say`: it asks and waits, goes on to `next`, or ends."""

    kind: Literal["prompt", "reflection", "clarify", "encourage", "closing"] = "prompt"
    divert: tuple[Diversion, ...] = ()
    do: Action | None = None
    say: Lines | None = None
    ask: Lines | None = None
    on: dict[Event, str] = {}
    intents: dict[str, str] = {}
    like: str | None = None
    next: str | None = None
    end: bool = False

    def placeholders(self) -> set[str]:
        return {name for line in variants(self.say) + variants(self.ask) for name in PLACEHOLDER.findall(line)}

    def links(self) -> Iterator[tuple[tuple[str | int, ...], str]]:
        """Each step that can come after this one, with the keys under which it is named."""
        yield from ((("divert", index), diversion.to) for index, diversion in enumerate(self.divert))
        yield from ((("on", event), target) for event, target in self.on.items())
        yield from ((("intents", intent), target) for intent, target in self.intents.items())
        if self.next:
            yield ("next",), self.next


class Phrases(_Strict, frozen=True):
    """What the coach says, at any step, to the acts that need no route."""

    wait: Lines = "Take your time."
    silence: Lines = "There's no hurry."
    explain: Lines = "There is no right answer. Whatever comes to mind is fine."
    define: Lines = "By {name}, I mean {meaning}."
    stopped: Lines = "Of course, we'll stop here. Goodbye."
    left: Lines = "I'll leave you in peace for now. Goodbye."


class Script(_Strict, frozen=True):
    start: str
    steps: dict[str, Step]
    returning: str | None = None
    each_line: str | None = None
    topics: dict[str, Topic] = {}
    phrases: Phrases = Phrases()
    silence_s: Annotated[float, msgspec.Meta(ge=1)] = 20.0

    @property
    def needed_intents(self) -> frozenset[str]:
        return frozenset(self.topics).union(*(step.intents for step in self.steps.values()))
