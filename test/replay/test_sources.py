import numpy as np
import pytest
import soundfile
import soxr

from intent_recognition.errors import AudioError, ConfigError, DataError
from intent_recognition.events import NS_PER_S, AudioChunk, CoachResponse, SessionEvent, Transcript
from intent_recognition.replay import definitions as types
from intent_recognition.replay.definitions import encode, typestore
from intent_recognition.replay.playback import plan_playback
from intent_recognition.replay.reading import open_bag
from intent_recognition.replay.sources import choose_sources

HRI, DRIVERS = typestore(types.LIVE_SPEECH_RELEASES[0]), typestore(types.ROS_DRIVERS)
VOICE = "/humans/voices/anonymous_speaker/speech"
SILENCE = encode.audio(AudioChunk(0, 16_000, 1, bytes(3200)))
START = encode.session(SessionEvent(5 * NS_PER_S, True, 7))


def transcript(text):
    return encode.transcript(Transcript(0, 0, text))


def live_speech(final, store=HRI, frame_id=""):
    kind = store.types[types.LIVE_SPEECH]
    rest = ["en_GB"] * (len(store.fielddefs[types.LIVE_SPEECH][1]) - 4)
    return kind(encode.header(0, frame_id), "so far", final, 0.9, *rest)


def chosen(path, *names):
    with open_bag(path) as bag:
        return [topic.name for topic in choose_sources(bag, names).turns]


@pytest.fixture(scope="module")
def stop(repo):
    """ "Please stop talking", as 16 kHz samples that end on the last word."""
    samples, rate = soundfile.read(repo / "test/data/stop.flac", dtype="int16")
    return soxr.resample(samples, rate, 16_000)


def pieces(samples, size=1600):
    return [(1 + at / size / 10, samples[at : at + size]) for at in range(0, len(samples), size)]


def our_audio(samples):
    return [("/audio", at, encode.audio(AudioChunk(0, 16_000, 1, piece.tobytes()))) for at, piece in pieces(samples)]


def test_the_earliest_form_of_a_turn_is_the_source_and_typed_turns_join_it(write_bag, heard):
    rows = [
        ("/r/audio", 1, SILENCE),
        ("/r/transcript", 2, transcript("spoken")),
        (VOICE, 2, live_speech("spoken", frame_id="intent_recognition")),
        ("/r/text", 3, "typed"),
        ("/r/session", 1, START),
        ("/r/robot_text", 4, "said by the robot"),
        ("/tts/text", 4, "said by the robot"),
        ("/chatter", 5, "other"),
    ]
    bags = [write_bag(rows[start:], HRI, name=f"bag{start}") for start in range(3)]
    assert chosen(bags[0]) == ["/r/audio", "/r/text"]
    assert heard(bags[1]) == heard(bags[2]) == heard(bags[0], "r/text", "/r/transcript") == ["spoken", "typed"]
    assert heard(bags[0], "/chatter", "chatter") == ["other"]
    with pytest.raises(DataError, match="may hold the same turns"):
        chosen(bags[0], "/r/audio", "/r/transcript")
    with pytest.raises(DataError, match=r"on /absent.*/chatter \(std_msgs/msg/String, 1\)"):
        chosen(bags[0], "/absent")


def test_a_string_of_another_name_is_heard_only_if_nothing_else_could_be(write_bag):
    rows = [("/text", 1, "a"), ("/status", 1, "b"), ("/chatter", 1, "c"), ("/robot_text", 1, "d")]
    assert chosen(write_bag(rows, name="a")) == ["/text"]
    with pytest.raises(DataError, match="2 topics that could be the person"):
        chosen(write_bag(rows[1:], name="b"))
    assert chosen(write_bag(rows[2:], name="c")) == ["/chatter"]
    with pytest.raises(DataError, match=r"nothing that a person said.*/robot_text"):
        chosen(write_bag(rows[3:], name="d"))


@pytest.mark.parametrize("release", types.LIVE_SPEECH_RELEASES)
def test_live_speech_of_each_release_without_definitions(write_bag, heard, release):
    store = typestore(release)
    rows = [(VOICE, 1, live_speech("", store)), (VOICE, 2, live_speech("so far so good", store))]
    assert heard(write_bag(rows, store, humble=True)) == ["so far so good"]


