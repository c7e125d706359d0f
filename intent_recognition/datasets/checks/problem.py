"""A finding, and what to do about each kind."""

from collections.abc import Sequence
from typing import Literal

import msgspec

from intent_recognition.datasets.example import Example

Kind = Literal[
    "one_intent",
    "similar_names",
    "conflict",
    "rater_tie",
    "low_agreement",
    "mislabelled",
    "overlap",
    "too_few_examples",
    "duplicate",
    "repetitive",
    "rare_words",
]

# The most harmful come first.
ADVICE: dict[Kind, str] = {
    "one_intent": "Add a second intent, or `out_of_scope` examples of what to refuse.",
    "similar_names": "If they are one intent, spell its name one way.",
    "conflict": "Keep the text under one intent, or reword it. If it fits both, merge the intents.",
    "rater_tie": "Ask another rater, or put the final label in an `intent` column. Until then it is not used.",
    "low_agreement": "Agree on what each intent means, merge those that raters mix up, and label again.",
    "mislabelled": "Read it. Move it if its label is wrong; if it is right, add more examples worded like it.",
    "overlap": "Merge the two, or add examples with the words that tell them apart.",
    "too_few_examples": "Add examples, worded as your users would say them.",
    "duplicate": "Keep one, and reword the others. A copy teaches nothing new.",
    "repetitive": "Add examples with other words and other sentence shapes.",
    "rare_words": "Add examples that reuse this intent's key words, or split it if it covers several things.",
}


class Problem(msgspec.Struct, frozen=True):
    """`text` is set where it concerns one text, and `origins` are the places of that text."""

    kind: Kind
    message: str
    advice: str
    intents: tuple[str, ...]
    text: str | None
    origins: tuple[str, ...]


def problem(kind: Kind, message: str, intents: Sequence[str] = (), copies: Sequence[Example] = ()) -> Problem:
    text = copies[0].text if copies else None
    return Problem(kind, message, ADVICE[kind], tuple(intents), text, tuple(copy.origin for copy in copies))
