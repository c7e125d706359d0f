"""Vosk: it streams, and gives partial results, word confidences and N-best lists."""

import json
import math
import statistics
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import vosk

from intent_recognition.errors import ModelError
from intent_recognition.events import Hypothesis
from intent_recognition.pcm import to_pcm
from intent_recognition.speech.audio import SAMPLE_RATE
from intent_recognition.speech.hypotheses import join_pieces

_REMEDY = "Unpack a model from https://alphacephei.com/vosk/models and give its folder as the speech model."


class Vosk:
    def __init__(self, folder: Path | None, alternatives: int = 1, phrases: Sequence[str] = ()) -> None:
        # Given a name instead of a folder, Vosk would go to the network, and exit the process if that failed.
        if folder is None or not folder.is_dir():
            raise ModelError(folder or "vosk", "no such folder" if folder else "needs a model folder", _REMEDY)
        vosk.SetLogLevel(-1)
        if not any((folder / name).is_file() for name in ("am/final.mdl", "final.mdl")):
            raise ModelError(folder, "holds no Vosk model", _REMEDY)
        grammar = [json.dumps([*phrases, "[unk]"], ensure_ascii=False)] if phrases else []
        try:
            self._recogniser = vosk.KaldiRecognizer(vosk.Model(model_path=str(folder)), SAMPLE_RATE, *grammar)
        except Exception as error:  # Vosk raises the bare class.
            raise ModelError(folder, "is damaged", _REMEDY) from error
        self._recogniser.SetWords(True)
        self._recogniser.SetMaxAlternatives(alternatives if alternatives > 1 else 0)
        # Vosk ends utterances by its own rules, which can't be set. They are joined into the piece.
        self._utterances: list[list[Hypothesis]] = []

    def accept(self, samples: np.ndarray) -> str:
        partial = ""
        if self._recogniser.AcceptWaveform(to_pcm(samples)):
            self._utterances.append(_hypotheses(self._recogniser.Result()))
        else:
            partial = json.loads(self._recogniser.PartialResult())["partial"]
        return " ".join([*(utterance[0].text for utterance in self._utterances if utterance), partial]).strip()

    def anticipate(self) -> None:
        """Streaming leaves nothing to do."""

    def finish(self) -> list[Hypothesis]:
        utterances, self._utterances = [*self._utterances, _hypotheses(self._recogniser.FinalResult())], []
        return join_pieces(utterances)


def _hypotheses(result_json: str) -> list[Hypothesis]:
    result = json.loads(result_json)
    if "alternatives" not in result:
        words = result.get("result")
        return [Hypothesis(result["text"], statistics.fmean(word["conf"] for word in words))] if words else []
    # In an N-best list, "confidence" is a log likelihood.
    options = result["alternatives"]
    if not options or not options[0]["text"].strip():
        return []
    weights = [math.exp(option["confidence"] - options[0]["confidence"]) for option in options]
    return [
        Hypothesis(option["text"].strip(), weight / sum(weights))
        for option, weight in zip(options, weights, strict=True)
    ]
