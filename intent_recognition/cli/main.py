"""The list of subcommands, and the one place where errors become a line and an exit code."""

import atexit
import gc
import importlib
import signal
import sys

import typer

from intent_recognition.errors import IntentRecognitionError
from intent_recognition.terminal import printable

COMMANDS = (
    "classify",
    "transcribe",
    "coach",
    "train",
    "check",
    "evaluate",
    "replay",
    "bag",
    "download",
    "forget",
    "distill",
    "pretrain",
    "study",
)

app = typer.Typer(
    help="Offline few-shot intent recognition, and a character-strengths coach.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # They would print local variables, which hold people's words.
)
for name in COMMANDS:
    command = getattr(importlib.import_module(f"intent_recognition.cli.{name}"), name)
    if isinstance(command, typer.Typer):
        app.add_typer(command, name=name)
    else:
        app.command(name)(command)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # Unwind, so that drafts are removed.
    atexit.register(gc.freeze)  # Python's last collections would take an eighth of a short command.
    try:
        app(prog_name="intent-recognition")
    except IntentRecognitionError as error:
        print(f"error: {printable(str(error))}", file=sys.stderr)
        sys.exit(2)
