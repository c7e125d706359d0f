"""Events to ROS messages and back. It imports no ROS, so that rclpy's messages and a bag's share these functions."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np

from intent_recognition.errors import AudioError
from intent_recognition.events import (
    NS_PER_S,
    AudioChunk,
    Classification,
    CoachResponse,
    Entity,
    Hypothesis,
    IntentResult,
    ScoredIntent,
    SessionEvent,
    SpeechActivity,
    Transcript,
    next_turn_id,
)
from intent_recognition.pcm import to_pcm
from intent_recognition.resources import PACKAGE

AUDIO_INFO, AUDIO_INFO_TOPIC = "audio_common_msgs/msg/AudioInfo", "audio/audio_info"
SPEAKER = "anonymous_speaker"
LIVE_SPEECH, LIVE_SPEECH_TOPIC = "hri_msgs/msg/LiveSpeech", f"/humans/voices/{SPEAKER}/speech"
Message = Any


def time_ns(time: Message) -> int:
    return max(time.sec * NS_PER_S + time.nanosec, 0)


class Encoder:
    """`types` gives the class for a name such as `std_msgs/msg/Header`. `as_bytes` makes a `uint8[]` field."""

    def __init__(self, types: Callable[[str], Any], as_bytes: Callable[[bytes], Any]) -> None:
        self._types = types
        self._as_bytes = as_bytes

    def time(self, stamp_ns: int) -> Message:
        return self._types("builtin_interfaces/msg/Time")(sec=stamp_ns // NS_PER_S, nanosec=stamp_ns % NS_PER_S)

    def header(self, stamp_ns: int, frame_id: str = "") -> Message:
        return self._types("std_msgs/msg/Header")(stamp=self.time(stamp_ns), frame_id=frame_id)

    def _plain(self, name: str, event: Any, *fields: str, **others: Any) -> Message:
        """The message `name`, with `fields` copied from the event. With no `fields`, all are."""
        copied = {field: getattr(event, field) for field in fields or event.__struct_fields__}
        return self._types(f"{PACKAGE}/msg/{name}")(**copied, **others)

    def _stamped(self, name: str, event: Any, *fields: str, **others: Any) -> Message:
        return self._plain(name, event, *fields, header=self.header(event.stamp_ns), **others)

    def audio(self, chunk: AudioChunk) -> Message:
        data = self._as_bytes(chunk.data)
        return self._stamped("AudioChunk", chunk, "sample_rate", "channels", "end_of_stream", data=data)

    def transcript(self, turn: Transcript) -> Message:
        return self._stamped(
            "Transcript",
            turn,
            *("turn_id", "text", "confidence", "over_robot"),
            start=self.time(turn.start_ns),
            end=self.time(turn.end_ns),
            alternatives=[self._plain("Hypothesis", hypothesis) for hypothesis in turn.alternatives],
        )

    def activity(self, activity: SpeechActivity) -> Message:
        return self._stamped("SpeechActivity", activity, *SpeechActivity.__struct_fields__[1:])

    def intent_result(self, result: IntentResult) -> Message:
        turn = result.classification
        return self._stamped(
            "IntentResult",
            result,
            *("turn_id", "model_id", "over_robot"),
            text=turn.text,
            intent=turn.intent or "",
            confidence=turn.confidence,
            accepted=turn.accepted,
            ranking=[self._plain("ScoredIntent", scored) for scored in turn.ranking],
            entities=[self._plain("Entity", entity) for entity in turn.entities],
        )

    def response(self, response: CoachResponse) -> Message:
        return self._stamped("CoachResponse", response, "turn_id", "kind", "text", intent=response.intent or "")

    def safety_event(self, response: CoachResponse) -> Message:
        return self._stamped("SafetyEvent", response, "turn_id", category=response.safety_category)

    def session(self, event: SessionEvent) -> Message:
        strengths = list(event.strengths)
        return self._stamped("SessionEvent", event, "started", "seed", "person", "plan", strengths=strengths)


def to_audio(message: Message, received_ns: int) -> AudioChunk:
    stamp_ns = time_ns(message.header.stamp) or received_ns
    return AudioChunk(stamp_ns, message.sample_rate, message.channels, bytes(message.data), message.end_of_stream)


def to_transcript(message: Message, last_turn_id: int, received_ns: int) -> Transcript:
    stamp_ns = time_ns(message.header.stamp) or received_ns
    return Transcript(
        stamp_ns,
        message.turn_id or next_turn_id(stamp_ns, last_turn_id),
        message.text,
        message.confidence,
        time_ns(message.start),
        time_ns(message.end),
        tuple(Hypothesis(option.text, option.confidence) for option in message.alternatives),
        message.over_robot,
    )


def text_to_transcript(text: str, last_turn_id: int, received_ns: int) -> Transcript:
    return Transcript(received_ns, next_turn_id(received_ns, last_turn_id), text)


def live_speech_to_transcript(message: Message, last_turn_id: int, received_ns: int) -> Transcript | None:
    """None for a partial result, and for our own speech node's copy of a turn."""
    if not message.final or message.header.frame_id == PACKAGE:
        return None
    return text_to_transcript(message.final, last_turn_id, time_ns(message.header.stamp) or received_ns)


