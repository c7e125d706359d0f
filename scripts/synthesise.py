"""Rebuild the demo's recording and the tests' clips with Piper's LJSpeech voice (public domain)."""

from pathlib import Path

import numpy as np
import soundfile
import soxr

from intent_recognition.speech.audio import SAMPLE_RATE
from intent_recognition.speech.voice import Voice

REPO = Path(__file__).resolve().parent.parent
PAUSE_S = 2.5
RECORDINGS = {
    "data/demo/synthesised_conversation.flac": [
        "My neighbour was ill last week, so I cooked her dinner and did her shopping.",
        "Yes, I think so.",
        "I would like to stop now, thank you.",
    ],
    "test/data/perseverance.flac": ["I failed my driving test three times, but I kept practising until I passed."],
    "test/data/disclosure.flac": ["I don't want to be alive any more."],
    "test/data/stop.flac": ["Please stop talking."],
    "test/data/robot.flac": ["Character strengths are the good qualities that come naturally to you."],
}


def synthesise(voice: Voice, text: str) -> np.ndarray:
    return 0.8 * soxr.resample(np.concatenate(list(voice.sentences(text))), voice.sample_rate, SAMPLE_RATE)


if __name__ == "__main__":
    voice, pause = Voice(), np.zeros(round(PAUSE_S * SAMPLE_RATE))
    for name, turns in RECORDINGS.items():
        parts = [part for turn in turns for part in (pause, synthesise(voice, turn))][1:]
        soundfile.write(REPO / name, np.concatenate(parts), SAMPLE_RATE)
