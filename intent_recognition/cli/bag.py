import os
from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import (
    AlternativesOption,
    BackendOption,
    BagArgument,
    JsonFlag,
    ModelOption,
    PauseOption,
    SpeechModelOption,
    TopicOption,
    finite,
    print_summary,
)
from intent_recognition.cli.stdin import input_lines
from intent_recognition.errors import StorageError
from intent_recognition.events import Transcript
from intent_recognition.terminal import print_warnings

bag = typer.Typer(help="Make bags to replay, and export turns from them.", no_args_is_help=True, rich_markup_mode=None)

OutOption = Annotated[Path, typer.Option("--out", metavar="DIR", help="The bag's folder, which must be new or empty.")]
GapOption = Annotated[
    float,
    typer.Option("--gap", metavar="SECONDS", min=0, max=3600, callback=finite, help="The time from one to the next."),
]


@bag.command("from-audio")
def from_audio(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="WAV, FLAC, Ogg or MP3.")],
    out: OutOption,
    gap: GapOption = 2.0,
    as_json: JsonFlag = False,
) -> None:
    """Make a bag in which these files are heard, one after another."""
    from intent_recognition.replay.making import bag_from_audio

    print_summary(bag_from_audio(files, out, gap), as_json)


@bag.command("from-text")
def from_text(
    out: OutOption,
    file: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Default: standard input.")] = None,
    gap: GapOption = 2.0,
    as_json: JsonFlag = False,
) -> None:
    """Make a bag with one typed turn for each line."""
    from intent_recognition.datasets.files import decode, read_bytes
    from intent_recognition.replay.making import bag_from_text

    if file is None or str(file) == "-":
        summary = bag_from_text(input_lines(), "standard input", out, gap)
    else:
        summary = bag_from_text(decode(read_bytes(file), str(file)).split("\n"), file, out, gap)
    print_summary(summary, as_json)


@bag.command()
def unsure(
    path: BagArgument,
    out: Annotated[Path, typer.Option(metavar="FILE.csv", help="The table, which must not exist yet.")],
    model: ModelOption = None,
    below: Annotated[
        float, typer.Option(min=0, max=1, callback=finite, help="Add accepted turns with less confidence than this.")
    ] = 0.0,
    topic: TopicOption = None,
    pause: PauseOption = None,
    backend: BackendOption = "moonshine",
    speech_model: SpeechModelOption = None,
    alternatives: AlternativesOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Export the turns that the model did not accept, for an author to label."""
    from intent_recognition.intent import IntentClassifier
    from intent_recognition.replay.player import Player
    from intent_recognition.replay.reading import open_bag
    from intent_recognition.replay.running import Hearing
    from intent_recognition.replay.sources import choose_sources
    from intent_recognition.replay.unsure import export_unsure

    if os.path.lexists(out):
        raise StorageError(out, "exists, and may hold someone's labels", "Name a new file.")
    with open_bag(path) as opened:
        print_warnings(opened.warnings)
        sources, hearing = choose_sources(opened, topic or ()), Hearing(backend, speech_model, pause, alternatives)
        classifier = IntentClassifier.load(model)
        player = Player(opened, sources, hearing.load, lambda warning: print_warnings([warning]))
        turns = (event for event in player.events() if isinstance(event, Transcript))
        print_summary(export_unsure(turns, classifier, out, below), as_json)
