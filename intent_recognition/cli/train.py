from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, LanguageOption, SeedOption, print_summary
from intent_recognition.errors import ConfigError, needs_extra
from intent_recognition.terminal import print_warnings

MAX_UNLABELLED_WORDS = 500_000


def train(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders of examples.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the bundle goes.")],
    config: Annotated[str, typer.Option(metavar="compact|accurate|bert|FILE", help="The recipe.")] = "compact",
    unlabelled: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Text for the config's teachers or anchor encoder.")
    ] = None,
    language: LanguageOption = None,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Turn examples into a bundle."""
    from intent_recognition.datasets.reading import read_dataset
    from intent_recognition.training.config import load_config
    from intent_recognition.training.corpus import sample_corpus
    from intent_recognition.training.task import Task

    # The quick checks come before torch, which takes seconds to import.
    if not load_config(config).learns_from_unlabelled and unlabelled:
        raise ConfigError(config, "has no teachers to label `--unlabelled` text", "Add `teachers: [accurate]`.")
    dataset = read_dataset(data, language)
    print_warnings([*dataset.notes, *Task.of(dataset.examples, {}).warnings])
    texts = sample_corpus(unlabelled, MAX_UNLABELLED_WORDS, seed) if unlabelled else []
    with needs_extra("train"):
        from intent_recognition.training.train import train as train_bundle

    print_summary(train_bundle(dataset, config, out, seed, texts), as_json)
