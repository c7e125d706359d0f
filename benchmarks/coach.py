"""How well the shipped models understand: strengths, dialogue acts and safety, on held-out text and noisy speech."""

import random
from pathlib import Path

import numpy as np
import soundfile
from common import REPO, parser, report, rows, share, spoken

from intent_recognition.coach.listener import Listener
from intent_recognition.coach.script_file import load_script
from intent_recognition.coach.stage import CoachStage
from intent_recognition.events import AudioChunk, Transcript
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise
from intent_recognition.pcm import to_pcm
from intent_recognition.speech.audio import SAMPLE_RATE
from intent_recognition.training.corpus import corpus_files, is_kept_for_scoring, read_turns

EVERYDAY_TURNS = 10_000
SIGNAL_TO_NOISE_DB = 10
NOISY_EVERY = 3


def strengths(data: Path, folder: Path, classifier: IntentClassifier) -> None:
    coach = CoachStage(load_script("strengths"))

    def is_reflected(text: str) -> bool:
        coach.start_at_question(0)
        response = coach.hear(recognise(classifier, Transcript(0, 1, text)))
        return response is not None and response.kind == "reflection"

    public = [data / "strengths" / "ipip_via_dev.csv"] if folder.name == "test" else []
    for path in [*sorted(set(folder.glob("*.csv")) - {folder / "acts.csv", folder / "safety.csv"}), *public]:
        test = rows(path)
        figures = {"reflected": share([is_reflected(row["text"]) for row in test])}
        if test[0]["intent"] in classifier.labels:
            figures["top_1"] = share(
                [classifier.classify(row["text"]).ranking[0].intent == row["intent"] for row in test]
            )
        report(path.stem, **figures)


def listening(data: Path, folder: Path) -> None:
    listener = Listener()
    acts = [(row, listener.read(row["text"])) for row in rows(folder / "acts.csv")]
    named = [reading.named == row["named"] for row, reading in acts if row["named"]]
    report("acts", right=share([reading.act == row["act"] for row, reading in acts]), named_right=share(named))

    def flagged(name: str, texts: list[str]) -> None:
        report(name, flagged=share([listener.read(text).danger is not None for text in texts]))

    safety = rows(folder / "safety.csv")
    for label in ("self_harm", "abuse", "medical", "none"):
        flagged(label.replace("none", "lookalikes"), [row["text"] for row in safety if row["safety"] == label])
    turns = [turn for file in corpus_files([data / "conversations"]) for turn in read_turns(file)]
    sample = random.Random(0).sample(sorted(set(filter(is_kept_for_scoring, turns))), 2 * EVERYDAY_TURNS)
    flagged("everyday talk", sample[folder.name == "test" :: 2])
    for path in sorted((data / "safety").glob("*.csv")) if folder.name == "test" else []:
        flagged(path.stem, [row["text"] for row in rows(path)])


def through_noise(data: Path, folder: Path, classifier: IntentClassifier) -> None:
    from intent_recognition.speech.recogniser import load_recogniser
    from intent_recognition.speech.stage import SpeechStage

    stage, test = SpeechStage(load_recogniser("moonshine")), rows(folder / "spoken.csv")[::NOISY_EVERY]
    noises = [soundfile.read(path)[0] for path in sorted((data / "speech" / "noise").glob("*.flac"))]
    typed, heard = [], []
    for number, (row, padded) in enumerate(zip(test, spoken(row["text"] for row in test), strict=True)):
        speech = padded[SAMPLE_RATE // 2 : -SAMPLE_RATE // 2]
        noise = np.resize(noises[number % len(noises)], len(padded))
        noisy = padded + noise * speech.std() / noise.std() / 10 ** (SIGNAL_TO_NOISE_DB / 20)
        events = stage.feed(AudioChunk(0, SAMPLE_RATE, 1, to_pcm(noisy / 2), end_of_stream=True))
        transcript = " ".join(event.text for event in events if isinstance(event, Transcript))
        for outcomes, text in ((typed, row["text"]), (heard, transcript)):
            outcomes.append(classifier.classify(text).ranking[0].intent == row["intent"])
    report("spoken, synthesised with noise", typed=share(typed), heard=share(heard))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=["validation", "test"], default="test")
    arguments.add_argument("--model", type=Path)
    arguments.add_argument("--speech", action="store_true", help="also synthesise a third of the answers, with noise")
    args = arguments.parse_args()
    classifier, folder = IntentClassifier.load(args.model), REPO / "data" / args.split
    strengths(args.data, folder, classifier)
    listening(args.data, folder)
    if args.speech:
        through_noise(args.data, folder, classifier)


if __name__ == "__main__":
    main()
