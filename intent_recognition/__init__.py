"""Offline few-shot intent recognition. Importing it keeps the libraries that it uses from reporting to their makers."""

import os

# Each is read when its library is first imported, so they can't wait for the code that uses it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Otherwise transformers asks a web service to convert a model that has no safetensors, and loads the unreviewed result.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
