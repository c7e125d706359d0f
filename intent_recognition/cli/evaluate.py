import functools
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from intent_recognition.cli.common import JsonFlag, LanguageOption, SeedOption, print_json, print_text
from intent_recognition.errors import ConfigError, DataError
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.terminal import print_warnings

if TYPE_CHECKING:
    from intent_recognition.datasets.example import Dataset
    from intent_recognition.evaluation.trial import Trial

MAX_FOLDS = 20
_tell = functools.partial(typer.echo, err=True)


def evaluate(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders of labelled examples.")],
    models: Annotated[
        list[Path] | None,
        typer.Option("--model", metavar="DIR", help="A bundle to test; repeat to compare. Default: the shipped one."),
    ] = None,
    configs: Annotated[
        list[str] | None,
        typer.Option("--config", metavar="NAME|FILE", help="A config to cross-validate; repeat to compare."),
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="FILE.html", help="Write the full report here.")] = None,
    min_accuracy: Annotated[
        float | None, typer.Option(metavar="0..1", help="Exit with 1 if any accuracy is below this.")
    ] = None,
    folds: Annotated[
        int | None, typer.Option(metavar="N", help="For --config. Default: 5, or 2 for a very small set.")
    ] = None,
    language: LanguageOption = None,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Score bundles on test examples, or configs by cross-validation."""
    _check_options(report, min_accuracy, folds, bool(configs))
    from intent_recognition.datasets.files import shown
    from intent_recognition.datasets.reading import read_dataset
    from intent_recognition.evaluation.comparison import as_text
    from intent_recognition.evaluation.report import write_report
    from intent_recognition.evaluation.summary import summarise

    dataset, source = read_dataset(data, language), ", ".join(map(shown, data))
    print_warnings(dataset.notes)
    if min_accuracy is not None and all(example.intent == OUT_OF_SCOPE for example in dataset.examples):
        raise DataError(source, "is all out of scope, so it has no accuracy", "Add examples, or drop --min-accuracy.")
    trials = _run_trials(dataset, models or [], configs or [], folds, seed)
    summaries = summarise(trials)
    print_warnings(warning for summary in summaries for warning in summary.warnings)
    if as_json:
        for summary in summaries:
            print_json(summary.record())
    else:
        print_text(as_text(summaries))
    if report:
        write_report(report, source, trials, summaries)
        _tell(f"The report is in {report}")
    failures = [
        f"failed: {summary.model}: accuracy {summary.accuracy.value:.6g} is below the minimum of {min_accuracy}."
        for summary in summaries
        if min_accuracy and summary.accuracy and summary.accuracy.value < min_accuracy
    ]
    if failures:
        _tell("\n".join(failures))
        raise typer.Exit(1)


def _check_options(report: Path | None, min_accuracy: float | None, folds: int | None, has_configs: bool) -> None:
    # The suffix also keeps a slip of the hand from replacing the examples.
    if report and (report.suffix.lower() not in (".html", ".htm") or report.is_dir()):
        raise ConfigError(report, "is no place for the report", "Give a file name that ends in .html.")
    if min_accuracy is not None and not 0 <= min_accuracy <= 1:
        raise ConfigError("--min-accuracy", f"{min_accuracy:g} is not from 0 to 1", "For 90%, give 0.9.")
    if folds is not None and not (has_configs and 2 <= folds <= MAX_FOLDS):
        raise ConfigError("--folds", f"needs --config, and a number from 2 to {MAX_FOLDS}", "Correct it, or drop it.")


def _run_trials(
    dataset: "Dataset", models: Sequence[Path], configs: Sequence[str], fold_count: int | None, seed: int
) -> list["Trial"]:
    from intent_recognition.datasets.files import shown
    from intent_recognition.evaluation.trial import try_model

    examples = dataset.examples
    if not configs:
        return [try_model(folder, examples) for folder in models] or [try_model(None, examples)]
    from intent_recognition.evaluation.cross_validation import cross_validate, split
    from intent_recognition.training.config import load_config

    # Training takes minutes, so all that can be refused comes first.
    recipes = {shown(Path(name)): load_config(name) for name in configs}
    folds = split(dataset, fold_count, seed)
    trials = [try_model(folder, examples) for folder in models]
    return trials + [cross_validate(name, recipe, examples, folds, seed, _tell) for name, recipe in recipes.items()]
