"""A trained network as a bundle, checked against torch."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from intent_recognition.datasets.example import Example
from intent_recognition.errors import ModelError
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.bundle import Bundle, Head, Manifest
from intent_recognition.training.config import ModelConfig
from intent_recognition.training.graph import Graph, add_encoder
from intent_recognition.training.network import COSINE_SCALE, Network
from intent_recognition.training.task import Task

MAX_EXEMPLARS = 2048
MIN_EXEMPLARS_PER_INTENT = 4
CLUSTER_ROUNDS = 8
PARITY_TEXTS = 96
MAX_PARITY_DISTANCE = 0.1


@torch.no_grad()
def export(network: Network, config: ModelConfig, task: Task, examples: Sequence[Example]) -> Bundle:
    """An uncalibrated bundle whose graph gives `logits`, `similarities` and, with entities, `tags`."""
    encoder = network.encoder
    vectors = nn.functional.normalize(encoder.embed(encoder.tokenize([example.text for example in examples]))).cpu()
    intents = torch.tensor([targets[0] for targets in task.targets(examples)])
    exemplars = _exemplars([vectors[intents == intent] for intent in range(len(task.labels) + 1)])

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
    graph.node("Identity", logits, name="logits")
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


def _exemplars(vectors_by_intent: Sequence[Tensor]) -> Tensor:
    """The same number of unit vectors for each intent, [intents, count, width], so that serving time is bounded."""
    share = max(MAX_EXEMPLARS // len(vectors_by_intent), MIN_EXEMPLARS_PER_INTENT)
    count = min(share, max(map(len, vectors_by_intent[:-1])))
    rows = []
    for vectors in vectors_by_intent:
        if len(vectors) == 0:
            vectors = torch.zeros(1, vectors.shape[1])
        centres = vectors[torch.linspace(0, len(vectors) - 1, count).round().long()]
        for _ in range(CLUSTER_ROUNDS if len(vectors) > count else 0):
            # Spherical k-means. The small term keeps a centre that has no members where it is.
            centres = nn.functional.normalize((1e-6 * centres).index_add(0, (vectors @ centres.T).argmax(1), vectors))
        rows.append(centres)
    return torch.stack(rows)


@torch.no_grad()
def check_parity(network: Network, classifier: IntentClassifier, texts: Sequence[str]) -> float:
    """Refuse an export that answers differently from torch. Returns the mean share of probability that moved."""
    texts = texts[:: -(-len(texts) // PARITY_TEXTS)]
    intents = network.head_widths[0]
    distances = []
    for text, ids in zip(texts, network.encoder.tokenize(texts), strict=True):
        if len(ids) <= classifier.manifest.window_tokens:
            expected = network.logits(network.encoder([ids])[0])[0, :intents].softmax(0).cpu()
            actual = torch.from_numpy(classifier.read(text)[1][0][:intents]).softmax(0)
            distances.append((expected - actual).abs().sum().item() / 2)
    distance = float(np.mean(distances))
    if not distance <= MAX_PARITY_DISTANCE:
        cause = f"it answers differently from torch: {distance:.0%} of the probability moves"
        raise ModelError("the ONNX export", cause, "Set `quantise: false` in the config, or use another encoder.")
    return distance
