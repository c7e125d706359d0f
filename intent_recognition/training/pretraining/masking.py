"""The two objectives. Each turns token ids into the model's input and the places to predict, all [texts, tokens]."""

from collections.abc import Callable

import numpy as np

from intent_recognition.training.pretraining.vocabulary import EOU, FIRST_WORD, MASK

PREDICTED_SHARE = 0.15
Masking = Callable[[np.ndarray, int, np.random.Generator], tuple[np.ndarray, np.ndarray]]


def mask_tokens(ids: np.ndarray, vocabulary: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """BERT's: of 15% of each text's tokens, and at least one, 80% are hidden, 10% replaced and 10% left alone."""
    words = ids >= FIRST_WORD
    counts = np.maximum(1, np.round(PREDICTED_SHARE * words.sum(1, keepdims=True)))
    ranks = np.where(words, rng.random(ids.shape), 1).argsort(1, kind="stable").argsort(1)
    predicted = words & (ranks < counts)
    fate = rng.random(ids.shape)
    damaged = np.where(fate < 0.8, MASK, rng.integers(FIRST_WORD, vocabulary, ids.shape))
    return np.where(predicted & (fate < 0.9), damaged, ids), predicted


def mask_turns(ids: np.ndarray, vocabulary: int, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Hide whole turns, token by token: as near 15% of the tokens as may be, at least one turn, and never all.

    A lone turn has nothing to be guessed from, so it is masked in BERT's way.
    """
    inputs, predicted = mask_tokens(ids, vocabulary, rng)
    for row, tokens in enumerate(ids):
        words, turn_of = tokens >= FIRST_WORD, np.cumsum(tokens == EOU)
        turns, sizes = np.unique(turn_of[words], return_counts=True)
        if len(turns) > 1:
            order = rng.permutation(len(turns))[:-1]
            count = 1 + np.abs(sizes[order].cumsum() - PREDICTED_SHARE * sizes.sum()).argmin()
            predicted[row] = words & np.isin(turn_of, turns[order[:count]])
            inputs[row] = np.where(predicted[row], MASK, tokens)
    return inputs, predicted
