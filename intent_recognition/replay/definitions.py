"""The message types that bags are read and written with.

A bag's own definitions are never used: Humble's bags have none, and rosbags would run code made from them.
"""

import functools
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
from rosbags.serde import SerdeError
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore

from intent_recognition.messages import AUDIO_INFO, LIVE_SPEECH, Encoder, Message
from intent_recognition.resources import MESSAGE_DEFINITIONS, PACKAGE

STRING, BOOL = "std_msgs/msg/String", "std_msgs/msg/Bool"
AUDIO_CHUNK, TRANSCRIPT = f"{PACKAGE}/msg/AudioChunk", f"{PACKAGE}/msg/Transcript"
SESSION, RESPONSE = f"{PACKAGE}/msg/SessionEvent", f"{PACKAGE}/msg/CoachResponse"
AUDIO_DATA, AUDIO_DATA_STAMPED = "audio_common_msgs/msg/AudioData", "audio_common_msgs/msg/AudioDataStamped"
AUDIO_STAMPED = "audio_common_msgs/msg/AudioStamped"

# Two packages are called audio_common_msgs.
ROS_DRIVERS = {
    AUDIO_DATA: "uint8[] data",
    AUDIO_DATA_STAMPED: "std_msgs/Header header\nAudioData audio",
    AUDIO_INFO: "uint8 channels\nuint32 sample_rate\nstring sample_format\nuint32 bitrate\nstring coding_format",
}
MGONZS13 = {
    AUDIO_STAMPED: "std_msgs/Header header\nAudio audio",
    "audio_common_msgs/msg/Audio": "AudioData audio_data\nAudioInfo info",
    AUDIO_DATA: "float32[] float32_data\nint32[] int32_data\nint16[] int16_data\nint8[] int8_data\nuint8[] uint8_data",
    AUDIO_INFO: "int32 format\nint32 channels\nint32 rate\nint32 chunk",
}
# Releases of hri_msgs differ in what follows the confidence.
_LIVE_SPEECH_START = "std_msgs/Header header\nstring incremental\nstring final\nfloat64 confidence\n"
LIVE_SPEECH_RELEASES = [
    {LIVE_SPEECH: _LIVE_SPEECH_START + end} for end in ("string locale", "string language\nstring locale", "")
]


def typestore(definitions: Mapping[str, str]) -> Typestore:
    """ROS's standard types, and these."""
    store = get_typestore(Stores.ROS2_HUMBLE)
    for name, text in definitions.items():
        store.register(get_types_from_msg(text, name))
    return store


def read_definitions(package: str, files: Iterable[Path]) -> dict[str, str]:
    return {f"{package}/msg/{file.stem}": file.read_text(encoding="utf-8") for file in files}


def own_definitions() -> dict[str, str]:
    return read_definitions(PACKAGE, MESSAGE_DEFINITIONS.glob("*.msg"))


@functools.cache
def own_types() -> Typestore:
    return typestore(own_definitions())


encode = Encoder(lambda name: own_types().types[name], lambda data: np.frombuffer(data, np.uint8))


@functools.cache
def _layouts(type_name: str) -> list[Typestore]:
    foreign = [MGONZS13] if type_name == AUDIO_STAMPED else [ROS_DRIVERS, *LIVE_SPEECH_RELEASES]
    return [typestore(definitions) for definitions in foreign if type_name in definitions] or [own_types()]


def decode(data: bytes, type_name: str) -> Message | None:
    """None if the bytes fit no known layout of the type."""
    for store in _layouts(type_name):
        try:
            return store.deserialize_cdr(data, type_name)
        except SerdeError:
            continue
    return None
