"""Fine-tune a network on examples."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import msgspec
import numpy as np
import torch
from torch import Tensor, nn

from intent_recognition.datasets.example import Example
from intent_recognition.errors import ConfigError, DataError
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.entities import UNTAGGED, tag_tokens
from intent_recognition.training.augment import Augmenter, name_as_text
from intent_recognition.training.config import ModelConfig, load_config
from intent_recognition.training.device import DEVICE
from intent_recognition.training.encoder import Encoder, TokenIds
from intent_recognition.training.loop import optimise, warm_up_then_linear
from intent_recognition.training.network import Network
from intent_recognition.training.progress import track
from intent_recognition.training.targets import project_onto, unit_vectors
from intent_recognition.training.task import UNLABELLED, Task

MAX_EXAMPLE_TOKENS = 510
# A larger pool wastes less on padding, but would make the batches of a small set much the same in every epoch.
MIN_POOL_BATCHES, LESSONS_PER_POOL_BATCH = 4, 4000
BACKGROUND_SHARE = 0.125
TAG_LOSS_WEIGHT = 5.0
TAGGER_LEARNING_RATE = 1e-2
TEACHER_TEMPERATURE = 2.0


class Lessons(msgspec.Struct, frozen=True):
    """`background` is generic text to refuse. `unlabelled` is text that only teachers and an anchor encoder teach.

    `read_before` keeps each anchor encoder's vectors by text, which are costly, for the next fit.
    """

    examples: Sequence[Example]
    background: Sequence[Example] = ()
    unlabelled: Sequence[str] = ()
    entity_values: Mapping[str, Iterable[str]] = {}
    read_before: dict[str, dict[str, Tensor]] = {}


def fit(config: ModelConfig, task: Task, lessons: Lessons, seed: int, description: str) -> Network:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    network = Network(config, task)
    encoder = network.encoder
    rows = list(lessons.examples)
    if config.names_as_examples:
        rows += [Example(name_as_text(label), label) for label in task.labels]
    if config.learns_from_unlabelled:
        rows += [Example(text, UNLABELLED) for text in lessons.unlabelled]
    if config.anchor_encoder:  # So that it also learns what the words outside the examples mean.
        rows += [Example(word, UNLABELLED) for word in encoder.whole_words()]
    lesson_count = len(rows)
    rows += lessons.background
    taught = _ask_teachers(config, task, lessons, rows, seed) if config.teachers else None

    token_ids = example_tokens(encoder, rows)
    targets = torch.tensor(task.targets(rows), device=DEVICE)
    anchors = _prepare(network, config, token_ids, targets)
    if config.anchor_encoder and anchors is not None:
        stronger = _read_with(config.anchor_encoder, [row.text for row in rows], lessons)
        anchors = project_onto(stronger, nn.functional.normalize(anchors))

    steps = max(config.min_steps, config.epochs * math.ceil(lesson_count / config.batch_size))
    plan = _plan_batches([len(ids) for ids in token_ids], lesson_count, config.batch_size, steps, rng)
    augment = Augmenter(lessons.examples, lessons.entity_values, config.word_dropout, rng)

    def loss_at(step: int) -> Tensor:
        indices = plan[step]
        batch = [augment(rows[index]) if config.augment or config.word_dropout else rows[index] for index in indices]
        encodings = encoder.tokenizer.encode_batch([example.text for example in batch])
        vectors, states = encoder([encoding.ids for encoding in encodings])
        logits = network.logits(vectors)
        loss = network.label_loss(logits, targets[indices], config.label_smoothing)
        if config.anchor_weight and anchors is not None:
            # Examples can't replace what an encoder knows, so vectors are held near its own, or a stronger one's.
            loss += config.anchor_weight * (1 - nn.functional.cosine_similarity(vectors, anchors[indices]).mean())
        if taught is not None:
            predicted = torch.cat([part.log_softmax(1) for part in _softened(task, logits)], dim=1)
            loss += TEACHER_TEMPERATURE**2 * nn.functional.kl_div(predicted, taught[indices], reduction="batchmean")
        if network.tagger:
            tags = torch.full(states.shape[:2], UNTAGGED)
            for row, (example, encoding) in enumerate(zip(batch, encodings, strict=True)):
                if example.intent not in (UNLABELLED, OUT_OF_SCOPE):
                    tags[row, : len(encoding)] = torch.tensor(tag_tokens(encoding, example.entities, task.entity_types))
            scores = network.tagger(states).float().transpose(1, 2)
            errors = nn.functional.cross_entropy(scores, tags.to(DEVICE), reduction="sum")
            loss += TAG_LOSS_WEIGHT * errors / max(int((tags != UNTAGGED).sum()), 1)
        return loss

    network.train()
    optimiser = _optimiser(network, config)
    schedule = warm_up_then_linear(0.1)
    optimise(network, optimiser, loss_at, steps=steps, schedule=schedule, seed=seed, description=description)
    network.remember(token_ids, targets[:, 0])
    return network.eval()


def _prepare(network: Network, config: ModelConfig, token_ids: Sequence[TokenIds], targets: Tensor) -> Tensor | None:
    """Give the head its first weights, and return the rows' first vectors where they are needed."""
    if config.pooling == "cls" and not (config.probe_first or config.anchor_weight):
        return None
    anchors = network.encoder.embed(token_ids)
    if config.probe_first:
        network.probe(anchors, targets)
    elif config.pooling == "mean":
        network.start_from_means(anchors, targets)
    return anchors


