"""Fit confidences to what the exported model does on text that it has not seen."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize, minimize_scalar
from scipy.special import log_softmax

from intent_recognition.datasets.example import Example
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.bundle import Calibration, Head
from intent_recognition.intent.scoring import scope_signals
from intent_recognition.training.task import Task

# Held-out sets are small and often free of errors, so each fit is drawn toward a plain answer.
TEMPERATURE_PENALTY = 4.0
SCOPE_PENALTY = 0.5
# Being like an intent may only count for it, and being like the background only against. The last is the bias.
SCOPE_BOUNDS = [(0, None), (0, None), (None, 0), (None, None)]


def calibrate(
    classifier: IntentClassifier, task: Task, held_out: Sequence[Example], out_of_scope_share: float
) -> tuple[Calibration, dict[str, Head], float]:
    """The calibration, the further heads with their temperatures, and the held-out accuracy."""
    outputs = [classifier.read(example.text)[1] for example in held_out]
    logits = np.array([output[0] for output in outputs], dtype=np.float64)
    targets = np.array(task.targets(held_out))
    intents = len(task.labels)
    labelled, inside = targets[:, 0] >= 0, (targets[:, 0] >= 0) & (targets[:, 0] < intents)
    best = logits[:, :intents].argmax(1)

    signals = np.array([scope_signals(output[0], output[1], top) for output, top in zip(outputs, best, strict=True)])
    weights, bias = fit_scope(signals[labelled], inside[labelled], out_of_scope_share)
    temperature = _fit_temperature(logits[inside, :intents], targets[inside, 0])
    heads = {
        name: Head(task.head_labels[name], _fit_temperature(logits[answers >= 0, columns], answers[answers >= 0]))
        for (name, columns), answers in zip(classifier.head_columns().items(), targets[:, 1:].T, strict=True)
    }
    return Calibration(temperature, weights, bias), heads, float((best == targets[:, 0])[inside].mean())


def _fit_temperature(logits: np.ndarray, targets: np.ndarray) -> float:
    def loss(log_temperature: float) -> float:
        likelihoods = log_softmax(logits / np.exp(log_temperature), axis=1)[np.arange(len(targets)), targets]
        return TEMPERATURE_PENALTY * log_temperature**2 - likelihoods.sum()

    return float(np.exp(minimize_scalar(loss, bounds=(-3, 3), method="bounded").x))


def fit_scope(
    signals: np.ndarray, inside: np.ndarray, out_of_scope_share: float
) -> tuple[tuple[float, float, float], float]:
    if inside.all():
        return (0.0, 0.0, 0.0), 30.0  # Nothing to refuse: every text is in scope.
    mean, spread = signals.mean(0), signals.std(0) + 1e-6
    weight = np.where(inside, (1 - out_of_scope_share) / inside.mean(), out_of_scope_share / (~inside).mean())
    standard, sign = (signals - mean) / spread, np.where(inside, 1, -1)

    def logistic_loss(terms: np.ndarray) -> float:
        odds = standard @ terms[:-1] + terms[-1]
        return weight @ np.logaddexp(0, -sign * odds) + SCOPE_PENALTY * np.square(terms[:-1]).sum()

    terms = minimize(logistic_loss, np.zeros(len(SCOPE_BOUNDS)), bounds=SCOPE_BOUNDS).x
    slopes = terms[:-1] / spread
    return tuple(slopes.tolist()), float(terms[-1] - slopes @ mean)