def to_activity(message: Message) -> SpeechActivity:
    fields = (getattr(message, field) for field in SpeechActivity.__struct_fields__[1:])
    return SpeechActivity(time_ns(message.header.stamp), *fields)


def to_intent_result(message: Message) -> IntentResult:
    classification = Classification(
        message.text,
        message.intent if message.accepted else None,
        message.confidence,
        message.accepted,
        tuple(ScoredIntent(scored.intent, scored.confidence) for scored in message.ranking),
        tuple(Entity(item.type, item.text, item.start, item.end, item.value) for item in message.entities),
    )
    stamp_ns = time_ns(message.header.stamp)
    return IntentResult(stamp_ns, message.turn_id, classification, message.model_id, message.over_robot)


def to_session(message: Message) -> SessionEvent:
    stamp_ns, strengths = time_ns(message.header.stamp), tuple(message.strengths)
    return SessionEvent(stamp_ns, message.started, message.seed, message.person, strengths, message.plan)


class AudioCommon:
    """Reads both packages that are called audio_common_msgs.

    ros-drivers' sends bare bytes, and describes them every 5 s on another topic. mgonzs13's describes each message.
    """

    # PortAudio's sample formats: the field that holds the samples, its type, its zero and its full scale.
    _FORMATS: ClassVar[dict[int, tuple[str, str, int, int]]] = {
        1: ("float32_data", "f4", 0, 1),
        2: ("int32_data", "i4", 0, 2**31),
        8: ("int16_data", "i2", 0, 2**15),
        16: ("int8_data", "i1", 0, 2**7),
        32: ("uint8_data", "u1", 128, 2**7),
    }

    def __init__(self) -> None:
        self._info: Message = None

    def describe(self, info: Message) -> None:
        """Take ros-drivers' AudioInfo. Until then, its defaults hold: 16 kHz mono."""
        self._info = info

    def to_audio(self, message: Message, received_ns: int) -> AudioChunk:
        """`message` is an AudioData or AudioDataStamped, or mgonzs13's AudioStamped."""
        stamp_ns = (time_ns(message.header.stamp) if hasattr(message, "header") else 0) or received_ns
        audio: Message = getattr(message, "audio", message)
        if hasattr(audio, "info"):
            return AudioChunk(stamp_ns, audio.info.rate, audio.info.channels, self._pcm(audio))
        info = self._info
        if info is None:
            return AudioChunk(stamp_ns, 16_000, 1, bytes(audio.data))
        if (info.coding_format.lower(), info.sample_format.upper()) != ("wave", "S16LE"):
            cause = f"is {info.coding_format} in {info.sample_format}, not 16-bit PCM"
            raise AudioError("audio", cause, "Start audio_capture with `format:=wave` and `sample_format:=S16LE`.")
        return AudioChunk(stamp_ns, info.sample_rate, info.channels, bytes(audio.data))

    def _pcm(self, audio: Message) -> bytes:
        if audio.info.format not in self._FORMATS:
            raise AudioError("audio", f"has the unknown sample format {audio.info.format}", "Use format 8, 16-bit.")
        field, dtype, zero, scale = self._FORMATS[audio.info.format]
        return to_pcm((np.asarray(getattr(audio.audio_data, field), dtype).astype(np.float32) - zero) / scale)
