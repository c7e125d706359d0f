"""Each of these runs where that message package is installed."""

import json
import time

import numpy as np
import pytest

pytest.importorskip("intent_recognition.msg", reason="the ROS package is not built; `make test` builds it")

from rclpy.qos import QoSProfile, ReliabilityPolicy

from intent_recognition import msg
from intent_recognition.messages import LIVE_SPEECH_TOPIC
from intent_recognition.nodes.wire import encode, optional_type
from intent_recognition.speech.audio import read_audio_file


def installed(name):
    return optional_type(name) or pytest.skip(f"{name} is not installed")


@pytest.fixture
def samples(repo):
    """The recording at 32 kHz, which is not the rate that is assumed without a description."""
    data = b"".join(chunk.data for chunk in read_audio_file(repo / "test/data/perseverance.flac"))
    return np.array_split(np.frombuffer(data, "<i2").repeat(2), 50)


def test_ros_drivers_audio_that_is_described_late_is_heard_at_its_own_rate(graph, samples):
    installed("audio_common_msgs/msg/AudioDataStamped")
    from audio_common_msgs.msg import AudioData, AudioInfo

    transcripts = graph.collect(msg.Transcript, "transcript")
    graph.start("speech", audio_type="audio_common")
    graph.ready("transcript")
    audio, info = graph.publisher(AudioData, "audio/audio"), graph.publisher(AudioInfo, "audio/audio_info")
    for part in samples:
        audio.publish(AudioData(data=part.tobytes()))
    time.sleep(0.5)
    info.publish(AudioInfo(channels=1, sample_rate=32_000, sample_format="S16LE", coding_format="wave"))
    graph.wait(lambda: transcripts)
    assert "driving test" in transcripts[0].text

    info.publish(AudioInfo(channels=1, sample_rate=16_000, sample_format="S16LE", coding_format="mp3"))
    graph.wait(lambda: audio.publish(AudioData(data=bytes(64))) or "format:=wave" in graph.output("speech"))


def test_mgonzs13_audio_is_heard(graph, samples):
    kind = installed("audio_common_msgs/msg/AudioStamped")
    transcripts = graph.collect(msg.Transcript, "transcript")
    graph.start("speech", audio_type="audio_common")
    graph.ready("transcript")
    audio = graph.publisher(kind, "audio", QoSProfile(depth=100, reliability=ReliabilityPolicy.BEST_EFFORT))
    for part in samples:
        message = kind()
        message.audio.info.format, message.audio.info.channels, message.audio.info.rate = 1, 1, 32_000
        message.audio.audio_data.float32_data = (part / 2**15).tolist()
        audio.publish(message)
    graph.wait(lambda: transcripts)
    assert "driving test" in transcripts[0].text


def test_ros4hri_goes_in_and_out_and_no_turn_counts_twice(graph, repo):
    live_speech = installed("hri_msgs/msg/LiveSpeech")
    intents = graph.collect(installed("hri_actions_msgs/msg/Intent"), "/intents")
    spoken = graph.collect(live_speech, LIVE_SPEECH_TOPIC)
    graph.start("speech")
    graph.start("intent")
    graph.ready("transcript", "intent_result")
    audio = graph.publisher(msg.AudioChunk, "audio")
    for chunk in read_audio_file(repo / "test/data/perseverance.flac"):
        audio.publish(encode.audio(chunk))
    graph.wait(lambda: intents and spoken)
    assert "driving test" in spoken[-1].final

    recogniser = graph.publisher(live_speech, LIVE_SPEECH_TOPIC)
    recogniser.publish(live_speech(incremental="what time"))
    recogniser.publish(live_speech(incremental="what time is it", final="what time is it"))
    graph.wait(lambda: len(intents) >= 2)
    assert [intent.intent for intent in intents] == ["perseverance", "__raw_user_input__"]
    assert json.loads(intents[1].data) == {"input": "what time is it"}
    assert (intents[1].modality, intents[1].source) == (intents[1].MODALITY_SPEECH, intents[1].UNKNOWN_AGENT)
