"""A subscription to audio that follows its publishers' reliability."""

from collections.abc import Callable
from typing import Any

from rclpy.qos import QoSProfile, ReliabilityPolicy

from intent_recognition import msg
from intent_recognition.errors import ConfigError
from intent_recognition.nodes.base import AUDIO_DEPTH, StageNode
from intent_recognition.nodes.wire import optional_type

CHECK_S = 0.5


def audio_topic(audio_type: str) -> tuple[Any, str]:
    """The message class and topic. For audio_common, they depend on which of its two flavours is installed."""
    if audio_type == "chunk":
        return msg.AudioChunk, "audio"
    for name, topic in (("AudioStamped", "audio"), ("AudioData", "audio/audio")):
        if kind := optional_type(f"audio_common_msgs/msg/{name}"):
            return kind, topic
    raise ConfigError("parameter `audio_type`", "audio_common_msgs is not installed", "Install it, or use `chunk`.")


class AudioInput:
    """A reliable subscriber loses nothing, but can't hear a best-effort publisher; so it changes when one appears."""

    def __init__(self, node: StageNode, kind: Any, topic: str, handle: Callable[[Any], object]) -> None:
        self._node, self._kind, self._topic, self._handle = node, kind, topic, handle
        self._subscribe(ReliabilityPolicy.RELIABLE)
        node.every(CHECK_S, self._follow_publishers)

    def _subscribe(self, reliability: ReliabilityPolicy) -> None:
        self._reliability = reliability
        qos = QoSProfile(depth=AUDIO_DEPTH, reliability=reliability)
        self._subscription = self._node.listen(self._kind, self._topic, self._handle, qos)

    def _follow_publishers(self) -> None:
        publishers = self._node.get_publishers_info_by_topic(self._node.resolve_topic_name(self._topic))
        offered = {publisher.qos_profile.reliability for publisher in publishers}
        wanted = (
            ReliabilityPolicy.BEST_EFFORT if ReliabilityPolicy.BEST_EFFORT in offered else ReliabilityPolicy.RELIABLE
        )
        if publishers and wanted != self._reliability:
            self._node.destroy_subscription(self._subscription)
            self._subscribe(wanted)
