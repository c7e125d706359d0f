"""Our configs and the peers, each as a function from examples to a classifier of one text."""

import tempfile
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from common import INT8_MINILM, peer_session, uncalibrated
from huggingface_hub import hf_hub_download
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline, make_union
from tokenizers import Tokenizer

from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.intent import IntentClassifier

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
PROBE_PENALTY = 0.01
Classify = Callable[[str], str]


def fit(system: str, examples: Sequence[Example], seed: int, calibrated: bool = True) -> dict[str, Classify]:
    """`system` is a peer, or a config with an optional depth as in `compact:2`. SetFit gives two classifiers."""
    name, _, number = system.partition(":")
    texts, labels = [example.text for example in examples], [example.intent for example in examples]
    if name == "setfit":
        model = setfit(texts, labels, int(number or 20), seed)
        return {system: lambda text: model.predict([text])[0], f"{system} int8": _setfit_in_onnx(model)}
    if name == "tfidf":
        features = make_union(
            TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True),
            TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True),
        )
        pipeline = make_pipeline(features, LogisticRegression(alpha=PROBE_PENALTY, max_iter=500)).fit(texts, labels)
        return {system: lambda text: pipeline.predict([text])[0]}
    if name in ("minilm-int8", "model2vec"):
        embed = uncut_minilm().embed if name == "minilm-int8" else _static_model().encode
        head = LogisticRegression(alpha=PROBE_PENALTY, max_iter=500)
        head.fit([embed([text])[0] for text in texts], labels)
        return {system: _with_head(embed, head)}

    from intent_recognition.training.config import load_config
    from intent_recognition.training.train import build_bundle

    config = load_config(name)
    config = msgspec.structs.replace(config, layers=int(number)) if number else config
    config = config if calibrated else uncalibrated(config)
    classifier = IntentClassifier(build_bundle(Dataset(tuple(examples)), config, seed))
    return {system: lambda text: classifier.classify(text).ranking[0].intent}


def _with_head(embed: Callable[[list[str]], np.ndarray], head: Any) -> Classify:
    """The head as one matrix product, so that scikit-learn's input checks don't count against a peer."""
    weights, bias = head.coef_.astype(np.float32), head.intercept_
    return lambda text: head.classes_[(weights @ embed([text])[0] + bias).argmax()]


class OnnxEncoder:
    """A sentence encoder on one thread of onnxruntime."""

    def __init__(self, graph: str | Path) -> None:
        self._session = peer_session(graph, 1)
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MINILM, "tokenizer.json"))
        self._tokenizer.no_padding()

    def embed(self, texts: list[str]) -> np.ndarray:
        (text,) = texts
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        vectors = self._session.run(None, inputs)[0].mean(1)
        return vectors / np.linalg.norm(vectors)


@cache
def uncut_minilm() -> OnnxEncoder:
    return OnnxEncoder(hf_hub_download(*INT8_MINILM))


@cache
def _static_model() -> Any:
    from model2vec.distill import distill

    return distill(MINILM)


def setfit(texts: list[str], labels: list[str], iterations: int, seed: int) -> Any:
    """With no iterations only the head is fitted, which is enough for timing."""
    import datasets
    from setfit import SetFitModel, Trainer, TrainingArguments

    model = SetFitModel.from_pretrained(MINILM)
    if not iterations:
        model.model_head.fit(model.encode(texts), labels)
        return model
    with tempfile.TemporaryDirectory() as folder:
        settings = TrainingArguments(folder, num_iterations=iterations, seed=seed, save_strategy="no", report_to="none")
        Trainer(model, settings, train_dataset=datasets.Dataset.from_dict({"text": texts, "label": labels})).train()
    return model


def _setfit_in_onnx(model: Any) -> Classify:
    import torch
    from onnxruntime.quantization import quantize_dynamic

    class Body(torch.nn.Module):
        def __init__(self) -> None:
            super().__init__()
            self.model = model.model_body[0].auto_model

        def forward(self, input_ids: Any, attention_mask: Any, token_type_ids: Any) -> Any:
            return self.model(input_ids, attention_mask, token_type_ids).last_hidden_state

    ids, names = torch.arange(5, 14)[None], ["input_ids", "attention_mask", "token_type_ids"]
    inputs, axes = (ids, torch.ones_like(ids), torch.zeros_like(ids)), {name: {1: "tokens"} for name in names}
    with tempfile.TemporaryDirectory() as folder:
        whole, small = Path(folder, "fp32.onnx"), Path(folder, "int8.onnx")
        torch.onnx.export(Body().eval(), inputs, whole, input_names=names, dynamic_axes=axes, dynamo=False)
        quantize_dynamic(whole, small, per_channel=True, reduce_range=True)
        return _with_head(OnnxEncoder(small).embed, model.model_head)
