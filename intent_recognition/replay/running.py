"""Runs a bag through the stages, with one model or with several side by side."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from intent_recognition.coach.script_file import load_script
from intent_recognition.coach.stage import CoachStage
from intent_recognition.conversation import Conversation, Exchange
from intent_recognition.events import SessionEvent, Transcript
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise
from intent_recognition.replay.player import Event, Player
from intent_recognition.replay.reading import Bag
from intent_recognition.replay.record import Record
from intent_recognition.replay.sources import Sources

if TYPE_CHECKING:
    from intent_recognition.speech.stage import SpeechStage


class Hearing(msgspec.Struct, frozen=True):
    """How audio becomes turns. With no `pause_s`, the coach's own applies."""

    backend: str = "moonshine"
    speech_model: Path | None = None
    pause_s: float | None = None
    alternatives: int = 1

    def load(self) -> "SpeechStage":
        from intent_recognition.events import DEFAULT_PAUSE_S
        from intent_recognition.speech.recogniser import load_recogniser
        from intent_recognition.speech.stage import SpeechStage

        recogniser = load_recogniser(self.backend, self.speech_model, self.alternatives)
        return SpeechStage(recogniser, self.pause_s or DEFAULT_PAUSE_S)


class Responder:
    """A model and a coach that has no profiles. With no `script` there is no coach, and `intent` is the model's."""

    def __init__(self, model: Path | None, script: str | None, hearing: Hearing, help_contact: str = "") -> None:
        self.classifier = IntentClassifier.load(model)
        self.conversation = None
        if script is not None:
            coach = CoachStage(load_script(script, self.classifier.labels), None, help_contact)
            self.conversation = Conversation(self.classifier, coach, hearing.load)

    def answer(self, event: Event) -> Iterator[Record]:
        for exchange in self._exchanges(event):
            recognised = exchange.result.classification.intent if exchange.result else None
            fields = exchange.record() | ({} if self.conversation else {"intent": recognised})
            yield Record(exchange.stamp_ns, recognised=recognised, **fields)

    def _exchanges(self, event: Event) -> Iterable[Exchange]:
        if self.conversation and isinstance(event, SessionEvent):
            return self.conversation.on_session(event)
        if self.conversation and not isinstance(event, SessionEvent):
            return self.conversation.on_speech([event])
        if isinstance(event, Transcript):
            return [Exchange(event.stamp_ns, recognise(self.classifier, event), None)]
        return []


def run(
    bag: Bag, sources: Sources, responders: Sequence[Responder], hearing: Hearing, warn: Callable[[str], object]
) -> Iterator[tuple[Record, ...]]:
    """A record from each responder for every turn, and for every time that one of the coaches speaks first."""
    conversation = responders[0].conversation

    def load_speech() -> "SpeechStage":
        """It must know the robot's words: those in the bag, or failing that the coach's own."""
        return conversation.speech if conversation and not sources.response else hearing.load()

    for event in Player(bag, sources, load_speech, warn).events():
        answers = (responder.answer(event) for responder in responders)
        yield from zip_longest(*answers, fillvalue=Record(event.stamp_ns))
