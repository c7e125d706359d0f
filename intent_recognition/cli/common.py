"""Options and output that every subcommand shares."""

import itertools
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
import typer

from intent_recognition.errors import DataError
from intent_recognition.terminal import printable

MAX_LINE_BYTES = 1_000_000
READ_BYTES = 32_768

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON Lines and nothing else.")]
ModelOption = Annotated[
    Path | None, typer.Option("--model", metavar="DIR", help="A bundle. Default: the shipped strengths model.")
]
ScriptOption = Annotated[str, typer.Option("--script", metavar="NAME|FILE", help="What the coach says.")]
BackendOption = Annotated[str, typer.Option("--backend", metavar="moonshine|vosk", help="The speech recogniser.")]
SpeechModelOption = Annotated[
    Path | None, typer.Option("--speech-model", metavar="DIR", help="The recogniser's model. Vosk needs one.")
]
LanguageOption = Annotated[str | None, typer.Option("--language", help="Which one to read, where files hold several.")]
SeedOption = Annotated[int, typer.Option("--seed", min=0, max=2**31, help="The same seed gives the same result.")]


def print_json(record: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(record) + b"\n")
    sys.stdout.buffer.flush()


def print_text(text: str) -> None:
    print(printable(text), flush=True)


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {printable(warning)}", file=sys.stderr)


def print_summary(summary: dict[str, object], as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        print_text("\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in summary.items() if value != []))


class InputLine(NamedTuple):
    number: int
    content: bytes

    def text(self) -> str:
        """As UTF-8, whatever the locale."""
        source = f"standard input:{self.number}"
        if len(self.content) >= MAX_LINE_BYTES:
            raise DataError(source, "the line is over 1 MB", "Give one utterance a line.")
        try:
            return self.content.decode("utf-8-sig").rstrip("\r")
        except UnicodeError as error:
            raise DataError(source, "is not UTF-8 text", "Save it as UTF-8.") from error


def input_batches() -> Iterator[list[InputLine]]:
    """The lines of standard input that have arrived so far. It never waits for more while it has one to give."""
    numbers, unfinished = itertools.count(1), b""
    while len(unfinished) < MAX_LINE_BYTES and (arrived := sys.stdin.buffer.read1(READ_BYTES)):  # type: ignore[union-attr]
        *lines, unfinished = (unfinished + arrived).split(b"\n")
        yield [InputLine(next(numbers), line) for line in lines]
    if unfinished:
        yield [InputLine(next(numbers), unfinished)]


def input_lines() -> Iterator[str]:
    return (line.text() for batch in input_batches() for line in batch)
