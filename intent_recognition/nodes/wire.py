"""ROS's message classes by name, and events encoded as them."""

import array
import functools
import importlib
from typing import Any

from intent_recognition.messages import Encoder


@functools.cache
def message_type(name: str) -> Any:
    module, _, type_name = name.replace("/", ".").rpartition(".")
    return getattr(importlib.import_module(module), type_name)


def optional_type(name: str) -> Any:
    """The message class, or None where its package is not installed."""
    try:
        return message_type(name)
    except (ImportError, AttributeError):
        return None


encode = Encoder(message_type, lambda data: array.array("B", data))