def _read_with(source: str, texts: Sequence[str], lessons: Lessons) -> Tensor:
    known = lessons.read_before.setdefault(source, {})
    if unread := [text for text in dict.fromkeys(texts) if text not in known]:
        known.update(zip(unread, unit_vectors(Encoder(source), unread), strict=True))
    return torch.stack([known[text] for text in texts])


def example_tokens(encoder: Encoder, examples: Sequence[Example]) -> list[list[int]]:
    tokenised = encoder.tokenize([example.text for example in examples])
    for example, ids in zip(examples, tokenised, strict=True):
        if len(ids) > MAX_EXAMPLE_TOKENS:
            cause = f"the example has {len(ids)} tokens, over the limit of {MAX_EXAMPLE_TOKENS}"
            raise DataError(example.origin or "examples", cause, "Shorten or split it.")
    return tokenised


def _softened(task: Task, logits: Tensor) -> Sequence[Tensor]:
    return (logits / TEACHER_TEMPERATURE).split(task.head_widths, dim=1)


def _ask_teachers(config: ModelConfig, task: Task, lessons: Lessons, rows: Sequence[Example], seed: int) -> Tensor:
    """The teachers' mean probabilities for every row. A teacher is a bundle, or a config to train first."""
    texts, opinions = [row.text for row in rows], []
    for number, name in enumerate(config.teachers, start=1):
        if Path(name).is_dir():
            logits = _ask_bundle(name, task, texts)
        else:
            teacher_config = load_config(name)
            if teacher_config.teachers:
                raise ConfigError(name, "is a teacher that has teachers of its own", "Remove its `teachers`.")
            teacher = fit(teacher_config, task, lessons, seed + number, f"Training teacher {number}")
            logits = teacher.predict(teacher.encoder.tokenize(texts))
        opinions.append(torch.cat([part.softmax(1) for part in _softened(task, logits)], dim=1))
    return torch.stack(opinions).mean(0)


def _ask_bundle(folder: str, task: Task, texts: Sequence[str]) -> Tensor:
    teacher = IntentClassifier.load(folder)
    heads = {name: head.labels for name, head in teacher.manifest.heads.items()}
    if (teacher.labels, heads) != (task.labels, task.head_labels):
        raise ConfigError(folder, "is a teacher with other intents than the examples", "Train it on these examples.")
    return torch.tensor(np.array([teacher.read(text)[1][0] for text in track(texts, "Asking a teacher")])).to(DEVICE)


def _optimiser(network: Network, config: ModelConfig) -> torch.optim.Optimizer:
    if config.freeze != "nothing":
        frozen = network.encoder if config.freeze == "encoder" else network.encoder.model.get_input_embeddings()
        frozen.requires_grad_(False)
    groups = [
        {"params": list(network.encoder.parameters()), "lr": config.learning_rate},
        {"params": list(network.head.parameters()), "lr": config.head_learning_rate},
    ]
    if network.tagger:
        groups.append({"params": list(network.tagger.parameters()), "lr": TAGGER_LEARNING_RATE})
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def _plan_batches(lengths: Sequence[int], lessons: int, size: int, steps: int, rng: random.Random) -> list[list[int]]:
    """Shuffled batches of row indices, sorted by length within pools to save padding.

    Rows from `lessons` on are background, of which each batch gets a few however many there are.
    """
    background = range(lessons, len(lengths))
    batches = max(MIN_POOL_BATCHES, lessons // LESSONS_PER_POOL_BATCH)
    pool_size = size * batches
    queue: list[int] = []
    plan: list[list[int]] = []
    while len(plan) < steps:
        while len(queue) < pool_size:
            queue = rng.sample(range(lessons), lessons) + queue
        pool = [queue.pop() for _ in range(pool_size)]
        pool += rng.sample(background, min(len(background), int(pool_size * BACKGROUND_SHARE)))
        pool.sort(key=lengths.__getitem__)
        cuts = [len(pool) * part // batches for part in range(batches + 1)]
        plan += [pool[cuts[part] : cuts[part + 1]] for part in rng.sample(range(batches), batches)]
    return plan
