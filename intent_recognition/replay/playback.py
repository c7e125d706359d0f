"""How `ros2 bag play` feeds a bag to the live nodes: its input topics alone, under the names that they listen to."""

import math
import posixpath
from pathlib import Path

import msgspec

from intent_recognition.errors import ConfigError
from intent_recognition.messages import AUDIO_INFO_TOPIC, LIVE_SPEECH_TOPIC
from intent_recognition.replay import definitions as types
from intent_recognition.replay.metadata import Topic
from intent_recognition.replay.reading import open_bag
from intent_recognition.replay.sources import choose_sources

_TURN_TOPICS = {
    types.AUDIO_CHUNK: "audio",
    types.AUDIO_STAMPED: "audio",
    types.AUDIO_DATA: "audio/audio",
    types.TRANSCRIPT: "transcript",
    types.LIVE_SPEECH: LIVE_SPEECH_TOPIC,
    types.STRING: "text",
}
_OUTPUTS = {"speech": "transcript", "intent": "intent_result", "coach": "response"}
# Time for the player's publishers to match the nodes' subscriptions, and for the last message to arrive.
MATCHING_S, LAST_MESSAGE_MS = 2, 5000


class Playback(msgspec.Struct, frozen=True):
    """`topics` maps the bag's names to the nodes'. `nodes` holds the parameters of each node that is needed.

    The nodes have loaded once all of `outputs` have publishers.
    """

    bag: Path
    topics: dict[str, str]
    nodes: dict[str, dict[str, str | int | bool]]
    outputs: list[str]
    end_ns: int
    warnings: list[str]

    def command(self, rate: str) -> list[str]:
        try:
            speed = float(rate or 1)
        except ValueError:
            speed = math.nan
        if not 0 < speed < math.inf:
            raise ConfigError(f"rate:={rate}", "is not a number above 0", "Give 1 for real time, or 2 for twice that.")
        remappings = [f"{old}:={new}" for old, new in self.topics.items() if old != new]
        return [
            *("ros2", "bag", "play", str(self.bag), "--clock", "--rate", str(speed), "--delay", str(MATCHING_S)),
            *("--wait-for-all-acked", str(LAST_MESSAGE_MS), "--disable-keyboard-controls", "--topics", *self.topics),
            *(("--remap", *remappings) if remappings else ()),
        ]


def plan_playback(path: str | Path, namespace: str = "") -> Playback:
    with open_bag(Path(path).expanduser()) as bag:
        sources = choose_sources(bag)
    turns = list(sources.turns)
    if turns[0].type == types.AUDIO_DATA_STAMPED:  # The speech node takes audio_capture's other copy.
        turns[0] = Topic(turns[0].name.removesuffix("_stamped"), types.AUDIO_DATA)
        if not bag.counts[turns[0]]:
            raise bag.error("has AudioDataStamped, but the nodes take AudioData", "Use `intent-recognition replay`.")
    inputs: list[tuple[Topic | None, str]] = [(topic, _TURN_TOPICS[topic.type]) for topic in turns]
    inputs += [(sources.session, "session"), (sources.audio_info, AUDIO_INFO_TOPIC)]
    inputs += [(sources.robot_speaking, "/robot_speaking"), (sources.robot_text, "robot_text")]
    topics = {topic.name: posixpath.join("/", namespace, name) for topic, name in inputs if topic}

    nodes: dict[str, dict[str, str | int | bool]] = {"intent": {}}
    if sources.has_audio:
        nodes["speech"] = {"audio_type": "chunk" if turns[0].type == types.AUDIO_CHUNK else "audio_common"}
    # With no person, a session of the coach's own touches no profile either.
    own_session: dict[str, str | int | bool] = {"open_session": True, "seed": 0, "person": ""}
    nodes["coach"] = {"follow_sessions": True} if sources.session else own_session
    outputs = [posixpath.join("/", namespace, _OUTPUTS[node]) for node in nodes]
    return Playback(bag.path.resolve(), topics, nodes, outputs, bag.end_ns, bag.warnings)
