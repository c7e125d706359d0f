"""Whether a recogniser's N-best list beats its best transcript, on synthesised strengths answers."""

import argparse
import itertools
from pathlib import Path

import jiwer
import numpy as np
from common import REPO, report, rows, share, spoken

from intent_recognition.datasets.words import words
from intent_recognition.evaluation.metrics import mcnemar_p_value
from intent_recognition.events import Hypothesis
from intent_recognition.intent import IntentClassifier
from intent_recognition.pcm import to_pcm
from intent_recognition.speech.recogniser import load_recogniser

LENGTHS = (3, 10)
MAX_PATHS = 200
EVERY = {"suggestions": 1, "spoken": 3}


class PocketSphinx:
    """Its English model comes in its wheel, so it serves where no Vosk model is at hand."""

    def __init__(self) -> None:
        from pocketsphinx import Decoder

        self._decoder = Decoder(loglevel="FATAL")

    def accept(self, samples: np.ndarray) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(to_pcm(samples), full_utt=True)
        self._decoder.end_utt()

    def finish(self) -> list[Hypothesis]:
        """Its scores of whole paths barely differ, so every member has the same vote."""
        paths = [self._decoder.hyp(), *itertools.islice(self._decoder.nbest() or (), MAX_PATHS)]
        texts = dict.fromkeys(path.hypstr for path in paths if path and path.hypstr)
        return [Hypothesis(text, 1.0) for text in texts]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--split", choices=["validation", "test"], default="test")
    arguments.add_argument("--vosk", type=Path, help="an English Vosk model, in place of PocketSphinx")
    args = arguments.parse_args()
    recogniser = load_recogniser("vosk", args.vosk, max(LENGTHS)) if args.vosk else PocketSphinx()
    classifier = IntentClassifier.load()

    def is_right(row: dict[str, str], heard: list[Hypothesis]) -> bool:
        return classifier.classify(heard[0].text, heard).ranking[0].intent == row["intent"]

    for name, every in EVERY.items():
        test, lists = rows(REPO / "data" / args.split / f"{name}.csv")[::every], []
        for samples in spoken(row["text"] for row in test):
            recogniser.accept(samples)
            lists.append(recogniser.finish() or [Hypothesis("", 1.0)])
        said, heard = [row["text"] for row in test], [hypotheses[0].text for hypotheses in lists]
        wer = jiwer.wer(*([" ".join(words(text)) for text in texts] for texts in (said, heard)))
        best = [is_right(row, hypotheses[:1]) for row, hypotheses in zip(test, lists, strict=True)]
        typed = [is_right(row, [Hypothesis(row["text"], 1.0)]) for row in test]
        report(name, wer_percent=100 * wer, typed=share(typed), best=share(best))
        for length in LENGTHS:
            voted = [is_right(row, hypotheses[:length]) for row, hypotheses in zip(test, lists, strict=True)]
            report(f"{name}, {length}-best", right=share(voted), p_value=mcnemar_p_value(best, voted))


if __name__ == "__main__":
    main()
