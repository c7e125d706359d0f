"""Encoders as studies use them: found by name, told apart by checksum, and read once for each set of texts."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from intent_recognition.datasets.example import Example
from intent_recognition.resources import CONFIG
from intent_recognition.storage import replacing_file
from intent_recognition.studies.cells import Record, digest
from intent_recognition.training.config import encoder_source, load_config
from intent_recognition.training.encoder import Encoder, folder_checksum
from intent_recognition.training.fitting import example_tokens


class EncoderChoice(NamedTuple):
    name: str
    source: str
    layers: int | None
    sha256: str | None

    @property
    def settings(self) -> Record:
        return {"encoder": self.name, "layers": self.layers, "encoder_sha256": self.sha256}


def find_encoder(name: str) -> EncoderChoice:
    """A model config's encoder, a folder, a shipped encoder, or else a name on the Hugging Face hub."""
    layers = None
    if name.endswith((".yaml", ".yml")) or (CONFIG / "models" / f"{name}.yaml").is_file():
        config = load_config(name)
        source, layers = config.encoder, config.layers
    else:
        source = encoder_source(name, Path())
    return EncoderChoice(name, source, layers, folder_checksum(source))


def sentence_vectors(choice: EncoderChoice, examples: Sequence[Example], workspace: Path) -> np.ndarray:
    """Mean-pooled, [examples, width]. They are kept, because reading is most of a probe's cost."""
    key = digest([choice.sha256 or choice.source, choice.layers, [example.text for example in examples]])
    path = workspace / "cells" / f"{key[:24]}.npy"
    try:
        return np.load(path, allow_pickle=False)
    except (OSError, ValueError, EOFError):
        encoder = Encoder(choice.source, choice.layers)
    vectors = encoder.embed(example_tokens(encoder, examples)).cpu().numpy()
    with replacing_file(path) as file:
        np.save(file, vectors)
    return vectors
