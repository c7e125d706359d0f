"""Speaks the coach's replies, and says when it is speaking."""

import queue
import threading
from pathlib import Path
from typing import Any

from std_msgs.msg import Bool

from intent_recognition import msg
from intent_recognition.errors import AudioError
from intent_recognition.nodes.base import StageNode
from intent_recognition.nodes.settings import VoiceSettings
from intent_recognition.speech.devices import portaudio
from intent_recognition.speech.voice import Voice

POLL_S = 0.25


class VoiceNode(StageNode):
    """A new reply cuts off the one being spoken: that is how "stop" stops the robot."""

    def __init__(self) -> None:
        super().__init__("voice", VoiceSettings)
        self._replies: queue.SimpleQueue[tuple[str, threading.Event]] = queue.SimpleQueue()
        self._superseded = threading.Event()
        self.listen(msg.CoachResponse, "response", self._on_response)

    def load(self) -> None:
        portaudio()
        self._voice = Voice(Path(self.settings.voice_model).expanduser() if self.settings.voice_model else None)
        self._speaking = self.create_publisher(Bool, "/robot_speaking", 10)
        self.in_background(self._speak_replies)

    def close(self) -> None:
        self._superseded.set()
        super().close()

    def _on_response(self, message: Any) -> None:
        self._superseded.set()
        self._superseded = threading.Event()
        self._replies.put((message.text, self._superseded))

    def _speak_replies(self) -> None:
        while not self.finished.is_set():
            try:
                text, superseded = self._replies.get(timeout=POLL_S)
            except queue.Empty:
                continue
            self._speaking.publish(Bool(data=True))
            try:
                if not superseded.is_set():
                    self._voice.speak(text, self.settings.output_device, superseded)
                    self.health.count("replies")
            except AudioError as error:
                self.report(error)
                self.health.count("dropped")
            finally:
                self._speaking.publish(Bool(data=False))
