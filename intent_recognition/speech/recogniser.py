"""The protocol that every speech backend follows, and how one is chosen."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from intent_recognition.errors import ConfigError, needs_extra
from intent_recognition.events import Hypothesis


class Recogniser(Protocol):
    """Transcribes one piece of speech at a time, from 16 kHz mono samples between -1 and 1."""

    def accept(self, samples: np.ndarray) -> str:
        """Add to the piece. A streaming backend returns its words so far; any other returns ""."""

    def anticipate(self) -> None:
        """The piece may be complete: do now what would make `finish` slow. It never changes the result."""

    def finish(self) -> list[Hypothesis]:
        """End the piece. Hypotheses come best first; with no words there are none."""


def load_recogniser(
    backend: str, folder: Path | None = None, alternatives: int = 1, phrases: Sequence[str] = ()
) -> Recogniser:
    """Only Vosk gives `alternatives`, and can be limited to `phrases`."""
    if backend == "moonshine":
        from intent_recognition.speech.moonshine import Moonshine

        return Moonshine(folder)
    if backend == "vosk":
        with needs_extra("vosk"):
            from intent_recognition.speech.vosk import Vosk

        return Vosk(folder, alternatives, phrases)
    raise ConfigError(f"speech backend `{backend}`", "is unknown", "Choose moonshine or vosk.")
