"""Static word vectors from a GloVe-format file: on each line a word and its numbers."""

import hashlib
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from intent_recognition.datasets.words import words
from intent_recognition.errors import ModelError

_REMEDY = "Give a GloVe-format text file with `--vectors`; docs/papers.md says where to get one."


class WordVectors(NamedTuple):
    """Row 0 of `table` is zeros, for padding and unknown words."""

    rows: dict[str, int]
    table: np.ndarray

    @property
    def sha256(self) -> str:
        return hashlib.sha256(" ".join(self.rows).encode() + self.table.tobytes()).hexdigest()

    def padded(self, texts: Sequence[str], length: int) -> np.ndarray:
        """The row of each word, [texts, length]. Longer texts are cut."""
        padded = np.zeros((len(texts), length), np.int64)
        for place, text in enumerate(texts):
            found = [self.rows.get(word, 0) for word in words(text)[:length]]
            padded[place, : len(found)] = found
        return padded


def read_word_vectors(path: Path, wanted: Collection[str]) -> WordVectors:
    """Only the `wanted` words are parsed and kept, since a whole file takes gigabytes."""
    remaining = {word.encode() for word in wanted}
    found: dict[str, np.ndarray] = {}
    width = 0
    try:
        with path.open("rb") as file:
            for number, line in enumerate(file, start=1):
                word, _, rest = line.partition(b" ")
                if number == 1 and word.isdigit() and rest.strip().isdigit():  # The header of word2vec and fastText.
                    continue
                width = width or len(rest.split())
                # GloVe has a few entries with spaces in them, such as "at name@domain.com".
                if word in remaining and len(fields := rest.split()) <= width:
                    found[word.decode()] = _vector(fields, width, f"{path}:{number}")
                    remaining.remove(word)
    except OSError as error:
        raise ModelError(path, error.strerror, _REMEDY) from error
    if not found:
        raise ModelError(path, "has a vector for none of the examples' words", _REMEDY)
    rows = {word: row for row, word in enumerate(found, start=1)}
    return WordVectors(rows, np.stack([np.zeros(width, np.float32), *found.values()]))


def _vector(fields: list[bytes], width: int, where: str) -> np.ndarray:
    try:
        vector = np.array(fields, np.float32)
    except ValueError as error:
        raise ModelError(where, "has something other than numbers after the word", _REMEDY) from error
    if not width or len(vector) != width or not np.isfinite(vector).all():
        raise ModelError(where, f"does not have {width or 'any'} finite numbers after the word", _REMEDY)
    return vector
