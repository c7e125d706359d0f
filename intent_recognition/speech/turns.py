"""Turn-taking, from a voice detector's verdict on each frame.

A burst is unbroken speech. A turn is one or more bursts with only short pauses between them.
"""

import enum
from collections import deque

import numpy as np

from intent_recognition.speech.audio import FRAME_NS

START_PROBABILITY = 0.5
CONTINUE_PROBABILITY = 0.3
ONSET_FRAMES = 3  # A click or a clatter is shorter.
LEAD_FRAMES = 12  # The detector is late on soft first sounds.
TAIL_FRAMES = 8


class Edge(enum.Enum):
    NONE = enum.auto()
    TURN_BEGAN = enum.auto()
    BURST_ENDED = enum.auto()


class TurnDetector:
    """Passes on the frames of each burst, with a little before and after. The caller ends the turn."""

    def __init__(self) -> None:
        self.in_turn = False
        self.in_burst = False
        self.voiced = False
        self._quiet_frames = 0
        self._onset_frames = 0
        self._lead: deque[np.ndarray] = deque(maxlen=LEAD_FRAMES + ONSET_FRAMES)

    @property
    def pause_ns(self) -> int:
        """How long the speaker has been quiet. It is 0 while a sound may be the start of more."""
        return 0 if self._onset_frames else self._quiet_frames * FRAME_NS

    def step(self, frame: np.ndarray, probability: float) -> tuple[Edge, list[np.ndarray]]:
        """What changed, and the frames that now belong to the turn."""
        if self.in_burst:
            self.voiced = probability >= CONTINUE_PROBABILITY
            self._quiet_frames = 0 if self.voiced else self._quiet_frames + 1
            self.in_burst = self._quiet_frames < TAIL_FRAMES
            return Edge.NONE if self.in_burst else Edge.BURST_ENDED, [frame]

        self._lead.append(frame)
        self._quiet_frames += 1
        needed = CONTINUE_PROBABILITY if self._onset_frames else START_PROBABILITY
        self._onset_frames = self._onset_frames + 1 if probability >= needed else 0
        if self._onset_frames < ONSET_FRAMES:
            return Edge.NONE, []
        edge = Edge.NONE if self.in_turn else Edge.TURN_BEGAN
        frames = list(self._lead)
        self._lead.clear()
        self.in_turn = self.in_burst = self.voiced = True
        self._quiet_frames = self._onset_frames = 0
        return edge, frames

    def end_turn(self) -> None:
        self.in_turn = self.in_burst = self.voiced = False
