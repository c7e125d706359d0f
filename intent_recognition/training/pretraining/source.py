"""One kind of text, streamed from its files side by side, less a held-out sample."""

import heapq
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

from intent_recognition.errors import DataError
from intent_recognition.training.corpus import Document, read_documents

MAX_OPEN_FILES = 16
HELD_OUT_ONE_IN = 20
HELD_OUT_CHARACTERS = 128_000
# How far a lane of files has been read: whole files, documents of the next one, and characters in all.
Place = tuple[int, int, int]


def characters(document: Document) -> int:
    return sum(map(len, document)) + 1


class Source:
    """Files advance in proportion to their sizes, so the mixture is the same all through a run."""

    def __init__(self, files: Sequence[Path]) -> None:
        self.lanes = [files[first::MAX_OPEN_FILES] for first in range(min(len(files), MAX_OPEN_FILES))]
        self.start: list[Place] = [(0, 0, 0)] * len(self.lanes)
        # Kept by content, so that a copy elsewhere in the corpus is not trained on either.
        self.held_out: dict[Document, None] = {}
        room = HELD_OUT_CHARACTERS
        for *_, document in itertools.islice(self._mixed(self.start, endless=False), 0, None, HELD_OUT_ONE_IN):
            self.held_out[document] = None
            room -= characters(document)
            if room <= 0:
                break
        if not any(character.isalnum() for turn in self.turns() for character in turn):
            raise DataError(files[0], "too little text is left once some is held out", "Give a larger corpus.")

    def turns(self) -> Iterator[str]:
        """One pass over the training text."""
        for *_, document in self._mixed(self.start, endless=False):
            if document not in self.held_out:
                yield from document

    def documents(self, places: list[Place]) -> Iterator[Document]:
        """Training documents without end. `places` is kept up to date, and a copy of it continues the stream."""
        for _, lane, place, document in self._mixed(tuple(places), endless=True):
            places[lane] = place
            if document not in self.held_out:
                yield document

    def _mixed(self, places: Sequence[Place], endless: bool) -> Iterator[tuple[float, int, Place, Document]]:
        return heapq.merge(*(self._lane(lane, place, endless) for lane, place in enumerate(places)))

    def _lane(self, lane: int, start: Place, endless: bool) -> Iterator[tuple[float, int, Place, Document]]:
        files = self.lanes[lane]
        size = sum(file.stat().st_size for file in files)
        files_read, documents_read, characters_read = start
        while files_read < len(files) or (endless and characters_read):
            for document in itertools.islice(read_documents(files[files_read % len(files)]), documents_read, None):
                documents_read += 1
                characters_read += characters(document)
                yield characters_read / size, lane, (files_read, documents_read, characters_read), document
            files_read, documents_read = files_read + 1, 0
