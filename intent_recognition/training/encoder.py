"""A Hugging Face encoder with its tokenizer: loading, truncating and pooling."""

import copy
import hashlib
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
import transformers
from tokenizers import Tokenizer
from torch import Tensor, nn

import intent_recognition.training.pretraining.model  # noqa: F401 (registers our own architecture)
from intent_recognition.errors import ConfigError, ModelError
from intent_recognition.storage import check_replaceable, replacing_folder
from intent_recognition.training.config import Pooling
from intent_recognition.training.device import DEVICE, HAS_BFLOAT16

TokenIds = Sequence[int]
# On a CPU, the fused kernel's backward pass in bfloat16 takes longer than all the rest of a step.
ATTENTION = "eager" if DEVICE.type == "cpu" else None
EMBED_BATCH_TOKENS = 1536
ENCODER_FILES = frozenset(["README.md", "config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"])


def length_batches(lengths: Sequence[float], max_tokens: int) -> Iterator[list[int]]:
    """Indices grouped by length, so that little of a batch is padding."""
    batch: list[int] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        if batch and (len(batch) + 1) * lengths[index] > max_tokens:
            yield batch
            batch = []
        batch.append(index)
    yield batch


def mean_pool(states: Tensor, mask: Tensor) -> Tensor:
    weights = mask / mask.sum(1, keepdim=True)
    return (states.float() * weights[..., None]).sum(1)


def check_folders(out: Path, work: Path, record_name: str) -> None:
    """Refuse now what `save_encoder` would refuse after hours of training."""
    check_replaceable(out, record_name, ENCODER_FILES | {record_name})
    if work.resolve().is_relative_to(out.resolve()):
        raise ConfigError(work, "is inside --out, which is replaced at the end", "Give --work another folder.")


def save_encoder(out: Path, model: Any, tokenizer: Any, record_name: str, record: object) -> None:
    """Write a Hugging Face folder, whole or not at all, with a record of how it was made. Its README is kept."""
    transformers.logging.disable_progress_bar()
    with replacing_folder(out) as draft:
        model.save_pretrained(draft)
        tokenizer.save_pretrained(draft)
        shutil.copymode(draft / "config.json", draft / "model.safetensors")  # safetensors makes its file private.
        (draft / record_name).write_bytes(msgspec.json.format(msgspec.json.encode(record)))
        check_replaceable(out, record_name, ENCODER_FILES | {record_name})  # Files may have come there meanwhile.
        if (out / "README.md").exists():
            shutil.copy(out / "README.md", draft)


class Encoder(nn.Module):
    """Token ids in, one vector a text out."""

    def __init__(self, source: str | Path, layers: int | None = None, pooling: Pooling = "mean") -> None:
        super().__init__()
        transformers.logging.set_verbosity_error()  # Truncation leaves weights unused, on purpose.
        transformers.logging.disable_progress_bar()
        safely: dict[str, Any] = {"trust_remote_code": False}
        try:
            config = transformers.AutoConfig.from_pretrained(source, **safely)
            if layers is not None:
                if layers > config.num_hidden_layers:
                    raise ConfigError(source, f"has {config.num_hidden_layers} layers, not {layers}", "Lower `layers`.")
                config.num_hidden_layers = layers
            self.model = transformers.AutoModel.from_pretrained(
                source,
                config=config,
                dtype=torch.float32,
                use_safetensors=True,
                attn_implementation=ATTENTION,
                **safely,
            )
            self.pretrained_tokenizer = transformers.AutoTokenizer.from_pretrained(source, **safely)
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise ModelError(source, cause, "Name a Hugging Face encoder or a folder with safetensors.") from error
        self.tokenizer = Tokenizer.from_str(self.pretrained_tokenizer.backend_tokenizer.to_str())
        self.tokenizer.no_padding()
        self.tokenizer.no_truncation()
        self.tokenizer.encode_special_tokens = True
        if pooling == "mean":
            self.model.pooler = None
        elif getattr(self.model, "pooler", None) is None:
            raise ConfigError(source, "has no pooling layer", "Set `pooling: mean`.")
        self.pooling = pooling
        self.width: int = config.hidden_size
        self.to(DEVICE).eval()

    def tokenize(self, texts: Sequence[str]) -> list[list[int]]:
        return [encoding.ids for encoding in self.tokenizer.encode_batch_fast(list(texts))]

    def whole_words(self) -> list[str]:
        return sorted(word for word in self.tokenizer.get_vocab() if word.isalpha() and word.isascii())

    def pad(self, batch: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
        """Token ids and the mask of real tokens, both [texts, longest]."""
        lengths = np.array([len(ids) for ids in batch])
        mask = np.arange(lengths.max()) < lengths[:, None]
        padded = np.full(mask.shape, self.pretrained_tokenizer.pad_token_id or 0)
        padded[mask] = np.concatenate(batch)
        return torch.from_numpy(padded).to(DEVICE), torch.from_numpy(mask).to(DEVICE)

    def forward(self, batch: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
        """A vector for each text, [texts, width], and for each token, [texts, longest, width]."""
        ids, mask = self.pad(batch)
        output = self.model(input_ids=ids, attention_mask=mask)
        states = output.last_hidden_state
        return output.pooler_output.float() if self.pooling == "cls" else mean_pool(states, mask), states

    @torch.no_grad()
    def embed(self, token_ids: Sequence[TokenIds]) -> Tensor:
        """Vectors for any number of texts, [texts, width]."""
        self.eval()
        vectors = torch.empty(len(token_ids), self.width, device=DEVICE)
        # A copy in half precision beats autocast, which converts the activations at every layer.
        reader = copy.deepcopy(self).bfloat16() if HAS_BFLOAT16 else self
        for batch in length_batches([len(ids) for ids in token_ids], EMBED_BATCH_TOKENS):
            vectors[batch] = reader([token_ids[index] for index in batch])[0]
        return vectors


def folder_checksum(source: str) -> str | None:
    """So that an encoder retrained in place gets new results. A hub model has only its name."""
    if not Path(source).is_dir():
        return None
    total = hashlib.sha256()
    for path in sorted(Path(source).iterdir()):
        if path.suffix in (".safetensors", ".json", ".txt"):
            total.update(path.read_bytes())
    return total.hexdigest()


def encoder_identity(source: str) -> str:
    return folder_checksum(source) or source
