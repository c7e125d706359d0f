"""The sentence vectors that a distilled encoder learns to produce."""

from collections.abc import Sequence
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from intent_recognition.checksums import sha256
from intent_recognition.storage import replacing_file
from intent_recognition.training.encoder import Encoder, encoder_identity
from intent_recognition.training.progress import track

SHARD_TEXTS = 16_384


def unit_vectors(encoder: Encoder, texts: Sequence[str]) -> Tensor:
    return torch.nn.functional.normalize(encoder.embed(encoder.tokenize(texts)))


def teacher_vectors(teacher: str, texts: Sequence[str], cache: Path) -> Tensor:
    """One teacher's unit vectors. Each finished shard is kept under its checksum, so a rerun resumes."""
    encoder, identity = Encoder(teacher), encoder_identity(teacher)
    shards = []
    for start in track(range(0, len(texts), SHARD_TEXTS), f"Reading with {teacher}"):
        shard = texts[start : start + SHARD_TEXTS]
        path = cache / (sha256("\0".join([identity, *shard]).encode()) + ".safetensors")
        if not path.exists():
            vectors = unit_vectors(encoder, shard).half().cpu()
            with replacing_file(path) as file:
                file.write(safetensors.torch.save({"vectors": vectors}))
        shards.append(safetensors.torch.load_file(path)["vectors"])
    return torch.cat(shards)


def project_onto(teachers: Tensor, own: Tensor) -> Tensor:
    """Shrink the teachers' joined vectors to the student's width, keeping their distances.

    Of all the rotations that do so, the one nearest the student's `own` uncut vectors leaves least to relearn.
    """
    _, directions = torch.linalg.eigh(teachers.T @ teachers)
    reduced = teachers @ directions[:, -own.shape[1] :]
    left, _, right = torch.linalg.svd(reduced.T @ own, full_matrices=False)
    return torch.nn.functional.normalize(reduced @ left @ right)
