"""Turns audio into transcripts. Recognition runs in its own thread, so the executor only queues."""

import queue
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from std_msgs.msg import Bool, String

from intent_recognition import messages, msg
from intent_recognition.errors import AudioError
from intent_recognition.events import STALL_NS, AudioChunk, Transcript
from intent_recognition.messages import AUDIO_INFO, AUDIO_INFO_TOPIC
from intent_recognition.nodes.audio_input import AudioInput, audio_topic
from intent_recognition.nodes.base import AUDIO_DEPTH, TURN_QOS, StageNode
from intent_recognition.nodes.ros4hri import LiveSpeechOutput
from intent_recognition.nodes.settings import SpeechSettings
from intent_recognition.nodes.wire import encode, optional_type
from intent_recognition.speech.recogniser import load_recogniser
from intent_recognition.speech.stage import SpeechEvent, SpeechStage

MAX_WAITING_BYTES = 64_000_000
MAX_WAITING_INPUTS = 50_000
POLL_S = 0.25
# Behind by more than this many chunks, work done ahead of a turn's end would only add to the delay.
BACKLOG_CHUNKS = 16


class SpeechNode(StageNode):
    def __init__(self) -> None:
        super().__init__("speech", SpeechSettings)
        # One queue keeps the robot's speech in order with the audio: a text, or whether it is speaking.
        self._inputs: queue.Queue[AudioChunk | str | bool] = queue.Queue()
        self._bytes_queued = self._bytes_heard = 0
        self._audio_common = messages.AudioCommon()
        kind, topic = audio_topic(self.settings.audio_type)
        self._convert = messages.to_audio if kind is msg.AudioChunk else self._audio_common.to_audio
        AudioInput(self, kind, topic, self._on_audio)
        # ros-drivers' audio is described up to 5 s late. It waits, so that it is not heard at the wrong rate.
        self._undescribed: list[tuple[Any, int]] | None = None
        self._undescribed_bytes = 0
        if topic != "audio":
            self._undescribed = []
            self.listen(optional_type(AUDIO_INFO), AUDIO_INFO_TOPIC, self._on_audio_info)
        self.listen(Bool, "/robot_speaking", lambda message: self._put(message.data))
        self.listen(msg.CoachResponse, "response", lambda message: self._put(message.text))
        self.listen(String, "robot_text", lambda message: self._put(message.data))

    def load(self) -> None:
        settings = self.settings
        folder = Path(settings.speech_model).expanduser() if settings.speech_model else None
        self._stage = SpeechStage(
            load_recogniser(settings.speech_backend, folder, settings.alternatives), settings.pause_s
        )
        self.health.facts["model"] = settings.speech_backend
        self._live_speech = LiveSpeechOutput(self)
        self._activity = self.create_publisher(msg.SpeechActivity, "speech_activity", TURN_QOS)
        self._transcripts = self.create_publisher(msg.Transcript, "transcript", TURN_QOS)
        self.in_background(self._recognise)

    def _on_audio(self, message: Any) -> None:
        waiting = self._undescribed
        if (
            waiting is not None
            and len(waiting) < AUDIO_DEPTH
            and self._undescribed_bytes <= MAX_WAITING_BYTES
            and self.have_publishers(AUDIO_INFO_TOPIC)
        ):
            waiting.append((message, self.now_ns()))
            self._undescribed_bytes += len(message.data)
        else:
            self._release_undescribed()
            self._queue_audio(message, self.now_ns())

    def _on_audio_info(self, info: Any) -> None:
        self._audio_common.describe(info)
        self._release_undescribed()

    def _release_undescribed(self) -> None:
        waiting, self._undescribed = self._undescribed or [], None
        for message, received_ns in waiting:
            self._queue_audio(message, received_ns)

    def _queue_audio(self, message: Any, received_ns: int) -> None:
        chunk = self._convert(message, received_ns)
        self.health.count("chunks")
        self._put(chunk, len(chunk.data))

    def _put(self, item: AudioChunk | str | bool, size: int = 0) -> None:
        waiting_bytes = self._bytes_queued - self._bytes_heard if size else 0
        if self._inputs.qsize() < MAX_WAITING_INPUTS and waiting_bytes <= MAX_WAITING_BYTES:
            self._bytes_queued += size
            self._inputs.put(item)
        else:
            self.health.count("dropped")

    def _recognise(self) -> None:
        stage, heard_at_ns = self._stage, None
        while not self.finished.is_set():
            try:
                item = self._inputs.get(timeout=POLL_S)
            except queue.Empty:
                # The audio stopped in mid-turn. On the node's clock, so that a paused bag is no stall.
                if heard_at_ns is not None and self.now_ns() - heard_at_ns > STALL_NS:
                    heard_at_ns = None
                    self._publish(stage.flush())
                continue
            if isinstance(item, bool):
                stage.robot_speaking(item)
            elif isinstance(item, str):
                stage.robot_says(item)
            else:
                stage.live = self._inputs.qsize() < BACKLOG_CHUNKS
                try:
                    self._publish(stage.feed(item))
                except AudioError as error:
                    self.report(error)
                    self.health.count("dropped")
                self._bytes_heard += len(item.data)
                heard_at_ns = self.now_ns() or None  # 0 means that simulated time has not begun.

    def _publish(self, events: Iterable[SpeechEvent]) -> None:
        began_at = time.perf_counter()
        for event in events:
            if isinstance(event, Transcript):
                self._transcripts.publish(encode.transcript(event))
                self.health.handled("turns", began_at)
            else:
                self._activity.publish(encode.activity(event))
            self._live_speech.publish(event)
