"""Strengths that a turn names only to turn them down, which the listener takes for a choice."""

import re
from collections.abc import Mapping

import msgspec

from intent_recognition.coach.listener import Listener, Reading
from intent_recognition.coach.script import Topic

# Only a topic's own name counts, since "not giving up" and "not showing off" each choose a strength.
_REFUSING = (
    r"\b(?:(?<!why )not|(?:do|did|is|was|would)n['\u2019]?t)"
    r"(?: (?:think|say|call|mean)(?: (?:it|that|this)(?:['\u2019]?s| is| was)?)?)?"
    r"(?: (?:really|quite|exactly|so much))? "
)


def without_refused(text: str, reading: Reading, topics: Mapping[str, Topic], listener: Listener) -> Reading:
    """A turn that refuses the strength that it seems to choose means its other one, or else a no."""
    chosen = topics.get(reading.named or "")
    if reading.act != "name" or not chosen:
        return reading
    names = sorted((topic.name for topic in topics.values()), key=len, reverse=True)  # Love of learning before love.
    refusal = re.compile(rf"{_REFUSING}({'|'.join(map(re.escape, names))})\b", re.IGNORECASE)
    if chosen.name.casefold() not in map(str.casefold, refusal.findall(text)):
        return reading
    other = listener.read(refusal.sub(" ", text)).named
    if other and other != reading.named:
        return msgspec.structs.replace(reading, named=other)
    return msgspec.structs.replace(reading, act="no", named=None)
