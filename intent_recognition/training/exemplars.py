"""The examples that a model keeps, as vectors, to compare new text with."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

MAX_EXEMPLARS = 2048
MIN_EXEMPLARS_PER_INTENT = 4
CLUSTER_ROUNDS = 8


def choose_exemplars(vectors_by_intent: Sequence[Tensor]) -> Tensor:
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
