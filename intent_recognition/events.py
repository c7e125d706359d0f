"""The frozen values that pass between stages. Each has a ROS message of the same shape."""

from typing import Literal

import msgspec

OUT_OF_SCOPE = "out_of_scope"
NS_PER_S = 1_000_000_000
# The silence that ends a turn, and how long audio may stop before that ends one too.
DEFAULT_PAUSE_S, MIN_PAUSE_S, MAX_PAUSE_S = 1.35, 0.3, 10
STALL_NS = 2 * NS_PER_S
MAX_ALTERNATIVES = 20

ReplyKind = Literal["prompt", "reflection", "clarify", "encourage", "support", "closing"]


class AudioChunk(msgspec.Struct, frozen=True):
    """Interleaved 16-bit little-endian PCM. A chunk may end in the middle of a sample."""

    stamp_ns: int
    sample_rate: int
    channels: int
    data: bytes
    end_of_stream: bool = False


class Hypothesis(msgspec.Struct, frozen=True):
    text: str
    confidence: float


class Transcript(msgspec.Struct, frozen=True):
    """What was said in a turn. `stamp_ns` is when the turn was judged over."""

    stamp_ns: int
    turn_id: int
    text: str
    confidence: float = 1.0
    start_ns: int = 0
    end_ns: int = 0
    alternatives: tuple[Hypothesis, ...] = ()
    over_robot: bool = False


class SpeechActivity(msgspec.Struct, frozen=True):
    """The person began or stopped talking, or `quiet_s` more of the audio has passed with no one talking.

    While they talk, `partial` may hold the words so far.
    """

    stamp_ns: int
    speaking: bool
    partial: str = ""
    last_turn_id: int = 0
    quiet_s: float = 0.0
    end_of_stream: bool = False


class ScoredIntent(msgspec.Struct, frozen=True):
    intent: str
    confidence: float


class Entity(msgspec.Struct, frozen=True):
    """`text` is the characters from `start` up to `end`; `value` is that text with synonyms resolved."""

    type: str
    text: str
    start: int
    end: int
    value: str


class Classification(msgspec.Struct, frozen=True):
    """`intent` is None unless accepted. `ranking` is always filled, best first."""

    text: str
    intent: str | None
    confidence: float
    accepted: bool
    ranking: tuple[ScoredIntent, ...]
    entities: tuple[Entity, ...] = ()


class IntentResult(msgspec.Struct, frozen=True):
    stamp_ns: int
    turn_id: int
    classification: Classification
    model_id: str
    over_robot: bool = False


class CoachResponse(msgspec.Struct, frozen=True):
    """`turn_id` is 0 when the coach speaks first. `safety_category` is set on a new disclosure."""

    stamp_ns: int
    turn_id: int
    kind: ReplyKind
    text: str
    intent: str | None = None
    safety_category: str | None = None


class SessionEvent(msgspec.Struct, frozen=True):
    """A session started or was stopped. A start carries all that the coach needs to repeat it exactly."""

    stamp_ns: int
    started: bool
    seed: int = 0
    person: str = ""
    strengths: tuple[str, ...] = ()
    plan: str = ""


def next_turn_id(stamp_ns: int, last_turn_id: int) -> int:
    """A turn's id is its time, so ids stay apart across restarts and come out the same in a replay."""
    return max(stamp_ns, (last_turn_id + 1) % 2**64)
