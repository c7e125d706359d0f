"""Options and output that every subcommand shares."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from intent_recognition.errors import DataError
from intent_recognition.terminal import printable

MAX_LINE_BYTES = 1_000_000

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


def input_lines() -> Iterator[str]:
    """Standard input as UTF-8, a line at a time, whatever the locale."""
    for number, line in enumerate(iter(lambda: sys.stdin.buffer.readline(MAX_LINE_BYTES), b""), start=1):
        if len(line) == MAX_LINE_BYTES:
            raise DataError(f"standard input:{number}", "the line is over 1 MB", "Give one utterance a line.")
        try:
            yield line.decode("utf-8-sig").rstrip("\r\n")
        except UnicodeError as error:
            raise DataError(f"standard input:{number}", "is not UTF-8 text", "Save it as UTF-8.") from error
