"""Offline few-shot intent recognition. Importing it sets up its libraries, so that none reports to its makers."""

import os

# Each is read when its library is first imported, so they can't wait for the code that uses it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
# Otherwise transformers asks a web service to convert a model that has no safetensors, and loads the unreviewed result.
os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")

# The hub's HTTP client overflows on the huge timeouts that stand for "never", and no argument overrides these.
_LONGEST_TIMEOUT_S = 24 * 3600
for _name in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
    if os.environ.get(_name, "").isdecimal():
        os.environ[_name] = str(min(int(os.environ[_name]), _LONGEST_TIMEOUT_S))
