import contextlib
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from intent_recognition.cli.common import (
    BackendOption,
    JsonFlag,
    ModelOption,
    ScriptOption,
    SeedOption,
    SpeechModelOption,
    print_json,
    print_text,
)
from intent_recognition.cli.stdin import input_lines
from intent_recognition.errors import ConfigError
from intent_recognition.events import Transcript
from intent_recognition.terminal import print_warnings

if TYPE_CHECKING:
    from intent_recognition.conversation import Conversation, Exchange
    from intent_recognition.speech.stage import SpeechStage


def coach(
    script: ScriptOption = "strengths",
    model: ModelOption = None,
    audio: Annotated[Path | None, typer.Option(metavar="FILE", help="Hear this file instead of typed lines.")] = None,
    microphone: Annotated[bool, typer.Option("--microphone", help="Talk instead of typing.")] = False,
    audio_device: Annotated[str, typer.Option(help="The microphone's name or number.")] = "",
    each_line: Annotated[bool, typer.Option("--each-line", help="Answer each line in a fresh session.")] = False,
    person: Annotated[str, typer.Option(help="Who is talking, so that the coach can offer to remember them.")] = "",
    help_contact: Annotated[str, typer.Option(help="Whom to contact in a crisis.")] = "",
    backend: BackendOption = "moonshine",
    speech_model: SpeechModelOption = None,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Talk with the coach, without ROS."""
    from intent_recognition.coach.profiles import Profiles
    from intent_recognition.coach.script_file import load_script
    from intent_recognition.coach.stage import CoachStage
    from intent_recognition.conversation import Conversation
    from intent_recognition.intent import IntentClassifier

    if [audio is not None, microphone, each_line].count(True) > 1:
        raise ConfigError("--audio, --microphone and --each-line", "can't be combined", "Choose one.")

    def load_speech() -> "SpeechStage":
        from intent_recognition.speech.recogniser import load_recogniser
        from intent_recognition.speech.stage import SpeechStage

        return SpeechStage(load_recogniser(backend, speech_model), live=microphone)

    classifier = IntentClassifier.load(model)
    profiles = None if each_line else Profiles()
    stage = CoachStage(
        load_script(script, classifier.labels), profiles, help_contact, lambda error: print_warnings([str(error)])
    )
    conversation = Conversation(classifier, stage, load_speech)
    typing = sys.stdin.isatty() and not (audio or microphone or as_json)
    if each_line:
        exchanges = _each_line(conversation, seed)
    elif audio or microphone:
        exchanges = _spoken(conversation, person, seed, audio, audio_device)
    else:
        exchanges = _typed(conversation, person, seed, typing)
    for exchange in exchanges:
        if as_json:
            print_json(exchange.record())
            continue
        if exchange.result and not typing:
            print_text(f"You:   {exchange.result.classification.text}")
        if exchange.response:
            print_text(_wrapped(f"Coach: {exchange.response.text}"))


def _wrapped(text: str) -> str:
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(text, width, subsequent_indent=" " * 7) + "\n" if sys.stdout.isatty() else text


def _open_session(conversation: "Conversation", person: str, seed: int) -> Iterator["Exchange"]:
    return conversation.on_session(conversation.coach.opening(0, person, seed))


def _each_line(conversation: "Conversation", seed: int) -> Iterator["Exchange"]:
    for number, line in enumerate(input_lines(), start=1):
        conversation.coach.start_at_question(seed)
        yield conversation.on_transcript(Transcript(0, number, line))


def _typed(conversation: "Conversation", person: str, seed: int, typing: bool) -> Iterator["Exchange"]:
    """A chat ends with its session. Piped lines are all read, since any of them may be a disclosure."""
    yield from _open_session(conversation, person, seed)
    for number, line in enumerate(_prompted_lines() if typing else input_lines(), start=1):
        exchange = conversation.on_transcript(Transcript(0, number, line))
        if exchange.response:
            yield exchange
        if typing and not conversation.coach.in_session:
            return


def _prompted_lines() -> Iterator[str]:
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 (it gives `input` line editing)
    with contextlib.suppress(EOFError):
        while True:
            yield input("You:   ")


def _spoken(
    conversation: "Conversation", person: str, seed: int, file: Path | None, device: str
) -> Iterator["Exchange"]:
    from intent_recognition.speech.audio import read_audio_file
    from intent_recognition.speech.devices import Microphone

    with contextlib.ExitStack() as stack:
        if file:
            next(read_audio_file(file))  # A bad file is reported before the greeting.
            chunks = read_audio_file(file)
        else:
            microphone = stack.enter_context(contextlib.closing(Microphone(device, time.time_ns)))
            chunks = iter(microphone.read, None)
        speech = conversation.speech
        yield from _open_session(conversation, person, seed)
        if not file:
            print("(listening)", file=sys.stderr)
        for chunk in chunks:
            yield from (exchange for exchange in conversation.on_speech(speech.feed(chunk)) if exchange.response)
            if not file and not conversation.coach.in_session:
                return
