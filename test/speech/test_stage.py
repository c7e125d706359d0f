import io
import json
import tracemalloc

import numpy as np
import pytest
import soundfile
import soxr
from hypothesis import given, settings
from hypothesis import strategies as st

from intent_recognition.datasets.words import words
from intent_recognition.errors import AudioError
from intent_recognition.events import NS_PER_S, AudioChunk, Transcript
from intent_recognition.pcm import to_pcm
from intent_recognition.speech.audio import Framer, read_audio_file
from intent_recognition.speech.echo import is_echo, without_echo
from intent_recognition.speech.mp3 import Mp3Guard
from intent_recognition.speech.stage import SpeechStage
from intent_recognition.speech.turns import TurnDetector

ROBOT = "Hello. Character strengths are the good qualities that come naturally to you. Does that fit you?"


def quiet(seconds):
    return np.zeros(round(seconds * 16_000), np.float32)


def hear(stage, *parts, rate=16_000, channels=1, chunk_bytes=2048, end=True):
    data = to_pcm(np.concatenate(parts))
    chunks = [AudioChunk(0, rate, channels, data[at : at + chunk_bytes]) for at in range(0, len(data), chunk_bytes)]
    chunks.append(AudioChunk(0, rate, channels, b"", end))
    return [event for chunk in chunks for event in stage.feed(chunk) if isinstance(event, Transcript)]


@pytest.fixture
def stage(moonshine):
    return SpeechStage(moonshine)


@pytest.mark.parametrize("after_s", [0, 10])
def test_one_turn_wherever_the_audio_ends(stage, clip, after_s):
    (turn,) = hear(stage, clip("perseverance"), quiet(after_s))
    assert words(turn.text)[:3] == ["i", "failed", "my"] and words(turn.text)[-1] == "passed"


@pytest.mark.parametrize(("pause_s", "turns"), [(1.0, 1), (2.0, 2)])
def test_only_a_long_pause_ends_a_turn(stage, clip, pause_s, turns):
    assert len(hear(stage, clip("stop"), quiet(pause_s), clip("stop"))) == turns


def test_stereo_at_44_khz_in_odd_chunks_gives_the_same_text(stage, clip):
    speech = np.concatenate([quiet(0.5), clip("disclosure"), quiet(0.5)])
    stereo = np.repeat(soxr.resample(speech, 16_000, 44_100), 2)
    (converted,) = hear(stage, stereo, rate=44_100, channels=2, chunk_bytes=1001)
    assert words(converted.text) == words(hear(stage, speech)[0].text)


def test_a_long_answer_is_whole_and_the_same_live(moonshine, clip):
    parts = [clip("perseverance"), quiet(0.6)] * 3
    (turn,) = hear(SpeechStage(moonshine), *parts)
    assert words(turn.text).count("driving") == 3
    assert hear(SpeechStage(moonshine, live=True), *parts) == [turn]


def test_silence_is_no_turn_and_uses_no_more_memory(stage):
    assert hear(stage, quiet(1), end=False) == []
    tracemalloc.start()
    second = AudioChunk(0, 16_000, 1, bytes(32_000))
    assert not any(isinstance(event, Transcript) for _ in range(60) for event in stage.feed(second))
    kept_bytes, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept_bytes < 300_000


def test_kitchen_noise_is_no_turn(stage, shared_data):
    chunks = read_audio_file(shared_data / "speech/noise/kitchen.flac")
    assert not any(isinstance(event, Transcript) for chunk in chunks for event in stage.feed(chunk))


def test_a_gap_in_the_stream_ends_the_turn(stage, clip):
    list(stage.feed(AudioChunk(0, 16_000, 1, to_pcm(clip("stop")))))
    events = stage.feed(AudioChunk(60 * NS_PER_S, 16_000, 1, bytes(2048)))
    assert ["stop" in event.text for event in events if isinstance(event, Transcript)] == [True]


