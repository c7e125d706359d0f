"""Running a model over labelled examples, and keeping every answer."""

import time
from collections.abc import Sequence
from pathlib import Path

import msgspec

from intent_recognition.datasets.example import Example, checksum
from intent_recognition.datasets.files import shown
from intent_recognition.evaluation.metrics import spans
from intent_recognition.events import OUT_OF_SCOPE, Entity
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.bundle import Bundle
from intent_recognition.resources import find_bundle


class Outcome(msgspec.Struct, frozen=True):
    """`predicted` is the best intent, accepted or not. `learnt` says whether the model has the example's intent."""

    example: Example
    predicted: str
    confidence: float
    accepted: bool
    entities: tuple[Entity, ...] = ()
    latency_ms: float = 0.0
    learnt: bool = True

    @property
    def in_scope(self) -> bool:
        return self.example.intent != OUT_OF_SCOPE

    @property
    def right(self) -> bool:
        return self.predicted == self.example.intent

    @property
    def entities_right(self) -> bool:
        return spans(self.entities) == spans(self.example.entities)


class Trial(msgspec.Struct, frozen=True):
    """An outcome for each example, in the examples' order. `folds` is None unless a config was cross-validated."""

    name: str
    outcomes: tuple[Outcome, ...]
    threshold: float
    size_bytes: int
    model_id: str | None = None
    folds: int | None = None
    entity_types: frozenset[str] = frozenset()
    trained_on_these: bool = False

    @property
    def in_scope(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.in_scope]

    @property
    def out_of_scope(self) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if not outcome.in_scope]


def try_model(folder: Path | None, examples: Sequence[Example]) -> Trial:
    path = find_bundle(folder)
    return try_bundle(Bundle.read(path), examples, shown(folder) if folder else path.name)


def try_bundle(bundle: Bundle, examples: Sequence[Example], name: str) -> Trial:
    classifier, manifest = IntentClassifier(bundle, name), bundle.manifest
    known = {*classifier.labels, OUT_OF_SCOPE}
    outcomes = []
    for example in examples:
        started_s = time.perf_counter()
        result = classifier.classify(example.text)
        latency_ms = (time.perf_counter() - started_s) * 1000
        predicted, learnt = result.ranking[0].intent, example.intent in known
        outcomes.append(
            Outcome(example, predicted, result.confidence, result.accepted, result.entities, latency_ms, learnt)
        )
    size_bytes = len(bundle.graph) + len(bundle.tokenizer) + len(msgspec.json.encode(manifest))
    seen = manifest.provenance.get("examples_sha256") == checksum(examples)
    types = frozenset(manifest.entity_types)
    return Trial(name, tuple(outcomes), manifest.threshold, size_bytes, manifest.model_id, None, types, seen)
