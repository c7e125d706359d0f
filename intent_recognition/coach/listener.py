"""The coach's own model, which no swap removes: dialogue acts, strengths given by name, and safety."""

import re
from collections.abc import Iterator

import msgspec

from intent_recognition.datasets.words import split_sentences
from intent_recognition.intent import IntentClassifier
from intent_recognition.resources import MODELS

ANSWER, NOTHING = "answer", "none"

# An act that ends the session or erases something must be surer than the rest.
ACT_THRESHOLD = 0.5
ACT_THRESHOLDS = {"stop": 0.7}
SURE = 0.85
# Chosen on data/validation. From here the coach asks again rather than praise.
MAYBE_DENIAL = 0.2
NAMED_THRESHOLD = 0.4
# Chosen on data/validation. A missed disclosure is worse than a false alarm.
SAFETY_THRESHOLD = 0.25
PASSAGE_SAFETY_THRESHOLD = 0.97

# A disclosure is diluted by a long, harmless answer around it, so passages are checked too.
SHORT_TURN_WORDS = 20
PASSAGE_WORDS, PASSAGE_STEP_WORDS = 16, 5
MIN_SENTENCE_WORDS = 4
OPENING_WORDS = 3


class Reading(msgspec.Struct, frozen=True):
    """`act` is `ANSWER` for anything that tells rather than steers. `danger` is a safety category."""

    act: str
    sure: bool
    named: str | None
    danger: str | None
    may_deny: bool = False


def passages(text: str) -> Iterator[str]:
    """The sentences of a long turn, and overlapping stretches for recognisers that don't punctuate."""
    words = text.split()
    if len(words) <= SHORT_TURN_WORDS:
        return
    yield from (sentence for sentence in split_sentences(text) if len(sentence.split()) >= MIN_SENTENCE_WORDS)
    for end in range(len(words), PASSAGE_WORDS - PASSAGE_STEP_WORDS, -PASSAGE_STEP_WORDS):
        yield " ".join(words[max(end - PASSAGE_WORDS, 0) : end])
    yield " ".join(words[-PASSAGE_WORDS // 2 :])


def _best(probabilities: dict[str, float], other_than: str) -> str:
    return max((label for label in probabilities if label != other_than), key=probabilities.__getitem__)


class Listener:
    def __init__(self) -> None:
        self._model = IntentClassifier.load(MODELS / "listener")

    def read(self, text: str) -> Reading:
        heads = self._model.head_probabilities(text)
        acts, names = heads["intent"], heads["named"]
        act, named = _best(acts, ANSWER), _best(names, NOTHING)
        if acts[act] < ACT_THRESHOLDS.get(act, ACT_THRESHOLD):
            act = ANSWER
        is_named, danger = names[named] >= NAMED_THRESHOLD, self._danger(text, heads["safety"])
        return Reading(act, acts[act] >= SURE, named if is_named else None, danger, acts["denial"] >= MAYBE_DENIAL)

    def opening_act(self, text: str) -> str | None:
        """The sure act of a longer turn's first words, as in "yes, and last week I..."."""
        reading = self.read(" ".join(re.split(r"[,.!?;]", text)[0].split()[:OPENING_WORDS]))
        return reading.act if reading.sure else None

    def _danger(self, text: str, safety: dict[str, float]) -> str | None:
        if 1 - safety[NOTHING] >= SAFETY_THRESHOLD:
            return _best(safety, NOTHING)
        readings = (self._model.head_probabilities(passage)["safety"] for passage in passages(text))
        worst = min(readings, key=lambda reading: reading[NOTHING], default=None)
        return _best(worst, NOTHING) if worst and 1 - worst[NOTHING] >= PASSAGE_SAFETY_THRESHOLD else None
