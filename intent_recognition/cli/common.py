"""Options and output that every subcommand shares."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from intent_recognition.events import MAX_ALTERNATIVES, MAX_PAUSE_S, MIN_PAUSE_S
from intent_recognition.terminal import printable


def finite(value: float | None) -> float | None:
    if value != value:  # NaN passes every range.
        raise typer.BadParameter("nan is not a number.")
    return value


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
BagArgument = Annotated[Path, typer.Argument(metavar="BAG", help="A bag's folder, or its .mcap or .db3 file.")]
TopicOption = Annotated[
    list[str] | None, typer.Option("--topic", metavar="NAME", help="Take turns from this topic alone. It may repeat.")
]
PauseOption = Annotated[
    float | None,
    typer.Option(
        "--pause",
        metavar="SECONDS",
        min=MIN_PAUSE_S,
        max=MAX_PAUSE_S,
        callback=finite,
        help="The silence that ends a turn.",
    ),
]
AlternativesOption = Annotated[int, typer.Option(min=1, max=MAX_ALTERNATIVES, help="The length of Vosk's N-best list.")]
SeedOption = Annotated[int, typer.Option("--seed", min=0, max=2**31, help="The same seed gives the same result.")]


def print_json(record: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(record) + b"\n")
    sys.stdout.buffer.flush()


def print_text(text: str) -> None:
    print(printable(text), flush=True)


def print_summary(summary: dict[str, object], as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        print_text("\n".join(f"{name.replace('_', ' ')}: {value}" for name, value in summary.items() if value != []))
