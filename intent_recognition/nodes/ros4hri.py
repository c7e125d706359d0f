"""ROS4HRI (REP-155) topics, each only where its message package is installed."""

import json
from collections.abc import Callable
from typing import Any

from intent_recognition.events import IntentResult, SpeechActivity, Transcript
from intent_recognition.messages import LIVE_SPEECH, LIVE_SPEECH_TOPIC, SPEAKER
from intent_recognition.nodes.base import StageNode
from intent_recognition.nodes.wire import encode, optional_type
from intent_recognition.resources import PACKAGE

DEFAULT_PRIORITY = 128


def _type(node: StageNode, name: str) -> Any:
    return optional_type(name) if node.settings.ros4hri else None


def listen_to_live_speech(node: StageNode, handle: Callable[[Any], object]) -> None:
    if kind := _type(node, LIVE_SPEECH):
        node.listen(kind, LIVE_SPEECH_TOPIC, handle)


class LiveSpeechOutput:
    def __init__(self, node: StageNode) -> None:
        self._kind = _type(node, LIVE_SPEECH)
        if self._kind:
            ids = _type(node, "hri_msgs/msg/IdsList")
            self._speech = node.create_publisher(self._kind, LIVE_SPEECH_TOPIC, 10)
            tracked = node.create_publisher(ids, "/humans/voices/tracked", 1)
            node.every(1.0, lambda: tracked.publish(ids(header=encode.header(node.now_ns()), ids=[SPEAKER])))

    def publish(self, event: Transcript | SpeechActivity) -> None:
        if not self._kind:
            return
        header = encode.header(event.stamp_ns, PACKAGE)  # The mark lets our intent node skip this copy.
        if isinstance(event, SpeechActivity):
            if event.partial:
                self._speech.publish(self._kind(header=header, incremental=event.partial))
        elif not event.over_robot:  # LiveSpeech can't say that this may be the robot's own voice.
            text = event.text
            self._speech.publish(self._kind(header=header, incremental=text, final=text, confidence=event.confidence))


class IntentOutput:
    def __init__(self, node: StageNode) -> None:
        self._kind = _type(node, "hri_actions_msgs/msg/Intent")
        if self._kind:
            self._intents = node.create_publisher(self._kind, "/intents", 10)

    def publish(self, result: IntentResult) -> None:
        if not self._kind or result.over_robot:
            return
        turn = result.classification
        slots = {entity.type: entity.value for entity in turn.entities} if turn.accepted else {}
        message = self._kind(
            intent=turn.intent or "__raw_user_input__",
            data=json.dumps({"input": turn.text} | slots),
            source="__unknown_agent__",
            modality="__modality_speech__",
            priority=DEFAULT_PRIORITY,
            confidence=turn.confidence,
        )
        self._intents.publish(message)
