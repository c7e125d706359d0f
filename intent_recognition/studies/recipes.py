"""A model config of either kind, with the settings to sweep."""

import itertools
import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from intent_recognition.datasets.example import Example
from intent_recognition.datasets.words import words
from intent_recognition.errors import ConfigError
from intent_recognition.resources import find_config
from intent_recognition.studies.baselines import BaselineConfig
from intent_recognition.studies.cells import Record
from intent_recognition.studies.word_vectors import WordVectors, read_word_vectors
from intent_recognition.training.config import ModelConfig, is_baseline, load_config
from intent_recognition.training.encoder import encoder_identity, folder_checksum
from intent_recognition.yaml_file import YamlFile

Config = TypeVar("Config", bound=ModelConfig | BaselineConfig)
Sweep = dict[str, list[Any]]
# Huggins et al., section 3.3.
PAPER_ENCODER_SWEEP: Sweep = {"epochs": [1, *range(5, 66, 5)], "min_steps": [0]}
_NOT_SWEPT = frozenset(["architecture", "vectors", "sweep", "batch_sizes_tried", "encoder", "teachers", "background"])


class Recipe(NamedTuple):
    name: str
    config: ModelConfig | BaselineConfig
    sweep: Sweep
    settings: Record
    vectors: WordVectors | None = None
    batch_sizes_tried: int | None = None

    @property
    def needs_validation(self) -> bool:
        return any(len(values) > 1 for values in self.sweep.values())

    def candidates(self, examples: int) -> list[Record]:
        """Each combination of swept values. The paper varies its batch sizes with the size of the training set."""
        sweep = dict(self.sweep)
        if self.batch_sizes_tried and "batch_size" in sweep:
            nearest = sorted(sweep["batch_size"], key=lambda size: abs(math.log(size / math.sqrt(examples))))
            sweep["batch_size"] = sorted(nearest[: self.batch_sizes_tried])
        return [dict(zip(sweep, values, strict=True)) for values in itertools.product(*sweep.values())]


def load_recipe(name: str, sweeps: Sequence[str], vectors: Path | None, examples: Sequence[Example]) -> Recipe:
    """`sweeps` are the values of `--sweep`. `examples` are all that the model will read."""
    file = YamlFile(find_config("models", name))
    if not is_baseline(file):
        config = closed_set(load_config(name))
        sweep = _parse_sweep(sweeps, PAPER_ENCODER_SWEEP)
        _check_sweep(config, sweep, "--sweep")
        return Recipe(name, config, sweep, encoder_settings(config))

    baseline = file.convert(BaselineConfig)
    _check_sweep(baseline, baseline.sweep, file.path)
    sweep = _parse_sweep(sweeps or ["paper"], baseline.sweep)
    _check_sweep(baseline, sweep, "--sweep")
    beside = file.path.parent / Path(baseline.vectors).expanduser()
    path = vectors or (beside if beside.is_file() else Path(baseline.vectors))
    table = read_word_vectors(path, {word for example in examples for word in words(example.text)})
    settings = msgspec.to_builtins(baseline) | {"vectors": path.name, "vectors_sha256": table.sha256}
    del settings["sweep"], settings["batch_sizes_tried"]
    tried = baseline.batch_sizes_tried if sweep.get("batch_size") is baseline.sweep.get("batch_size") else None
    return Recipe(name, baseline, sweep, settings, table, tried)


def closed_set(config: ModelConfig) -> ModelConfig:
    """Neither paper refuses text, so no background is trained."""
    return replace(config, background=False)


def encoder_settings(config: ModelConfig) -> Record:
    """The config without this machine's paths, so that a folder of results can move."""
    for teacher in config.teachers:
        if Path(teacher).is_dir():
            cause = "is a trained teacher, which may have seen examples that a draw leaves out"
            raise ConfigError(teacher, cause, "Name its config under `teachers`.")
    sha256 = folder_checksum(config.encoder)
    # A teacher's own teachers are refused by training.
    teachers = [encoder_settings(replace(load_config(name), teachers=())) for name in config.teachers]
    name = Path(config.encoder).name if sha256 else config.encoder
    anchor = config.anchor_encoder and encoder_identity(config.anchor_encoder)
    found = {"encoder": name, "encoder_sha256": sha256, "anchor_encoder": anchor, "teachers": teachers}
    return msgspec.to_builtins(config) | found


def with_values(config: Config, values: Record) -> Config:
    return msgspec.convert(msgspec.to_builtins(config) | values, type(config))


def _parse_sweep(options: Sequence[str], paper: Sweep) -> Sweep:
    sweep: Sweep = {}
    for option in options:
        key, _, values = option.partition("=")
        if option == "paper":
            sweep |= paper
        elif values:
            sweep[key] = [_parse_value(value) for value in values.split(",")]
        elif option != "none":
            raise ConfigError("--sweep", f"`{option}` is not understood", "Give paper, none or, say, epochs=5,10.")
    return sweep


def _parse_value(text: str) -> object:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        return text


def _check_sweep(config: ModelConfig | BaselineConfig, sweep: Sweep, where: object) -> None:
    keys = sorted(set(config.__struct_fields__) - _NOT_SWEPT)
    for key, values in sweep.items():
        if key not in keys:
            raise ConfigError(where, f"`{key}` can't be swept", f"Use one of: {', '.join(keys)}.")
        for value in values:
            try:
                with_values(config, {key: value})
            except msgspec.ValidationError as error:
                raise ConfigError(where, f"`{key}` can't be {value} ({error})", "Correct it.") from error
