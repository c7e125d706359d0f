"""How a model is trained: the files of config/models."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec

from intent_recognition.errors import ConfigError
from intent_recognition.resources import CONFIG, MODELS, find_config
from intent_recognition.yaml_file import YamlFile

Pooling = Literal["mean", "cls"]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Count = Annotated[int, msgspec.Meta(ge=1, le=1_000_000)]


class ModelConfig(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """docs/authors.md describes each key."""

    encoder: str
    layers: Count | None = None
    pooling: Pooling = "mean"
    window_tokens: Annotated[int, msgspec.Meta(ge=8, le=512)] = 256

    epochs: Annotated[int, msgspec.Meta(ge=0, le=1000)] = 5
    min_steps: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0
    batch_size: Count = 32
    learning_rate: Share = 1e-4
    head_learning_rate: Share = 1e-3
    freeze: Literal["nothing", "embeddings", "encoder"] = "embeddings"
    probe_first: bool = True
    label_smoothing: Share = 0.0
    augment: bool = False
    word_dropout: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.0
    names_as_examples: bool = False
    anchor_weight: Annotated[float, msgspec.Meta(ge=0, le=1000)] = 0.0
    anchor_encoder: str | None = None
    neighbour_weight: Annotated[float, msgspec.Meta(ge=0, le=1000)] = 0.0
    background: bool = True
    teachers: tuple[str, ...] = ()

    held_out_share: Annotated[float, msgspec.Meta(ge=0, le=0.5)] = 0.2
    refit: bool = True
    out_of_scope_share: Annotated[float, msgspec.Meta(gt=0, lt=1)] = 0.15
    threshold: Share = 0.5
    quantise: bool = True

    def __post_init__(self) -> None:
        if self.anchor_encoder and not self.anchor_weight:
            raise ValueError("`anchor_encoder` needs an `anchor_weight` above 0")

    @property
    def learns_from_unlabelled(self) -> bool:
        return bool(self.teachers or self.anchor_encoder)


def is_baseline(file: YamlFile) -> bool:
    return isinstance(file.content, dict) and "architecture" in file.content


def encoder_source(name: str, beside: Path) -> str:
    """A folder in `beside`, a shipped encoder, or else a name on the Hugging Face hub."""
    return next((str(place) for place in (beside / Path(name).expanduser(), MODELS / name) if place.is_dir()), name)


def load_config(name_or_file: str | Path) -> ModelConfig:
    """Folders and files named in a config are looked for beside it; then among those that ship."""
    path = find_config("models", name_or_file)
    file = YamlFile(path)
    if is_baseline(file):
        raise ConfigError(name_or_file, "is a baseline, which makes no bundle", "Use it with `study curve`.")
    config = file.convert(ModelConfig)

    def find_teacher(name: str) -> str:
        places = (path.parent / Path(name).expanduser(), CONFIG / "models" / f"{name}.yaml")
        return next((str(place) for place in places if place.exists()), name)

    return msgspec.structs.replace(
        config,
        encoder=encoder_source(config.encoder, path.parent),
        anchor_encoder=config.anchor_encoder and encoder_source(config.anchor_encoder, path.parent),
        teachers=tuple(map(find_teacher, config.teachers)),
    )
