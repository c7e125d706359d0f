"""Serving a trained bundle on onnxruntime."""

from intent_recognition.intent.classifier import IntentClassifier

__all__ = ["IntentClassifier"]