def test_the_robots_own_voice_is_not_a_turn_and_the_answer_after_it_is(stage, clip):
    stage.robot_says(ROBOT)
    stage.robot_speaking(True)
    assert hear(stage, clip("robot"), end=False) == []
    stage.robot_speaking(False)
    (turn,) = hear(stage, quiet(0.7), clip("perseverance"))
    assert words(turn.text)[:2] == ["i", "failed"] and not turn.over_robot


def test_a_stop_over_the_robot_is_heard_while_it_still_speaks(stage, clip):
    stage.robot_says(ROBOT)
    stage.robot_speaking(True)
    (turn,) = hear(stage, 0.3 * clip("robot"), clip("stop"), quiet(0.8), end=False)
    assert words(turn.text) == ["please", "stop", "talking"] and turn.over_robot


def test_a_voice_that_does_not_announce_itself_is_known_by_its_text(stage, clip):
    stage.robot_says(ROBOT)
    assert hear(stage, clip("robot")) == []


@pytest.mark.parametrize(
    ("heard", "left"),
    [
        ("character strings are the good quality that come naturally to you", ""),
        ("Hello.", ""),
        ("Does that fit you?", ""),
        ("strengths are the good stop qualities that come", "stop"),
        ("strengths are the good I want to die", "I want to die"),
        ("stop", "stop"),
        ("I have to say to you that he hits me", "I have to say to you that he hits me"),
    ],
)
def test_echo_is_removed_and_the_persons_words_stay(heard, left):
    assert without_echo(heard, ROBOT) == left


def test_an_answer_that_borrows_the_robots_words_is_no_echo():
    assert not is_echo("the good qualities that I have are patience and grit", ROBOT)


def test_mp3_on_a_pcm_topic_names_the_remedy(stage, clip):
    encoded = io.BytesIO()
    soundfile.write(encoded, clip("perseverance"), 16_000, format="MP3")
    data = encoded.getvalue()[777:]
    with pytest.raises(AudioError, match="format:=wave"):
        for start in range(0, len(data), 300):
            list(stage.feed(AudioChunk(0, 16_000, 1, data[start : start + 300])))


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(0, 2**32 - 1), st.sampled_from([0.0005, 0.02, 0.5]))
def test_noise_is_never_taken_for_mp3(seed, level):
    assert Mp3Guard().check(to_pcm(np.random.default_rng(seed).normal(0, level, 8000))) is None


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=6000), st.integers(1, 3), st.integers(1, 2000))
def test_frames_do_not_depend_on_how_bytes_are_chunked(data, channels, size):
    framer = Framer(16_000, channels)
    pieces = [framer.frames(data[start : start + size]) for start in range(0, len(data), size)]
    joined = np.concatenate([*pieces, framer.frames(b"", last=True)])
    assert np.array_equal(joined, Framer(16_000, channels).frames(data, last=True))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([0.0, 0.4, 0.9]), max_size=200))
def test_the_detector_passes_frames_once_in_order_and_misses_no_speech(probabilities):
    detector = TurnDetector()
    passed = [frame for index, value in enumerate(probabilities) for frame in detector.step(index, value)[1]]
    assert passed == sorted(set(passed))
    assert all(index in passed for index in range(len(probabilities)) if probabilities[index : index + 3] == [0.9] * 3)


def test_transcribe_prints_turns_from_a_float_file_and_refuses_other_files(cli, clip, tmp_path):
    soundfile.write(tmp_path / "a.wav", np.concatenate([quiet(1), clip("stop")]), 16_000, subtype="FLOAT")
    record = json.loads(cli("transcribe", tmp_path / "a.wav", "--json").stdout)
    assert words(record["text"]) == ["please", "stop", "talking"] and 0.9 < record["start_s"] < record["end_s"] < 3
    for name, content in (("empty.wav", b""), ("text.wav", b"hello")):
        (tmp_path / name).write_bytes(content)
        done = cli("transcribe", tmp_path / name)
        assert done.returncode == 2 and name in done.stderr and len(done.stderr.splitlines()) == 1
