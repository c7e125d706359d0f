"""An encoder with its heads."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from intent_recognition.training.config import ModelConfig
from intent_recognition.training.device import DEVICE
from intent_recognition.training.encoder import Encoder, TokenIds
from intent_recognition.training.exemplars import choose_exemplars
from intent_recognition.training.task import Task

COSINE_SCALE = 16.0
MEAN_WEIGHT_LENGTH = 0.6
PROBE_STEPS = 60
PROBE_PENALTY = 2.0


class Network(nn.Module):
    """One linear layer holds every head side by side; another tags tokens where there are entities."""

    def __init__(self, config: ModelConfig, task: Task) -> None:
        super().__init__()
        self.encoder = Encoder(config.encoder, config.layers, config.pooling)
        self.head_widths = task.head_widths
        self.head = nn.Linear(self.encoder.width, sum(self.head_widths))
        self.tagger = nn.Linear(self.encoder.width, 2 * len(task.entity_types) + 1) if task.entity_types else None
        self.to(DEVICE)
        # From each intent's nearest similarity to its logit. "Out of scope" has a similarity, but no vote.
        self.neighbour_votes = config.neighbour_weight * torch.eye(self.head_widths[0], self.head.out_features)
        self.neighbour_votes[-1] = 0
        self.exemplars = torch.zeros(self.head_widths[0], 1, self.encoder.width, device=DEVICE)

    def features(self, vectors: Tensor) -> Tensor:
        """A sentence encoder's meaning is in the direction. BERT's pooling layer feeds the head as it is."""
        return COSINE_SCALE * nn.functional.normalize(vectors) if self.encoder.pooling == "mean" else vectors

    def logits(self, vectors: Tensor) -> Tensor:
        with torch.autocast(DEVICE.type, enabled=False):
            return self.head(self.features(vectors))

    def remember(self, token_ids: Sequence[TokenIds], intents: Tensor) -> None:
        vectors = nn.functional.normalize(self.encoder.embed(token_ids)).cpu()
        by_intent = [vectors[intents.cpu() == intent] for intent in range(self.head_widths[0])]
        self.exemplars = choose_exemplars(by_intent).to(DEVICE)

    def scores(self, vectors: Tensor) -> Tensor:
        """The logits as they are served, with the votes of the nearest examples."""
        similarities = (self.exemplars @ nn.functional.normalize(vectors).T).amax(1).T
        return self.logits(vectors) + similarities @ self.neighbour_votes.to(DEVICE)

    @torch.no_grad()
    def predict(self, token_ids: Sequence[TokenIds]) -> Tensor:
        return torch.cat([self.scores(part) for part in self.encoder.embed(token_ids).split(4096)])

    def label_loss(self, logits: Tensor, targets: Tensor, smoothing: float) -> Tensor:
        """Cross-entropy over the heads. `targets` is [texts, heads], with -1 where a text has no label."""
        losses = [
            nn.functional.cross_entropy(part, target, ignore_index=-1, label_smoothing=smoothing, reduction="sum")
            for part, target in zip(logits.split(self.head_widths, dim=1), targets.T, strict=True)
        ]
        return torch.stack(losses).sum() / len(logits)

    @torch.no_grad()
    def start_from_means(self, vectors: Tensor, targets: Tensor) -> None:
        """Point each label's weights at its examples: a head that is sensible at once, yet leaves much to learn."""
        units = nn.functional.normalize(vectors)
        for weights, target in zip(self.head.weight.split(self.head_widths), targets.T, strict=True):
            members = target == torch.arange(len(weights), device=DEVICE)[:, None]
            means = members.float() @ units / members.sum(1, keepdim=True).clamp(min=1)
            weights.copy_(MEAN_WEIGHT_LENGTH * nn.functional.normalize(means - means.mean(0)))
        self.head.bias.zero_()

    def probe(self, vectors: Tensor, targets: Tensor) -> None:
        """Fit the head alone, as a logistic regression, so that its errors don't wreck the encoder later."""
        nn.init.zeros_(self.head.weight)
        nn.init.zeros_(self.head.bias)
        optimiser = torch.optim.LBFGS(self.head.parameters(), max_iter=PROBE_STEPS, line_search_fn="strong_wolfe")

        def loss() -> Tensor:
            optimiser.zero_grad()
            penalty = PROBE_PENALTY * self.head.weight.square().sum() / len(vectors)
            total = self.label_loss(self.logits(vectors), targets, 0.0) + penalty
            total.backward()
            return total

        optimiser.step(loss)
        optimiser.zero_grad()
