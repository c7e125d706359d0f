"""The real PortAudio and ALSA, with devices that ALSA makes from files."""

import ctypes.util

import numpy as np
import pytest

pytest.importorskip("intent_recognition.msg", reason="the ROS package is not built; `make test` builds it")
if not ctypes.util.find_library("portaudio"):
    pytest.skip("PortAudio is not installed", allow_module_level=True)

from std_msgs.msg import Bool

from intent_recognition import msg


@pytest.fixture
def config(tmp_path, monkeypatch):
    """The user's ALSA file, as the nodes see it."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    (tmp_path / "alsa").mkdir()
    return tmp_path / "alsa" / "asoundrc"


def test_a_microphone_that_is_plugged_in_later_is_picked_up(graph, config):
    chunks = graph.collect(msg.AudioChunk, "audio")
    graph.start("microphone", audio_device="headset")
    graph.wait(lambda: "can't be opened" in graph.output("microphone"))
    config.write_text("pcm.headset { type null }")
    graph.wait(lambda: chunks)
    assert (chunks[0].sample_rate, chunks[0].channels) == (16_000, 1) and len(chunks[0].data) > 0


def test_the_voice_speaks_a_reply_and_says_when(graph, config, tmp_path):
    played = tmp_path / "played.raw"
    config.write_text(f'pcm.speaker {{ type file; slave.pcm {{ type null }}; file "{played}"; format raw }}')
    speaking = graph.collect(Bool, "/robot_speaking")
    graph.start("voice", output_device="speaker")
    graph.ready("/robot_speaking")
    graph.publisher(msg.CoachResponse, "response").publish(msg.CoachResponse(text="Hello there, how are you?"))
    graph.wait(lambda: len(speaking) == 2)
    assert [message.data for message in speaking] == [True, False]
    samples = np.fromfile(played, np.float32)
    assert len(samples) > 20_000 and 0.01 < samples.std() < 0.5
