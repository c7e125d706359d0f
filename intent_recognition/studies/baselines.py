"""The logistic regression and the BiLSTM of Huggins et al., section 3.2."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

import msgspec
import torch
from torch import Tensor, nn

from intent_recognition.datasets.example import Example
from intent_recognition.datasets.words import words
from intent_recognition.studies.word_vectors import WordVectors
from intent_recognition.training.config import Count, Share
from intent_recognition.training.device import DEVICE
from intent_recognition.training.loop import optimise

PREDICTION_BATCH = 256
Predictor = Callable[[Sequence[Example]], list[str]]


class BaselineConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """docs/papers.md describes each key."""

    architecture: Literal["logistic", "bilstm"]
    vectors: str
    epochs: Count = 15
    batch_size: Count = 16
    learning_rate: Share = 1e-3
    hidden: Annotated[int, msgspec.Meta(ge=1, le=4096)] = 300
    dropout: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.25
    sweep: dict[str, Annotated[list[Any], msgspec.Meta(min_length=1)]] = {}
    batch_sizes_tried: Count | None = None


class BiLstm(nn.Module):
    """Word vectors, [texts, length, width], to scores, [texts, intents]."""

    def __init__(self, config: BaselineConfig, length: int, width: int, intents: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(config.dropout)
        self.lstm = nn.LSTM(width, config.hidden, batch_first=True, bidirectional=True)
        self.per_word = nn.Linear(2 * config.hidden, intents)
        self.output = nn.Linear(length * intents, intents)
        # The paper puts a ReLU before the softmax. An intent whose score began below zero could never be learnt.
        nn.init.ones_(self.output.bias)

    def forward(self, vectors: Tensor) -> Tensor:
        states, _ = self.lstm(self.dropout(vectors))
        return self.output(self.per_word(states).flatten(1)).relu()


def fit_baseline(config: BaselineConfig, vectors: WordVectors, examples: Sequence[Example], seed: int) -> Predictor:
    labels = sorted({example.intent for example in examples})
    length = max(1, *(len(words(example.text)) for example in examples))
    table = torch.tensor(vectors.table, device=DEVICE)
    width = table.shape[1]

    torch.manual_seed(seed)
    model: nn.Module
    if config.architecture == "bilstm":
        model = BiLstm(config, length, width, len(labels))
    else:
        model = nn.Sequential(nn.Flatten(), nn.Linear(length * width, len(labels)))
    model.to(DEVICE)

    def word_rows(rows: Sequence[Example]) -> Tensor:
        return torch.tensor(vectors.padded([row.text for row in rows], length), device=DEVICE)

    inputs = word_rows(examples)
    targets = torch.tensor([labels.index(example.intent) for example in examples], device=DEVICE)
    plan = [batch for _ in range(config.epochs) for batch in torch.randperm(len(examples)).split(config.batch_size)]

    def loss_at(step: int) -> Tensor:
        with torch.autocast(DEVICE.type, enabled=False):  # Half precision gains little on models so small.
            return nn.functional.cross_entropy(model(table[inputs[plan[step]]]), targets[plan[step]])

    optimiser = torch.optim.Adam(model.parameters(), config.learning_rate, fused=True)
    optimise(model, optimiser, loss_at, steps=len(plan), schedule=lambda _: 1.0, seed=seed, description="Training")
    model.eval()

    @torch.no_grad()
    def predict(rows: Sequence[Example]) -> list[str]:
        scores = torch.cat([model(table[batch]) for batch in word_rows(rows).split(PREDICTION_BATCH)])
        return [labels[index] for index in scores.argmax(1).tolist()]

    return predict
