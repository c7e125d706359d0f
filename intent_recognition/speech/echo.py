"""Tell the person's words from the robot's own, by the robot's known text."""

import re
from difflib import SequenceMatcher

MISHEARD_SIMILARITY = 0.5
MIN_RUN_WORDS = 2
MIN_SHORT_ECHO_WORDS = 4
UNANNOUNCED_ECHO_WORDS = 5
_WORD = re.compile(r"\w+(?:['\N{RIGHT SINGLE QUOTATION MARK}]\w+)*")


def _plain(text: str) -> list[str]:
    return [re.sub(r"\W", "", word).lower() for word in _WORD.findall(text)]


def _sounds_like(heard: list[str], said: list[str]) -> bool:
    return SequenceMatcher(None, "".join(heard), "".join(said), autojunk=False).ratio() >= MISHEARD_SIMILARITY


def without_echo(heard: str, said: str) -> str:
    """The words of `heard` that are neither the robot's nor a mishearing of the robot's."""
    words, heard_words, said_words = _WORD.findall(heard), _plain(heard), _plain(said)
    matches = SequenceMatcher(None, heard_words, said_words, autojunk=False).get_matching_blocks()
    # One shared word is chance, such as the "I" of the person's own sentence.
    runs = [match for match in matches if match.size >= MIN_RUN_WORDS]
    if not runs:
        sentences = map(_plain, re.split(r"[.!?:,]", said))
        return "" if any(heard_words == sentence for sentence in sentences) else heard

    kept: list[str] = []
    heard_at, said_at = 0, max(runs[0].b - runs[0].a, 0)
    end = (len(words), runs[-1].b + len(words) - runs[-1].a, 0)
    for heard_next, said_next, size in [*runs, end]:
        if not _sounds_like(heard_words[heard_at:heard_next], said_words[said_at:said_next]):
            kept += words[heard_at:heard_next]
        heard_at, said_at = heard_next + size, said_next + size
    # A pair of common words inside the person's sentence is no echo, and cutting it would spoil the sentence.
    if len(kept) > 1 and max(run.size for run in runs) < MIN_SHORT_ECHO_WORDS:
        return heard
    return " ".join(kept)


def is_echo(heard: str, said: str) -> bool:
    """Whether `heard` is a long stretch of the robot's text. For voices that don't announce when they speak."""
    return len(_plain(heard)) >= UNANNOUNCED_ECHO_WORDS and not without_echo(heard, said)
