"""Accuracy and time of an encoder cut to each depth: Table 3 of Pressel et al."""

import statistics
from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from intent_recognition.errors import ConfigError
from intent_recognition.evaluation.trial import try_bundle
from intent_recognition.studies.cells import Cell, Record, Workspace
from intent_recognition.studies.encoders import find_encoder
from intent_recognition.studies.plots import plot_depths
from intent_recognition.studies.recipes import closed_set, encoder_settings
from intent_recognition.studies.splits import Size, Splits
from intent_recognition.training.config import ModelConfig, load_config
from intent_recognition.training.encoder import Encoder
from intent_recognition.training.export import export
from intent_recognition.training.fitting import Lessons, fit
from intent_recognition.training.task import Task


def depth_config(name: str, encoder: str | None, frozen: bool) -> ModelConfig:
    """The named recipe, maybe on another encoder, and maybe with only its head fitted."""
    config = closed_set(load_config(name))
    if encoder:
        config = replace(config, encoder=find_encoder(encoder).source)
    return replace(config, epochs=0, min_steps=0, probe_first=True) if frozen else config


def study_depth(
    config: ModelConfig, splits: Splits, depths: Sequence[int], size: Size, seed: int, workspace: Workspace
) -> list[Record]:
    """With no `depths`, try every one."""
    whole = Encoder(config.encoder).model.config.num_hidden_layers
    if max(depths, default=0) > whole:
        raise ConfigError(config.encoder, f"has {whole} layers, not {max(depths)}", "Lower `--layers`.")
    splits = splits.drawn(size, seed)
    settings = encoder_settings(config)
    facts = {"study": "depth", "size": size or "all", "seed": seed, "data_sha256": splits.checksums()}
    cells = [
        Cell(
            facts | {"encoder": settings["encoder"], "layers": layers, "settings": settings | {"layers": layers}},
            partial(_measure, replace(config, layers=layers), splits, seed),
        )
        for layers in depths or range(1, whole + 1)
    ]
    records = workspace.run(cells)
    workspace.publish("depth", records)
    plot_depths(records, workspace.folder / "depth.png")
    return records


def _measure(config: ModelConfig, splits: Splits, seed: int) -> Record:
    """As in the paper, it is the ONNX export that is scored and timed."""
    task = Task.of(splits.train, {})
    network = fit(config, task, Lessons(splits.train), seed, f"Training {config.layers} layers")
    (test,) = splits.tests.values()
    trial = try_bundle(export(network, config, task), test, config.encoder)
    return {
        "accuracy": statistics.fmean(outcome.right for outcome in trial.outcomes),
        "median_ms": statistics.median(outcome.latency_ms for outcome in trial.outcomes),
        "size_mb": trial.size_bytes / 1e6,
    }
