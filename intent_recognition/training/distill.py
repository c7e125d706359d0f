"""Cut an encoder to a few layers, then teach it to give its teachers' sentence vectors."""

import statistics
from collections.abc import Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import Tensor, nn

from intent_recognition.checksums import fingerprint, sha256
from intent_recognition.training.augment import as_heard
from intent_recognition.training.corpus import sample_corpus
from intent_recognition.training.device import DEVICE
from intent_recognition.training.encoder import (
    Encoder,
    TokenIds,
    check_folders,
    folder_checksum,
    length_batches,
    mean_pool,
    save_encoder,
)
from intent_recognition.training.loop import optimise, warm_up_then_linear
from intent_recognition.training.narrowing import narrow_feed_forward
from intent_recognition.training.targets import project_onto, teacher_vectors

RECORD = "distillation.json"
BATCH_TOKENS = 2048
NARROWING_TEXTS = 2000
SHALLOW_EXIT_WEIGHT = 0.1
LEARNING_RATE = 1e-3


class DistillSettings(msgspec.Struct, frozen=True):
    student: str
    teachers: tuple[str, ...]
    layers: int
    feed_forward: int | None
    max_words: int
    epochs: int
    seed: int


class Student(nn.Module):
    """The cut encoder, with an exit after each earlier layer so that it can be cut again."""

    def __init__(self, encoder: Encoder, layers: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.exits = nn.Parameter(torch.eye(encoder.width, device=DEVICE).repeat(layers - 1, 1, 1))

    def forward(self, batch: Sequence[TokenIds], targets: Tensor) -> Tensor:
        ids, mask = self.encoder.pad(batch)
        states = self.encoder.model(input_ids=ids, attention_mask=mask, output_hidden_states=True).hidden_states
        *shallow, final = (mean_pool(layer, mask) for layer in states[1:])

        def distance(vectors: Tensor) -> Tensor:
            return 1 - nn.functional.cosine_similarity(vectors.float(), targets).mean()

        exits = sum(distance(vectors @ exit_) for vectors, exit_ in zip(shallow, self.exits, strict=True))
        return distance(final) + SHALLOW_EXIT_WEIGHT * exits


def _plan_batches(forms: Sequence[Sequence[TokenIds]], epochs: int, seed: int) -> list[np.ndarray]:
    """Batches of (form, text) index pairs. In each epoch every text comes once, in one of its forms."""
    rng = np.random.default_rng(seed)
    lengths = np.array([[len(ids) for ids in form] for form in forms])
    plan = []
    for _ in range(epochs):
        pairs = np.stack([rng.integers(len(forms), size=lengths.shape[1]), rng.permutation(lengths.shape[1])], axis=1)
        batches = list(length_batches(lengths[pairs[:, 0], pairs[:, 1]].tolist(), BATCH_TOKENS))
        plan += [pairs[batches[index]] for index in rng.permutation(len(batches))]
    return plan


def distill(corpus: Sequence[Path], out: Path, work: Path, settings: DistillSettings) -> dict[str, object]:
    """Write the student to `out` as a Hugging Face folder. `work` holds what a rerun resumes from."""
    check_folders(out, work, RECORD)
    encoder = Encoder(settings.student, settings.layers)
    texts = sample_corpus(corpus, settings.max_words, settings.seed)
    # Words that the corpus lacks would otherwise keep vectors that the retrained layers no longer understand.
    texts += encoder.whole_words()
    vectors = {
        name: teacher_vectors(name, texts, work / "teachers")
        for name in dict.fromkeys([*settings.teachers, settings.student])
    }
    joined = torch.cat([vectors[name] for name in settings.teachers], dim=1)
    targets = project_onto(joined.float(), vectors[settings.student].float()).to(DEVICE)

    forms = [encoder.tokenize(texts), encoder.tokenize([as_heard(text) for text in texts])]
    if settings.feed_forward:
        narrow_feed_forward(encoder, settings.feed_forward, forms[0][:NARROWING_TEXTS])
    plan = _plan_batches(forms, settings.epochs, settings.seed)
    student = Student(encoder, settings.layers)
    text_checksum = sha256("\0".join(texts).encode())
    run_id = fingerprint([settings, text_checksum, list(map(folder_checksum, vectors))])[:16]
    losses = optimise(
        student,
        torch.optim.AdamW(student.parameters(), LEARNING_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        lambda step: student([forms[form][text] for form, text in plan[step].tolist()], targets[plan[step][:, 1]]),
        steps=len(plan),
        schedule=warm_up_then_linear(0.03),
        seed=settings.seed,
        description="Distilling",
        checkpoint=work / f"{run_id}.checkpoint",
    )

    record = msgspec.to_builtins(settings) | {"texts": len(texts), "text_sha256": text_checksum, "steps": len(plan)}
    record["final_loss"] = round(statistics.fmean(losses[-100:]), 4)
    save_encoder(out, encoder.model.half(), encoder.pretrained_tokenizer, RECORD, record)
    return record
