"""From the graph's outputs to confidences.

An intent's confidence is P(in scope) * P(intent | in scope). The first factor is a logistic function of three
signals; the second is a softmax at a fitted temperature. Serving and calibration both use these functions.
"""

import math

import numpy as np

from intent_recognition.intent.bundle import Calibration


def softmax(logits: np.ndarray, temperature: float) -> np.ndarray:
    weights = np.exp((logits - logits.max()) / temperature, dtype=np.float64)
    return weights / weights.sum()


def scope_signals(logits: np.ndarray, similarities: np.ndarray, best: int) -> tuple[float, float, float]:
    """The best intent's lead over "out of scope", and the similarity of the nearest example of each.

    `similarities` has a value for each intent, then one for out of scope; `logits` starts in the same way.
    """
    outside = len(similarities) - 1
    return logits.item(best) - logits.item(outside), similarities.item(best), similarities.item(outside)


def in_scope_probability(signals: tuple[float, float, float], calibration: Calibration) -> float:
    weights = calibration.scope_weights
    odds = calibration.scope_bias + weights[0] * signals[0] + weights[1] * signals[1] + weights[2] * signals[2]
    return 0.5 + 0.5 * math.tanh(odds / 2)  # The logistic function, in a form that can't overflow.
