from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import BackendOption, JsonFlag, SpeechModelOption, print_json, print_text
from intent_recognition.events import NS_PER_S, Transcript


def transcribe(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="WAV, FLAC, Ogg or MP3.")],
    backend: BackendOption = "moonshine",
    speech_model: SpeechModelOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Find the turns in audio files and transcribe them."""
    from intent_recognition.speech.audio import read_audio_file
    from intent_recognition.speech.recogniser import load_recogniser
    from intent_recognition.speech.stage import SpeechStage

    for file in files:  # A bad file is reported before any model is fetched.
        next(read_audio_file(file))
    stage = SpeechStage(load_recogniser(backend, speech_model))
    for file in files:
        for turn in (event for chunk in read_audio_file(file) for event in stage.feed(chunk)):
            if isinstance(turn, Transcript):
                start_s, end_s = round(turn.start_ns / NS_PER_S, 2), round(turn.end_ns / NS_PER_S, 2)
                if as_json:
                    print_json({"file": str(file), "text": turn.text, "start_s": start_s, "end_s": end_s})
                else:
                    print_text(f"{file} {start_s:.2f}-{end_s:.2f} s: {turn.text}")
