"""One class that serves every bundle."""

import os
import re
from collections.abc import Sequence

import numpy as np
from tokenizers import Encoding, Tokenizer

from intent_recognition.errors import DataError, ModelError
from intent_recognition.events import Classification, Hypothesis, ScoredIntent
from intent_recognition.intent.bundle import RESTORE, Bundle
from intent_recognition.intent.entities import find_entities
from intent_recognition.intent.scoring import in_scope_probability, scope_signals, softmax
from intent_recognition.resources import find_bundle
from intent_recognition.runtime import open_session

MAX_TEXT_CHARACTERS = 100_000
RANKING_LENGTH = 10
PASSAGES_PER_WINDOW = 4
# Rounding differs a little between CPUs; overflowing int8 arithmetic differs by far more than this.
PROBE_TOLERANCE_SHARE = 0.2
_WORD_CHARACTER = re.compile(r"[^\W_]")


class IntentClassifier:
    """Texts run one at a time: int8 scales come from the whole input, so a batch would change each answer."""

    def __init__(self, bundle: Bundle, name: object = "bundle") -> None:
        self.manifest = bundle.manifest
        self.labels = bundle.manifest.labels
        self._session = open_session(bundle.graph, name)
        self._outputs = ["logits", "similarities", *(["tags"] if self.manifest.entity_types else [])]
        try:
            self._tokenizer = Tokenizer.from_buffer(bundle.tokenizer)
            self._tokenizer.encode_special_tokens = True  # A typed "[SEP]" is only text.
            outputs = self.read("a test")[1]
        except Exception as error:  # Neither library has a narrower base for its errors.
            raise ModelError(name, f"is damaged ({error})", RESTORE) from error
        self._check(outputs, name)

    @classmethod
    def load(cls, folder: str | os.PathLike[str] | None = None) -> "IntentClassifier":
        """Open a bundle. With no folder, open the shipped strengths model."""
        path = find_bundle(folder)
        return cls(Bundle.read(path), path)

    @property
    def model_id(self) -> str:
        return self.manifest.model_id

    def classify(self, text: str, alternatives: Sequence[Hypothesis] = ()) -> Classification:
        """`alternatives` is a recogniser's N-best list, with `text` among them; its members vote by confidence."""
        encoding, outputs = self.read(text)
        weights = [hypothesis.confidence for hypothesis in alternatives]
        if len(weights) > 1 and min(weights) >= 0 and 0 < sum(weights) < np.inf:
            outputs[:2] = _average([self.read(hypothesis.text)[1] for hypothesis in alternatives], weights)
        logits, similarities, *tags = outputs
        manifest, labels = self.manifest, self.labels

        shares = softmax(logits[: len(labels)], manifest.calibration.temperature)
        order = (-shares).argsort(kind="stable")[:RANKING_LENGTH].tolist()
        signals = scope_signals(logits, similarities, order[0])
        in_scope = in_scope_probability(signals, manifest.calibration) if _WORD_CHARACTER.search(text) else 0.0
        ranking = tuple([ScoredIntent(labels[index], shares.item(index) * in_scope) for index in order])
        best = ranking[0]
        accepted = in_scope > 0 and best.confidence >= manifest.threshold
        entities = find_entities(text, encoding, tags[0], manifest) if tags else ()
        return Classification(text, best.intent if accepted else None, best.confidence, accepted, ranking, entities)

    def head_probabilities(self, text: str) -> dict[str, dict[str, float]]:
        """Each head's probabilities by label, from one pass. The first head is called `intent`."""
        logits = self.read(text)[1][0]
        own = softmax(logits[: len(self.labels)], self.manifest.calibration.temperature)
        answers = {"intent": dict(zip(self.labels, own.tolist(), strict=True))}
        for name, columns in self.head_columns().items():
            head = self.manifest.heads[name]
            answers[name] = dict(zip(head.labels, softmax(logits[columns], head.temperature).tolist(), strict=True))
        return answers

    def head_columns(self) -> dict[str, slice]:
        """Where each further head lies in the logits, after the intents and "out of scope"."""
        columns, start = {}, len(self.labels) + 1
        for name, head in self.manifest.heads.items():
            columns[name] = slice(start, start + len(head.labels))
            start += len(head.labels)
        return columns

    def read(self, text: str) -> tuple[Encoding, list[np.ndarray]]:
        """The tokens and the graph's raw outputs. A long text is read whole, in parts."""
        if len(text) > MAX_TEXT_CHARACTERS:
            cause = f"has {len(text):,} characters, over the limit of {MAX_TEXT_CHARACTERS:,}"
            raise DataError("text", cause, "Give one utterance at a time.")
        try:
            encoding = self._tokenizer.encode(text)
        except TypeError as error:
            raise DataError("text", "is not valid Unicode text", "Give it as UTF-8.") from error
        ids = encoding.ids
        if len(ids) <= self.manifest.window_tokens:
            return encoding, self._run(ids)
        # One telling sentence must not drown in small talk, so passages vote by how sure they are of an intent.
        passages = self._run_in_parts(ids, self.manifest.window_tokens // PASSAGES_PER_WINDOW)
        intents = len(self.labels)
        outputs = _average(passages, [softmax(run[0][: intents + 1], 1.0)[:intents].max() for run in passages])
        if self.manifest.entity_types:  # Whole windows cut fewer entities in two.
            tags = [run[2] for run in self._run_in_parts(ids, self.manifest.window_tokens - 2)]
            outputs.append(np.concatenate([tags[0][:1], *(part[1:-1] for part in tags), tags[-1][-1:]]))
        return encoding, outputs

    def _run_in_parts(self, ids: list[int], max_tokens: int) -> list[list[np.ndarray]]:
        first, *body, last = ids
        return [self._run([first, *part, last]) for part in np.array_split(body, -(-len(body) // max_tokens))]

    def _run(self, ids: list[int]) -> list[np.ndarray]:
        return self._session.run(self._outputs, {"input_ids": np.array([ids], dtype=np.int64)})

    def _check(self, outputs: list[np.ndarray], name: object) -> None:
        manifest = self.manifest
        intents = len(self.labels) + 1
        logits = intents + sum(len(head.labels) for head in manifest.heads.values())
        widths = [logits, intents, 2 * len(manifest.entity_types) + 1][: len(outputs)]
        probes_fit = all(len(probe.logits) == logits for probe in manifest.probes)
        if [output.shape[-1] for output in outputs] != widths or not probes_fit:
            raise ModelError(name, "is damaged (the manifest's labels don't match the graph)", RESTORE)
        for probe in manifest.probes:
            error = np.abs(self.read(probe.text)[1][0] - probe.logits).max()
            if not error <= PROBE_TOLERANCE_SHARE * max(np.ptp(probe.logits), 5.0):
                cause = "gives other answers on this machine than where it was trained"
                raise ModelError(name, cause, "Upgrade onnxruntime, or train with `quantise: false`.")


def _average(runs: Sequence[Sequence[np.ndarray]], weights: Sequence[float]) -> list[np.ndarray]:
    """The weighted mean of the logits, and of the similarities."""
    return [np.average([run[output] for run in runs], axis=0, weights=weights) for output in (0, 1)]
