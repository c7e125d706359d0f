"""Publishes a microphone, or an audio file in its place."""

import contextlib
import time
from pathlib import Path
from typing import Any

import msgspec
from std_msgs.msg import Bool

from intent_recognition import msg
from intent_recognition.errors import AudioError
from intent_recognition.events import NS_PER_S, AudioChunk
from intent_recognition.nodes.base import AUDIO_DEPTH, StageNode
from intent_recognition.nodes.settings import MicrophoneSettings
from intent_recognition.nodes.wire import encode
from intent_recognition.speech.audio import duration_ns, read_audio_file
from intent_recognition.speech.devices import Microphone

RETRY_S = 2.0
POLL_S = 0.05
# Time for the coach to greet, and for a voice to say that it is speaking.
LEAD_IN_S = 0.8


class MicrophoneNode(StageNode):
    def __init__(self) -> None:
        super().__init__("microphone", MicrophoneSettings)
        self._robot_speaking = False

    def load(self) -> None:
        if self.settings.audio_file:
            path = Path(self.settings.audio_file).expanduser()
            for _ in read_audio_file(path):  # A damaged file is refused before any of it is heard.
                pass
            self.create_subscription(Bool, "/robot_speaking", self._on_robot_speaking, 10)
        self._audio = self.create_publisher(msg.AudioChunk, "audio", AUDIO_DEPTH)
        self.in_background((lambda: self._play(path)) if self.settings.audio_file else self._capture)

    def _on_robot_speaking(self, message: Any) -> None:
        self._robot_speaking = message.data

    def _publish(self, chunk: AudioChunk) -> None:
        self._audio.publish(encode.audio(chunk))
        self.health.count("chunks")

    def _capture(self) -> None:
        """The device is open only while the node is active. One that is missing is tried again and again."""
        while not self.finished.wait(POLL_S):
            if not self.active:
                continue
            try:
                with contextlib.closing(Microphone(self.settings.audio_device, self.now_ns)) as microphone:
                    self.get_logger().info("the microphone is on")
                    dropped = 0
                    while self.active and not self.finished.is_set():
                        self._publish(microphone.read())
                        self.health.count("dropped", microphone.dropped_chunks - dropped)
                        dropped = microphone.dropped_chunks
            except AudioError as error:
                subject, cause, remedy = error.args
                self.report(AudioError(subject, cause, f"{remedy} Meanwhile the `text` topic works."))
                self.finished.wait(RETRY_S)

    def _play(self, path: Path) -> None:
        def ready() -> bool:
            heard = self._audio.get_subscription_count() > 0
            return self.active and heard and self.have_publishers(self.settings.wait_for_topics)

        while not ready():
            if self.finished.wait(POLL_S):
                return
        self.finished.wait(LEAD_IN_S)
        # Stamps follow the samples, whatever the speed.
        stamp_ns, due_at = self.now_ns(), time.monotonic()
        for chunk in read_audio_file(path):
            waiting = True
            while waiting:
                # Like a person, the file keeps quiet while the robot speaks.
                waiting = self._robot_speaking and not chunk.end_of_stream
                data = bytes(len(chunk.data)) if waiting else chunk.data
                due_at += duration_ns(chunk) / NS_PER_S / self.settings.speed
                if self.finished.wait(max(due_at - time.monotonic(), 0)):
                    return
                if self.active:
                    self._publish(msgspec.structs.replace(chunk, stamp_ns=stamp_ns, data=data))
                stamp_ns += duration_ns(chunk)
