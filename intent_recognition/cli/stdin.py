"""Standard input, as lines of text."""

import itertools
import sys
from collections.abc import Iterator
from typing import NamedTuple

from intent_recognition.errors import DataError

MAX_LINE_BYTES = 1_000_000
READ_BYTES = 32_768


class InputLine(NamedTuple):
    number: int
    content: bytes

    def text(self) -> str:
        """As UTF-8, whatever the locale."""
        source = f"standard input:{self.number}"
        if len(self.content) >= MAX_LINE_BYTES:
            raise DataError(source, "the line is over 1 MB", "Give one utterance a line.")
        try:
            return self.content.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeError as error:
            raise DataError(source, "is not UTF-8 text", "Save it as UTF-8.") from error


def input_batches() -> Iterator[list[InputLine]]:
    """The lines of standard input that have arrived so far. It never waits for more while it has one to give."""
    numbers, unfinished = itertools.count(1), b""
    while len(unfinished) < MAX_LINE_BYTES and (arrived := sys.stdin.buffer.read1(READ_BYTES)):  # type: ignore[union-attr]
        lines = (unfinished + arrived).splitlines(keepends=True)
        unfinished = b"" if lines[-1].endswith(b"\n") else lines.pop()  # A last CR may be half of a CRLF.
        yield [InputLine(next(numbers), line) for line in lines]
    if unfinished:
        yield [InputLine(next(numbers), unfinished)]


def input_lines() -> Iterator[str]:
    return (line.text() for batch in input_batches() for line in batch)
