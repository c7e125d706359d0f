"""Entities as tags on words: 0 is outside, 2k + 1 begins type k, and 2k + 2 continues it."""

import itertools
import re
from collections.abc import Sequence

import numpy as np
from tokenizers import Encoding

from intent_recognition.events import Entity
from intent_recognition.intent.bundle import Manifest

UNTAGGED = -100  # torch's losses ignore this target.
# Not the full stop of "p.m." or "D.C.".
_SENTENCE_MARK = re.compile(r"\s*(?:[,;!?]|(?<!\.\w)\.)$")
_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen twenty"
)
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS.split())}


def _words(encoding: Encoding) -> list[tuple[int, int, int]]:
    """Each word's first token, first character and end."""
    words: dict[int, tuple[int, int, int]] = {}
    for token, (word, (start, end)) in enumerate(zip(encoding.word_ids, encoding.offsets, strict=True)):
        if word is not None:
            words[word] = (*words.get(word, (token, start))[:2], end)
    return list(words.values())


def tag_tokens(encoding: Encoding, entities: Sequence[Entity], types: Sequence[str]) -> list[int]:
    """The training target for each token. A word's tag goes on its first token."""
    tags = [UNTAGGED] * len(encoding)
    previous = None
    for token, start, end in _words(encoding):
        entity = next((entity for entity in entities if start < entity.end and end > entity.start), None)
        tags[token] = 2 * types.index(entity.type) + (2 if entity is previous else 1) if entity else 0
        previous = entity
    return tags


def best_tags(scores: np.ndarray) -> list[int]:
    """The likeliest tags for [words, tags] scores in which every entity starts with its begin tag (Viterbi)."""
    totals = scores.copy()
    totals[0, 2::2] = -np.inf
    for before, row in itertools.pairwise(totals):
        continued = row[2::2] + np.maximum(before[1::2], before[2::2])
        row += before.max()
        row[2::2] = continued
    tags = [int(totals[-1].argmax())]
    for row in totals[-2::-1]:
        tag = tags[-1]
        continues = tag > 0 and tag % 2 == 0
        tags.append(tag - int(row[tag - 1] > row[tag]) if continues else int(row.argmax()))
    return tags[::-1]


def value_key(text: str) -> str:
    """Equal for ways of writing one spoken value: "12-ounce", "Twelve ounce"."""
    return " ".join(_DIGITS.get(word, word) for word in re.split(r"(?<=\w)-|\s+", text.lower()))


def find_entities(text: str, encoding: Encoding, tag_scores: np.ndarray, manifest: Manifest) -> tuple[Entity, ...]:
    words = _words(encoding)
    if not words:
        return ()
    spans: list[tuple[str, int, int]] = []
    for tag, (_, start, end) in zip(best_tags(tag_scores[[word[0] for word in words]]), words, strict=True):
        if tag % 2:
            spans.append((manifest.entity_types[tag // 2], start, end))
        elif tag:
            spans[-1] = (*spans[-1][:2], end)

    def entity(type_: str, start: int, end: int) -> Entity:
        said, listed = text[start:end], manifest.entity_values.get(type_, {})
        if value_key(said) not in listed:  # Recognisers punctuate, and examples often don't.
            said = _SENTENCE_MARK.sub("", said) or said
        key = value_key(said)
        return Entity(type_, said, start, start + len(said), listed.get(key) or manifest.synonyms.get(key, said))

    return tuple(entity(*span) for span in spans)
