"""The encoder with its masked-token head, and the curriculum that feeds it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from intent_recognition.training.device import DEVICE
from intent_recognition.training.pretraining.batches import BatchStream
from intent_recognition.training.pretraining.masking import Masking, mask_tokens, mask_turns
from intent_recognition.training.pretraining.model import LightweightConfig, LightweightModel
from intent_recognition.training.pretraining.settings import PretrainSettings
from intent_recognition.training.pretraining.vocabulary import PAD

GENERAL, CONVERSATIONS = "general", "conversations"
_MASKING_DRAWS = 1  # Keeps them apart from the draws that shuffle.


class Learner(nn.Module):
    """Its state includes the streams' positions, so a checkpoint of it resumes the corpus too."""

    def __init__(self, settings: PretrainSettings, vocabulary: int, streams: Mapping[str, BatchStream]) -> None:
        super().__init__()
        self.settings, self.vocabulary, self.streams = settings, vocabulary, streams
        width = settings.width
        config = LightweightConfig(
            vocab_size=vocabulary,
            hidden_size=width,
            num_hidden_layers=settings.layers,
            num_attention_heads=settings.heads,
            intermediate_size=4 * width,
            dropout=settings.dropout,
        )
        self.encoder = LightweightModel(config)
        # BERT's head, whose output weights are the word vectors.
        self.head = nn.Sequential(nn.Linear(width, width), nn.GELU(), nn.LayerNorm(width))
        self.word_bias = nn.Parameter(torch.zeros(vocabulary))
        self.to(DEVICE)

    def get_extra_state(self) -> dict[str, Any]:
        return {kind: stream.position() for kind, stream in self.streams.items()}

    def set_extra_state(self, state: dict[str, Any]) -> None:
        for kind, stream in self.streams.items():
            stream.seek(state[kind])

    def forward(self, ids: np.ndarray, inputs: np.ndarray, predicted: np.ndarray) -> Tensor:
        """The summed cross-entropy at the predicted places."""
        targets, shown, asked = (torch.from_numpy(array).to(DEVICE) for array in (ids, inputs, predicted))
        states = self.encoder(input_ids=shown, attention_mask=targets != PAD).last_hidden_state
        logits = nn.functional.linear(self.head(states[asked]), self.encoder.words.weight, self.word_bias)
        return nn.functional.cross_entropy(logits.float(), targets[asked], reduction="sum")

    def lesson_at(self, step: int) -> tuple[str, Masking]:
        settings = self.settings
        kind = GENERAL if step < settings.first_conversation_step else CONVERSATIONS
        return kind, mask_turns if settings.masked_turns and step >= settings.last_stage_step else mask_tokens

    def loss_at(self, step: int, rank: int, processes: int) -> Tensor:
        """Every process draws the same batch and reads its own rows. Their mean loss is the whole batch's."""
        kind, masking = self.lesson_at(step)
        ids = next(self.streams[kind])
        rng = np.random.default_rng([self.settings.seed, step, _MASKING_DRAWS])
        inputs, predicted = masking(ids, self.vocabulary, rng)
        torch.manual_seed(int(rng.integers(2**62)) + rank)  # Or all processes would drop out the same units.
        rows = slice(rank, None, processes)
        return self(ids[rows], inputs[rows], predicted[rows]) * processes / max(int(predicted.sum()), 1)

    @torch.no_grad()
    def held_out_losses(self) -> dict[str, float | None]:
        """Nats per predicted token. The masks ignore the seed, so that runs on one corpus can be compared."""
        self.eval()
        batches = {kind: stream.held_out() for kind, stream in self.streams.items()}
        scores = {kind: self._score(batches[kind], mask_tokens) for kind in batches}
        scores = {"all": sum(scores.values(), np.zeros(2))} | scores
        if CONVERSATIONS in batches:
            scores["masked_turns"] = self._score(batches[CONVERSATIONS], mask_turns)
        return {name: round(float(loss / count), 4) if count else None for name, (loss, count) in scores.items()}

    def _score(self, batches: Sequence[np.ndarray], masking: Masking) -> np.ndarray:
        rng = np.random.default_rng(0)
        loss_and_count = np.zeros(2)
        for ids in batches:
            inputs, predicted = masking(ids, self.vocabulary, rng)
            loss_and_count += self(ids, inputs, predicted).item(), predicted.sum()
        return loss_and_count
