"""Generic text to refuse, so that a model knows when it doesn't know without any examples of that."""

from collections.abc import Sequence

import torch
from torch.nn.functional import normalize

from intent_recognition.datasets.example import Example
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.resources import CONFIG, MODELS
from intent_recognition.training.corpus import read_turns
from intent_recognition.training.encoder import Encoder

# A generic sentence this close to an example may well mean the same, so it teaches nothing safe.
MAX_SIMILARITY = 0.55


def background_for(examples: Sequence[Example]) -> list[Example]:
    """The shipped sentences, less those that may belong to one of the author's intents."""
    texts = list(read_turns(CONFIG / "background.txt"))
    encoder = Encoder(MODELS / "compact-encoder")
    own = [example.text for example in examples if example.intent != OUT_OF_SCOPE]
    generic, specific = (
        normalize(encoder.embed([ids[:128] for ids in encoder.tokenize(part)])) for part in (texts, own)
    )
    nearest = torch.stack([(generic @ part.T).amax(1) for part in specific.split(8192)]).amax(0).tolist()
    return [Example(text, OUT_OF_SCOPE) for text, near in zip(texts, nearest, strict=True) if near < MAX_SIMILARITY]
