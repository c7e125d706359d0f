"""Word error rate through the streaming path, and turns heard in noise."""

import time
from pathlib import Path

import jiwer
from common import parser, report, rows

from intent_recognition.datasets.words import words
from intent_recognition.events import Transcript
from intent_recognition.speech.audio import read_audio_file
from intent_recognition.speech.recogniser import load_recogniser
from intent_recognition.speech.stage import SpeechStage

# The references spell these out. No other spelling is forgiven.
SPELLED_OUT = {"mr": "mister", "mrs": "missus", "dr": "doctor", "st": "saint"}


def turns(stage: SpeechStage, path: Path) -> list[str]:
    return [
        event.text for chunk in read_audio_file(path) for event in stage.feed(chunk) if isinstance(event, Transcript)
    ]


def plain(text: str) -> str:
    return " ".join(SPELLED_OUT.get(word, word) for word in words(text))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--backend", default="moonshine")
    arguments.add_argument("--speech-model", type=Path)
    args = arguments.parse_args()
    stage = SpeechStage(load_recogniser(args.backend, args.speech_model))
    for name in ("librispeech", "speechocean762", "noise"):
        folder = args.data / "speech" / name
        clips = rows(folder / "manifest.csv")
        began = time.perf_counter()
        heard = [turns(stage, folder / clip["file"]) for clip in clips]
        speed = sum(float(clip["seconds"]) for clip in clips) / (time.perf_counter() - began)
        figures = {"clips": len(clips), "turns": sum(map(len, heard)), "times_real_time": speed}
        if name != "noise":
            references = [plain(clip["transcript"]) for clip in clips]
            figures["wer_percent"] = 100 * jiwer.wer(references, [plain(" ".join(texts)) for texts in heard])
        report(name, **figures)


if __name__ == "__main__":
    main()
