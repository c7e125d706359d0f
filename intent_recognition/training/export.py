"""A trained network as a bundle, checked against torch."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from intent_recognition.errors import ModelError
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.bundle import Bundle, Head, Manifest
from intent_recognition.training.config import ModelConfig
from intent_recognition.training.graph import Graph, add_encoder
from intent_recognition.training.network import COSINE_SCALE, Network
from intent_recognition.training.task import Task

PARITY_TEXTS = 96
MAX_PARITY_DISTANCE = 0.1


class Export(NamedTuple):
    bundle: Bundle
    classifier: IntentClassifier
    parity_distance: float


def export_checked(network: Network, config: ModelConfig, task: Task, texts: Sequence[str]) -> Export:
    bundle = export(network, config, task)
    classifier = IntentClassifier(bundle)
    return Export(bundle, classifier, check_parity(network, classifier, texts))


@torch.no_grad()
def export(network: Network, config: ModelConfig, task: Task) -> Bundle:
    """An uncalibrated bundle whose graph gives `logits`, `similarities` and, with entities, `tags`."""
    encoder, exemplars = network.encoder, network.exemplars.cpu()
    graph = Graph(config.quantise)
    states = add_encoder(graph, encoder.model, config.window_tokens)
    states = graph.node("Squeeze", states, graph.constant([0]))
    if encoder.pooling == "mean":
        vector = graph.node("ReduceMean", states, graph.constant([0]), keepdims=0)
    else:
        first, pooler = graph.node("Gather", states, graph.constant(np.array([0]))), encoder.model.pooler.dense
        vector = graph.node("Tanh", graph.dense(first, pooler.weight, pooler.bias, exact=True))
        vector = graph.node("Squeeze", vector, graph.constant([0]))
    unit = graph.node("LpNormalization", vector)

    flat = exemplars.flatten(0, 1)
    by_exemplar = graph.dense(unit, flat, torch.zeros(len(flat)))
    by_intent = graph.node("Reshape", by_exemplar, graph.constant(list(exemplars.shape[:2])))
    graph.node("ReduceMax", by_intent, graph.constant([1]), keepdims=0, name="similarities")

    features, scale = (unit, COSINE_SCALE) if encoder.pooling == "mean" else (vector, 1.0)
    logits = graph.dense(features, scale * network.head.weight, network.head.bias, exact=True)
    votes = graph.node("MatMul", "similarities", graph.constant(network.neighbour_votes))
    graph.node("Add", logits, votes, name="logits")
    outputs: dict[str, list[int | str]] = {"logits": [sum(task.head_widths)], "similarities": [len(exemplars)]}
    if network.tagger:
        graph.node("Identity", graph.dense(states, network.tagger.weight, network.tagger.bias, exact=True), name="tags")
        outputs["tags"] = ["tokens", network.tagger.out_features]

    manifest = Manifest(
        labels=task.labels,
        window_tokens=config.window_tokens,
        threshold=config.threshold,
        heads={name: Head(labels) for name, labels in task.head_labels.items()},
        entity_types=task.entity_types,
    )
    return Bundle(manifest, graph.serialise(outputs), encoder.tokenizer.to_str().encode())


@torch.no_grad()
def check_parity(network: Network, classifier: IntentClassifier, texts: Sequence[str]) -> float:
    """Refuse an export that answers differently from torch. Returns the mean share of probability that moved."""
    texts = texts[:: -(-len(texts) // PARITY_TEXTS)]
    intents = network.head_widths[0]
    distances = []
    for text, ids in zip(texts, network.encoder.tokenize(texts), strict=True):
        if len(ids) <= classifier.manifest.window_tokens:
            expected = network.scores(network.encoder([ids])[0])[0, :intents].softmax(0).cpu()
            actual = torch.from_numpy(classifier.read(text)[1][0][:intents]).softmax(0)
            distances.append((expected - actual).abs().sum().item() / 2)
    distance = float(np.mean(distances))
    if not distance <= MAX_PARITY_DISTANCE:
        cause = f"it answers differently from torch: {distance:.0%} of the probability moves"
        raise ModelError("the ONNX export", cause, "Use another encoder.")
    return distance
