"""Classifies transcripts and plain text."""

import time
from typing import Any

from std_msgs.msg import String

from intent_recognition import messages, msg, srv
from intent_recognition.coach.script import lacks
from intent_recognition.errors import IntentRecognitionError, ModelError
from intent_recognition.events import Transcript
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise
from intent_recognition.nodes.base import LATCHED, TURN_QOS, StageNode
from intent_recognition.nodes.ros4hri import IntentOutput, listen_to_live_speech
from intent_recognition.nodes.settings import IntentSettings
from intent_recognition.nodes.wire import encode


class IntentNode(StageNode):
    live_settings = ("model",)

    def __init__(self) -> None:
        super().__init__("intent", IntentSettings)
        self._last_turn_id = 0
        self._needed = msg.IntentList()
        self.listen(msg.Transcript, "transcript", lambda message: self._hear(messages.to_transcript, message))
        self.listen(String, "text", lambda message: self._hear(messages.text_to_transcript, message.data))
        listen_to_live_speech(self, lambda message: self._hear(messages.live_speech_to_transcript, message))
        self.create_subscription(msg.IntentList, "script_intents", self._on_needed, LATCHED)

    def load(self) -> None:
        classifier = IntentClassifier.load(self.settings.model)
        self._labels = self.create_publisher(msg.IntentList, "model_intents", LATCHED)
        self._serve(classifier)
        self._ros4hri = IntentOutput(self)
        self._results = self.create_publisher(msg.IntentResult, "intent_result", TURN_QOS)
        self.create_service(srv.Classify, "classify", self._on_classify)

    def apply(self, values: dict[str, Any]) -> None:
        """It runs between turns, so those that come meanwhile wait in the subscription."""
        classifier = IntentClassifier.load(values["model"])
        missing = set(self._needed.intents) - set(classifier.labels)
        if missing and self.have_publishers("script_intents"):
            raise ModelError(values["model"] or "the shipped model", lacks(missing), "Change the coach's script first.")
        self._serve(classifier)

    def _serve(self, classifier: IntentClassifier) -> None:
        self._classifier = classifier
        self.health.facts["model"] = classifier.model_id
        self._labels.publish(msg.IntentList(source=classifier.model_id, intents=list(classifier.labels)))

    def _on_needed(self, message: Any) -> None:
        self._needed = message

    def _hear(self, convert: Any, content: Any) -> None:
        began_at = time.perf_counter()
        if transcript := convert(content, self._last_turn_id, self.now_ns()):
            self._last_turn_id = transcript.turn_id
            result = recognise(self._classifier, transcript)
            self._results.publish(encode.intent_result(result))
            self._ros4hri.publish(result)
            self.health.handled("turns", began_at)

    def _on_classify(self, request: Any, response: Any) -> Any:
        """Only the caller gets the result; the coach doesn't hear it."""
        if not self.active:
            response.error = "the intent node is not active"
            return response
        try:
            response.result = encode.intent_result(
                recognise(self._classifier, Transcript(self.now_ns(), 0, request.text))
            )
        except IntentRecognitionError as error:
            response.error = str(error)
        return response
