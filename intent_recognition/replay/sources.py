"""Which of a bag's topics to hear, so that no turn is handled twice."""

import posixpath
from collections.abc import Sequence

import msgspec

from intent_recognition.replay import definitions as types
from intent_recognition.replay.metadata import Topic
from intent_recognition.replay.reading import Bag

AUDIO_TYPES = (types.AUDIO_CHUNK, types.AUDIO_STAMPED, types.AUDIO_DATA_STAMPED, types.AUDIO_DATA)
# Each of these is made from the one before, so the earliest that a bag has is its source.
_SPOKEN_TYPES = (AUDIO_TYPES, (types.TRANSCRIPT,), (types.LIVE_SPEECH,))
_TURN_TYPES = (*AUDIO_TYPES, types.TRANSCRIPT, types.LIVE_SPEECH, types.STRING)
_WANTED = "audio, Transcript, hri_msgs/LiveSpeech or std_msgs/String"


class Sources(msgspec.Struct, frozen=True):
    """`turns` starts with the main source. The topics after `session` matter only to audio."""

    turns: tuple[Topic, ...]
    session: Topic | None = None
    response: Topic | None = None
    audio_info: Topic | None = None
    robot_speaking: Topic | None = None
    robot_text: Topic | None = None

    @property
    def has_audio(self) -> bool:
        return self.turns[0].type in AUDIO_TYPES

    @property
    def names(self) -> str:
        return " and ".join(topic.name for topic in self.turns)


def choose_sources(bag: Bag, named: Sequence[str] = ()) -> Sources:
    """With `named`, those topics alone give turns."""
    topics = sorted(+bag.counts)
    turns = _named(bag, topics, named) if named else [_main_source(bag, topics)]
    source = turns[0]

    def beside(anchor: Topic, name: str, type_name: str) -> Topic | None:
        """The topic of this name in the anchor's namespace, or else in the nearest one around that."""
        found = [topic for topic in topics if topic.type == type_name and _base_name(topic) == name]
        around = [topic for topic in found if _namespace(anchor).startswith(_namespace(topic))]
        return max(around, key=lambda topic: len(_namespace(topic)), default=None)

    # The session topic marks where the nodes ran, even if the source came from outside their namespace.
    sessions = [topic for topic in topics if topic.type == types.SESSION]
    session = beside(source, "session", types.SESSION) or (sessions[0] if len(sessions) == 1 else None)
    if sessions and not session:
        raise bag.error(f"has several session topics, none beside {source.name}", "Choose a source with --topic.")
    home = session or source
    text = beside(home, "text", types.STRING)
    if text and not named and source.type != types.STRING:
        turns.append(text)
    sources = Sources(tuple(turns), session, beside(home, "response", types.RESPONSE))
    if not sources.has_audio:
        return sources
    is_bare = source.type in (types.AUDIO_DATA, types.AUDIO_DATA_STAMPED)
    descriptions = [topic for topic in topics if topic.type == types.AUDIO_INFO and is_bare]
    return msgspec.structs.replace(
        sources,
        audio_info=descriptions[0] if len(descriptions) == 1 else beside(source, "audio_info", types.AUDIO_INFO),
        robot_speaking=beside(home, "robot_speaking", types.BOOL),
        robot_text=beside(home, "robot_text", types.STRING),
    )


def _main_source(bag: Bag, topics: Sequence[Topic]) -> Topic:
    # ros-drivers' audio_capture sends every chunk twice, with and without a stamp.
    stamped = {topic.name for topic in topics if topic.type == types.AUDIO_DATA_STAMPED}
    topics = [topic for topic in topics if f"{topic.name}_stamped" not in stamped]
    strings = [topic for topic in topics if topic.type == types.STRING and _base_name(topic) != "robot_text"]
    ranks = [[topic for topic in topics if topic.type in kinds] for kinds in _SPOKEN_TYPES]
    ranks += [[topic for topic in strings if _base_name(topic) == "text"], strings]
    candidates = next(filter(None, ranks), None)
    if not candidates:
        raise bag.error("has nothing that a person said", f"Give a bag with {_WANTED} messages.")
    if len(candidates) > 1:
        raise bag.error(f"has {len(candidates)} topics that could be the person", "Choose one with --topic.")
    return candidates[0]


def _named(bag: Bag, topics: Sequence[Topic], names: Sequence[str]) -> list[Topic]:
    chosen = []
    for name in dict.fromkeys(name.lstrip("/") for name in names):
        found = [topic for topic in topics if topic.name.lstrip("/") == name and topic.type in _TURN_TYPES]
        if not found:
            raise bag.error(f"has no {_WANTED} message on /{name}", "Give --topic the full name of one that has.")
        chosen += found
    spoken = [topic for topic in chosen if topic.type != types.STRING]
    if len(spoken) > 1 and {topic.type for topic in spoken} != {types.LIVE_SPEECH}:  # That has a topic for each voice.
        raise bag.error(f"{spoken[0].name} and {spoken[1].name} may hold the same turns", "Give only one of them.")
    return sorted(chosen, key=lambda topic: topic.type == types.STRING)


def _base_name(topic: Topic) -> str:
    return posixpath.basename(topic.name)


def _namespace(topic: Topic) -> str:
    return f"/{topic.name.lstrip('/')}".removesuffix(_base_name(topic))