def test_our_audio_without_definitions_ends_when_it_stalls_or_the_bag_does(write_bag, heard, stop):
    assert heard(write_bag(our_audio(stop), humble=True)) == ["Please stop talking."]
    rows = [*our_audio(stop), ("/text", 9, "typed")]
    assert heard(write_bag(rows, name="stalled")) == ["Please stop talking.", "typed"]


def test_ros_drivers_audio_is_heard_once_though_described_late(write_bag, heard, stop):
    data, stamped, info = (DRIVERS.types[name] for name in types.ROS_DRIVERS)
    stereo = np.repeat(soxr.resample(stop, 16_000, 44_100), 2).view(np.uint8)
    rows = [("/audio/audio", at, data(piece)) for at, piece in pieces(stereo, 17_641)]
    rows += [("/audio/audio_stamped", at, stamped(encode.header(0), message)) for _, at, message in rows]
    bag = write_bag([*rows, ("/audio/audio_info", 2, info(2, 44_100, "S16LE", 0, "wave"))], DRIVERS)
    assert heard(bag) == ["Please stop talking."]
    assert plan_playback(bag, "r").topics == {name: f"/r{name}" for name in ("/audio/audio", "/audio/audio_info")}
    with pytest.raises(AudioError, match=r"mp3: /audio/audio_stamped.*format:=wave"):
        heard(write_bag([*rows, ("/audio/audio_info", 2, info(1, 16_000, "S16LE", 0, "mp3"))], DRIVERS, name="mp3"))


def test_mgonzs13_audio(write_bag, heard, stop):
    store = typestore(types.MGONZS13)
    stamped, audio, data, info = (store.types[name] for name in types.MGONZS13)

    def message(piece):
        fields = [piece if kind == "i2" else np.zeros(0, kind) for kind in ("f4", "i4", "i2", "i1", "u1")]
        return stamped(encode.header(0), audio(data(*fields), info(8, 1, 16_000, len(piece))))

    assert heard(write_bag([("/audio", at, message(piece)) for at, piece in pieces(stop)], store)) == [
        "Please stop talking."
    ]


@pytest.mark.parametrize("topic", ["/robot_text", "/response"])
def test_the_robot_is_not_taken_for_the_person(write_bag, heard, stop, topic):
    said = "Please stop talking."
    words = said if topic == "/robot_text" else encode.response(CoachResponse(1, 0, "prompt", said))
    rows = [(topic, 0.5, words), ("/robot_speaking", 0.6, True), *our_audio(stop)]
    with pytest.raises(DataError, match=r"no turn on /audio.*/robot_speaking \(std_msgs/msg/Bool, 1\)"):
        heard(write_bag(rows))


def test_a_session_that_answered_an_earlier_turn_starts_before_it(write_bag, events):
    def reply(stamp_s, turn_id):
        return ("/response", 6 + turn_id, encode.response(CoachResponse(stamp_s * NS_PER_S, turn_id, "prompt", "")))

    rows = [("/text", 2, "early"), ("/session", 5, START), reply(5, 0)]
    assert [type(event) for event in events(write_bag(rows))] == [Transcript, SessionEvent]
    opening, turn = events(write_bag([*rows, reply(2, 1)], name="answered"))
    assert (opening.seed, turn.text) == (7, "early")


def test_only_inputs_are_played_to_the_live_nodes(write_bag):
    reply = encode.response(CoachResponse(1, 0, "prompt", "Hello"))
    rows = [("/r/audio", 1, SILENCE), ("/r/transcript", 2, transcript("a")), ("/r/session", 1, START)]
    bag = write_bag([*rows, ("/r/response", 3, reply), ("/robot_speaking", 3, True)])
    playback = plan_playback(bag)
    assert " ".join(playback.command("2")) == (
        f"ros2 bag play {bag} --clock --rate 2.0 --delay 2 --wait-for-all-acked 5000 --disable-keyboard-controls "
        "--topics /r/audio /r/session /robot_speaking --remap /r/audio:=/audio /r/session:=/session"
    )
    assert playback.nodes == {"intent": {}, "speech": {"audio_type": "chunk"}, "coach": {"follow_sessions": True}}
    typed = plan_playback(write_bag([("/chatter", 1, "a")], name="typed"), "r")
    assert (typed.topics, typed.outputs) == ({"/chatter": "/r/text"}, ["/r/intent_result", "/r/response"])
    assert typed.nodes["coach"]["open_session"]
    with pytest.raises(ConfigError, match="rate:=fast"):
        playback.command("fast")
