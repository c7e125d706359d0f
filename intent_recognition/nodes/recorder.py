"""Records the conversation, and all that an exact replay needs, to a bag."""

import functools
import time
from pathlib import Path
from typing import Any

from ament_index_python.packages import get_package_share_directory
from rclpy.lifecycle import TransitionCallbackReturn
from rclpy.serialization import serialize_message
from std_msgs.msg import Bool, String

from intent_recognition import msg
from intent_recognition.errors import ConfigError, StorageError
from intent_recognition.messages import AUDIO_INFO_TOPIC, LIVE_SPEECH_TOPIC
from intent_recognition.nodes.audio_input import AudioInput, audio_topic
from intent_recognition.nodes.base import LATCHED, StageNode
from intent_recognition.nodes.settings import RecorderSettings
from intent_recognition.nodes.wire import optional_type
from intent_recognition.replay import definitions
from intent_recognition.replay.recording import Recording
from intent_recognition.resources import PACKAGE

FLUSH_S = 0.5
DRAIN_S, IDLE_S = 1.0, 0.2
# Messages that wait together are taken in this order, so causes come before their effects.
TOPICS = {
    "session": msg.SessionEvent,
    "robot_text": String,
    "/robot_speaking": Bool,
    "text": String,
    "transcript": msg.Transcript,
    "intent_result": msg.IntentResult,
    "safety_event": msg.SafetyEvent,
    "response": msg.CoachResponse,
}


class RecorderNode(StageNode):
    def __init__(self) -> None:
        super().__init__("recorder", RecorderSettings)
        if not self.settings.record:
            raise ConfigError("parameter `record`", "is empty", "Name a new folder for the bag.")
        self._types: dict[str, str] = {}
        self._last_message_at = 0.0
        for topic, kind in TOPICS.items():
            self.listen(kind, topic, self._writer(kind, topic))
        kind, topic = audio_topic(self.settings.audio_type)
        AudioInput(self, kind, topic, self._writer(kind, topic))
        if topic != "audio":
            kind, topic = optional_type(definitions.AUDIO_INFO), AUDIO_INFO_TOPIC
            self.listen(kind, topic, self._writer(kind, topic))
        if kind := optional_type(definitions.LIVE_SPEECH):
            self.listen(kind, LIVE_SPEECH_TOPIC, self._writer(kind, LIVE_SPEECH_TOPIC))

    def load(self) -> None:
        known = definitions.own_definitions()
        for package in {name.partition("/")[0] for name in self._types.values()} - {PACKAGE, "std_msgs"}:
            files = Path(get_package_share_directory(package), "msg").glob("*.msg")
            known |= definitions.read_definitions(package, files)
        folder = Path(self.settings.record).expanduser()
        self._recording = Recording(folder, self._types, definitions.typestore(known), self.settings.recording_id)
        self.health.facts["bag"] = str(folder)
        self.every(FLUSH_S, self._flush)
        self._state = self.create_publisher(Bool, "recording", LATCHED)
        self.get_logger().info(f"recording what is said to {folder}")

    def on_activate(self, state: Any) -> TransitionCallbackReturn:
        self._state.publish(Bool(data=True))
        return super().on_activate(state)

    def on_deactivate(self, state: Any) -> TransitionCallbackReturn:
        self._state.publish(Bool(data=False))
        return super().on_deactivate(state)

    def unload(self, crashed: bool) -> None:
        if not crashed:
            self._drain()
        try:
            self._recording.close()
        except StorageError as error:
            self.report(error)

    def _drain(self) -> None:
        """The launch ends right after the last reply, which may still be waiting in its subscription."""
        self._last_message_at = began_at = time.monotonic()
        while self.executor and time.monotonic() < min(began_at + DRAIN_S, self._last_message_at + IDLE_S):
            self.executor.spin_once(timeout_sec=IDLE_S)

    def _writer(self, kind: Any, topic: str) -> Any:
        name = self.resolve_topic_name(topic)
        self._types[name] = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
        return functools.partial(self._write, name)

    def _write(self, topic: str, message: Any) -> None:
        self._recording.write(topic, self.now_ns(), serialize_message(message))
        self._last_message_at = time.monotonic()
        self.health.count("messages")

    def _flush(self) -> None:
        """A full disk ends the recording, but not the conversation."""
        try:
            self._recording.flush()
        except StorageError as error:
            self.report(error)
            self._state.publish(Bool(data=False))
