"""The three stages joined in one process, as the nodes join them over topics."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import msgspec

from intent_recognition.coach.stage import CoachStage
from intent_recognition.events import (
    CoachResponse,
    IntentResult,
    ReplyKind,
    SessionEvent,
    SpeechActivity,
    Transcript,
)
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise

if TYPE_CHECKING:
    from intent_recognition.speech.stage import SpeechStage


class Exchange(msgspec.Struct, frozen=True):
    """A turn and its response. `result` is None when the coach speaks first; `response` when it stays quiet."""

    stamp_ns: int
    result: IntentResult | None
    response: CoachResponse | None

    def record(self) -> dict[str, str | ReplyKind | None]:
        """The fields that `coach --json` prints."""
        response = self.response
        return {
            "heard": self.result.classification.text if self.result else None,
            "intent": response.intent if response else None,
            "kind": response.kind if response else None,
            "reply": response.text if response else None,
        }


class Conversation:
    """`load_speech` is called when the first audio comes, so that text needs no speech model."""

    def __init__(
        self, classifier: IntentClassifier, coach: CoachStage, load_speech: Callable[[], "SpeechStage"]
    ) -> None:
        self.classifier = classifier
        self.coach = coach
        self._load_speech = load_speech
        self._last_reply = ""

    @cached_property
    def speech(self) -> "SpeechStage":
        stage = self._load_speech()
        stage.robot_says(self._last_reply)
        return stage

    def on_session(self, event: SessionEvent) -> Iterator[Exchange]:
        return self._unprompted(self.coach.on_session(event))

    def on_transcript(self, transcript: Transcript) -> Exchange:
        result = recognise(self.classifier, transcript)
        return self._exchange(transcript.stamp_ns, result, self.coach.hear(result))

    def on_speech(self, events: Iterable[Transcript | SpeechActivity]) -> Iterator[Exchange]:
        for event in events:
            if isinstance(event, Transcript):
                yield self.on_transcript(event)
            else:
                yield from self._unprompted(self.coach.observe(event))

    def _unprompted(self, response: CoachResponse | None) -> Iterator[Exchange]:
        if response:
            yield self._exchange(response.stamp_ns, None, response)

    def _exchange(self, stamp_ns: int, result: IntentResult | None, response: CoachResponse | None) -> Exchange:
        if response:
            self._last_reply = response.text
            if "speech" in vars(self):
                self.speech.robot_says(response.text)
        return Exchange(stamp_ns, result, response)
