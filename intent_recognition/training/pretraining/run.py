"""A corpus in, a Hugging Face encoder folder out."""

import hashlib
import itertools
import math
from collections.abc import Collection, Sequence
from pathlib import Path

import msgspec
import torch
from tokenizers import Tokenizer

from intent_recognition.checksums import fingerprint
from intent_recognition.errors import ConfigError, DataError, ModelError, StorageError
from intent_recognition.storage import replacing_file
from intent_recognition.training.corpus import corpus_files, holds_conversations
from intent_recognition.training.encoder import check_folders, save_encoder
from intent_recognition.training.loop import optimise, warm_up_then_cosine
from intent_recognition.training.pretraining.batches import BatchStream
from intent_recognition.training.pretraining.learner import CONVERSATIONS, GENERAL, Learner
from intent_recognition.training.pretraining.processes import all_agree, joined_processes
from intent_recognition.training.pretraining.settings import PretrainSettings
from intent_recognition.training.pretraining.source import Source
from intent_recognition.training.pretraining.vocabulary import for_transformers, learn_vocabulary

RECORD = "pretraining.json"
WEIGHT_DECAY = 1e-3


def pretrain(
    corpus: Sequence[Path],
    out: Path,
    work: Path,
    settings: PretrainSettings,
    checkpoint_every: int,
) -> dict[str, object] | None:
    """Write the encoder to `out` and return a summary; of several processes, only the first does either.

    `work` holds what a rerun resumes from.
    """
    check_folders(out, work, RECORD)
    files = corpus_files(corpus)
    by_kind = {
        GENERAL: [file for file in files if not holds_conversations(file)],
        CONVERSATIONS: [file for file in files if holds_conversations(file)],
    }
    with joined_processes() as (rank, processes):
        settings = settings.completed(bool(by_kind[GENERAL]), bool(by_kind[CONVERSATIONS]), processes)
        checksum = fingerprint({kind: list(map(_file_checksum, found)) for kind, found in by_kind.items()})
        sources = {kind: Source(found) for kind, found in by_kind.items() if found}
        tokenizer = _vocabulary(sources.values(), settings, work, checksum)
        streams = {
            kind: BatchStream(source, tokenizer, settings.max_tokens, settings.batch_tokens, settings.seed)
            for kind, source in sources.items()
        }
        torch.manual_seed(settings.seed)
        learner = Learner(settings, tokenizer.get_vocab_size(), streams)
        before = learner.held_out_losses()
        if settings.steps:
            _train(learner, work, fingerprint([checksum, tokenizer.to_str()]), checkpoint_every, rank, processes)
    if rank:
        return None

    after = learner.held_out_losses() if settings.steps else dict(before)
    if not math.isfinite(after["all"] or 0):
        raise ModelError(out, "the training diverged", "Lower --learning-rate.")
    record = msgspec.to_builtins(settings) | {
        "vocabulary": tokenizer.get_vocab_size(),  # A small corpus has fewer merges to offer.
        "parameters": learner.encoder.num_parameters(),
        "processes": processes,
        "corpus_sha256": checksum,
    }
    for name in before:
        prefix = "held_out_loss" if name == "all" else f"{name}_loss"
        record |= {f"{prefix}_before": before[name], f"{prefix}_after": after[name]}
    save_encoder(out, learner.encoder, for_transformers(tokenizer), RECORD, record)
    return {"out": str(out)} | record


def _train(learner: Learner, work: Path, data_id: str, checkpoint_every: int, rank: int, processes: int) -> None:
    settings = learner.settings
    checkpoint = work / f"{fingerprint([data_id, settings])[:16]}.checkpoint"
    # Runs with and without masked turns are the same until the last stage, so the second starts from there.
    either_masking = msgspec.structs.replace(settings, masked_turns=False)
    branch = work / f"{fingerprint([data_id, either_masking])[:16]}.branch.checkpoint"
    if not all_agree(int(fingerprint([checkpoint.name, checkpoint.exists(), branch.exists()])[:15], 16)):
        cause = "the processes differ in their settings, corpus or checkpoints"
        raise ConfigError(work, cause, "Give them the same options, and a --work folder that all can read.")
    optimise(
        learner.train(),
        torch.optim.AdamW(learner.parameters(), settings.learning_rate, weight_decay=WEIGHT_DECAY, fused=True),
        lambda step: learner.loss_at(step, rank, processes),
        steps=settings.steps,
        schedule=warm_up_then_cosine((settings.warm_up_steps or 0) / settings.steps),
        seed=settings.seed,
        description="Pre-training",
        checkpoint=checkpoint,
        checkpoint_every=checkpoint_every,
        branch=(settings.last_stage_step, branch),
    )


def _vocabulary(sources: Collection[Source], settings: PretrainSettings, work: Path, checksum: str) -> Tokenizer:
    """It is learned from every kind of text, used in this run or not, so that runs on one corpus share it."""
    path = work / f"{fingerprint([checksum, settings.vocabulary, settings.vocabulary_turns])[:16]}.tokenizer.json"
    if not path.exists():
        each = math.ceil(settings.vocabulary_turns / len(sources))
        turns = (turn for source in sources for turn in itertools.islice(source.turns(), each))
        content = learn_vocabulary(turns, settings.vocabulary).to_str().encode()
        with replacing_file(path) as file:
            file.write(content)
    try:
        return Tokenizer.from_file(str(path))
    except Exception as error:  # tokenizers raises nothing narrower.
        raise StorageError(path, f"can't be read ({error})", "Delete it.") from error


def _file_checksum(file: Path) -> str:
    digest = hashlib.sha256()
    try:
        with file.open("rb") as content:
            while block := content.read(1 << 20):
                digest.update(block)
    except OSError as error:
        raise DataError(file, error.strerror or error, "Check the path.") from error
    return digest.hexdigest()
