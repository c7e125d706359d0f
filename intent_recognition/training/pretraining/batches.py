"""Length buckets: short texts come many to a batch and long ones few, so the number of tokens is constant."""

import bisect
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from intent_recognition.training.corpus import Document
from intent_recognition.training.pretraining.source import Source, characters
from intent_recognition.training.pretraining.vocabulary import PAD, to_windows

POOL_BATCHES = 128
CHARACTERS_PER_TOKEN = 4


class Buckets:
    """Lengths go 8, 12, 16, 24, 32 and so on, up to `max_tokens`."""

    def __init__(self, max_tokens: int, batch_tokens: int) -> None:
        lengths = (base << doubling for doubling in range(max_tokens.bit_length()) for base in (8, 12))
        self.lengths = [*(length for length in lengths if length < max_tokens), max_tokens]
        self.batch_tokens = batch_tokens
        self.waiting: dict[int, list[list[int]]] = {length: [] for length in self.lengths}

    def fill(self, windows: Iterable[list[int]]) -> Iterator[np.ndarray]:
        """Each batch that the windows complete, [batch_tokens // length, length]. The rest wait for more."""
        for window in windows:
            length = self.lengths[bisect.bisect_left(self.lengths, len(window))]
            self.waiting[length].append(window)
            if len(self.waiting[length]) == self.batch_tokens // length:
                yield self._empty(length)

    def remainder(self) -> list[np.ndarray]:
        return [self._empty(length) for length in self.lengths if self.waiting[length]]

    def _empty(self, length: int) -> np.ndarray:
        windows, self.waiting[length] = self.waiting[length], []
        return np.array([window + [PAD] * (length - len(window)) for window in windows])


class BatchStream:
    """Batches without end. Only one shuffled pool of text is in memory at a time."""

    def __init__(self, source: Source, tokenizer: Tokenizer, max_tokens: int, batch_tokens: int, seed: int) -> None:
        self.source, self.tokenizer, self.seed = source, tokenizer, seed
        self.max_tokens, self.batch_tokens = max_tokens, batch_tokens
        self.seek({"pool": 0, "places": source.start, "waiting": {}, "taken": 0})

    def position(self) -> dict[str, Any]:
        """Plain values for `seek`: how things stood before this pool was read, and how much of it is used."""
        return self._pool_start | {"taken": self._taken}

    def seek(self, position: dict[str, Any]) -> None:
        self._pool_start, self._taken = position, position["taken"]
        self._batches = self._from(position)

    def __next__(self) -> np.ndarray:
        return next(self._batches)

    def held_out(self) -> list[np.ndarray]:
        buckets = Buckets(self.max_tokens, self.batch_tokens)
        full = list(buckets.fill(to_windows(self.tokenizer, list(self.source.held_out), self.max_tokens)))
        return full + buckets.remainder()

    def _from(self, position: dict[str, Any]) -> Iterator[np.ndarray]:
        pool, places = position["pool"], list(position["places"])
        documents = self.source.documents(places)
        buckets = Buckets(self.max_tokens, self.batch_tokens)
        buckets.waiting |= _copied(position["waiting"])
        while True:
            rng = np.random.default_rng([self.seed, pool])
            windows = list(to_windows(self.tokenizer, self._read_pool(documents), self.max_tokens))
            batches = list(buckets.fill(windows[index] for index in rng.permutation(len(windows))))
            for index in rng.permutation(len(batches))[self._taken :]:
                self._taken += 1
                yield batches[index]
            pool, self._taken = pool + 1, 0
            self._pool_start = {"pool": pool, "places": list(places), "waiting": _copied(buckets.waiting)}

    def _read_pool(self, documents: Iterator[Document]) -> Sequence[Document]:
        pool, room = [], POOL_BATCHES * self.batch_tokens * CHARACTERS_PER_TOKEN
        while room > 0:
            pool.append(next(documents))
            room -= characters(pool[-1])
        return pool


def _copied(waiting: dict[int, list[list[int]]]) -> dict[int, list[list[int]]]:
    return {length: list(windows) for length, windows in waiting.items()}
