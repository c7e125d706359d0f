"""The experiments of the two papers. docs/papers.md describes each."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from intent_recognition.cli.common import JsonFlag, SeedOption, print_json, print_text
from intent_recognition.errors import ConfigError, needs_extra
from intent_recognition.studies.tables import as_table

OUT = Path("study-results")

Train = Annotated[Path, typer.Argument(metavar="TRAIN", help="A file or folder of examples.")]
Test = Annotated[Path | None, typer.Option("--test", metavar="DATA", help="To score on. Default: a fifth of TRAIN.")]
Valid = Annotated[Path | None, typer.Option("--valid", metavar="DATA", help="To choose on. Default: part of TRAIN.")]
Sizes = Annotated[str, typer.Option("--sizes", "--size", metavar="N,...", help="Examples per intent, or `all`.")]
Draws = Annotated[int, typer.Option("--draws", min=1, max=1000, help="Random training sets of each size.")]
Config = Annotated[str, typer.Option("--config", metavar="NAME|FILE", help="The recipe.")]
Encoders = Annotated[
    list[str] | None,
    typer.Option("--encoder", metavar="NAME", help="A hub name, folder or config; repeat it. Default: compact."),
]
Sweeps = Annotated[
    list[str] | None,
    typer.Option("--sweep", metavar="paper|none|KEY=A,B", help="Settings to choose among on validation; repeat it."),
]
Vectors = Annotated[Path | None, typer.Option("--vectors", metavar="FILE", help="GloVe-format, for the baselines.")]
Out = Annotated[Path, typer.Option("--out", metavar="DIR", help="Results and plots. A rerun resumes from it.")]
Jobs = Annotated[int, typer.Option("--jobs", min=1, help="Cells to run at once.")]

study = typer.Typer(help="Run an experiment from the papers.", no_args_is_help=True, rich_markup_mode=None)


@study.command()
def curve(
    train: Train,
    test: Test = None,
    valid: Valid = None,
    config: Annotated[
        list[str] | None, typer.Option(metavar="NAME|FILE", help="The recipe; repeat it. Default: compact.")
    ] = None,
    sizes: Sizes = "1,5,10,25,50,100,all",
    draws: Draws = 3,
    sweep: Sweeps = None,
    vectors: Vectors = None,
    out: Out = OUT,
    jobs: Jobs = 1,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Accuracy against examples per intent, and whether more would help."""
    from intent_recognition.studies.splits import read_splits

    wanted, splits = _sizes(sizes), read_splits(train, valid, [test] if test else [], seed)
    with needs_extra("train"):
        from intent_recognition.studies.cells import Workspace
        from intent_recognition.studies.curve import study_curve
        from intent_recognition.studies.recipes import load_recipe

    recipes = [load_recipe(name, sweep or [], vectors, splits.everything) for name in config or ["compact"]]
    _show(study_curve(recipes, splits, wanted, draws, seed, Workspace(out, jobs)), out, as_json)


@study.command()
def styles(
    survey: Annotated[Path, typer.Argument(metavar="SURVEY", help="Examples worded as people answer.")],
    definition: Annotated[Path, typer.Argument(metavar="DEFINITION", help="Examples worded as descriptions.")],
    test: Annotated[list[Path], typer.Option(metavar="DATA", help="To score on; repeat it.")],
    config: Config = "compact",
    sizes: Sizes = "1,5,10,25,50,100",
    draws: Draws = 1,
    sweep: Sweeps = None,
    vectors: Vectors = None,
    out: Out = OUT,
    jobs: Jobs = 1,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Compare Survey, Definition and Mixed examples, with confusion matrices."""
    from intent_recognition.studies.splits import Splits, read_labelled, read_splits

    wanted, first = _sizes(sizes), read_splits(survey, None, test, seed)
    second = Splits(read_labelled(definition), [], first.tests)
    with needs_extra("train"):
        from intent_recognition.studies.cells import Workspace
        from intent_recognition.studies.recipes import load_recipe
        from intent_recognition.studies.styles import study_styles

    recipe = load_recipe(config, sweep or [], vectors, first.everything + second.train)
    _show(study_styles(recipe, first, second, wanted, draws, seed, Workspace(out, jobs)), out, as_json)


@study.command()
def probe(
    train: Train,
    test: Test = None,
    valid: Valid = None,
    encoder: Encoders = None,
    sizes: Sizes = "all",
    out: Out = OUT,
    jobs: Jobs = 1,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Accuracy of a logistic regression on a frozen encoder."""
    from intent_recognition.studies.splits import read_splits

    wanted, splits = _sizes(sizes), read_splits(train, valid, [test] if test else [], seed)
    with needs_extra("train"):
        from intent_recognition.studies.cells import Workspace
        from intent_recognition.studies.encoders import find_encoder
        from intent_recognition.studies.probe import study_probe

    encoders = [find_encoder(name) for name in encoder or ["compact"]]
    _show(study_probe(encoders, splits, wanted, seed, Workspace(out, jobs)), out, as_json)


@study.command()
def cluster(
    data: Annotated[Path, typer.Argument(metavar="DATA", help="A file or folder of examples.")],
    encoder: Encoders = None,
    clusters: Annotated[str, typer.Option(metavar="K,...", help="Default: 4 to 256, and the number of intents.")] = "",
    out: Out = OUT,
    jobs: Jobs = 1,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Adjusted mutual information between K-means clusters and intents."""
    from intent_recognition.studies.splits import read_labelled

    counts, examples = _counts(clusters, "--clusters"), read_labelled(data)
    with needs_extra("train"):
        from intent_recognition.studies.cells import Workspace
        from intent_recognition.studies.cluster import study_cluster
        from intent_recognition.studies.encoders import find_encoder

    encoders = [find_encoder(name) for name in encoder or ["compact"]]
    _show(study_cluster(encoders, examples, counts, seed, Workspace(out, jobs)), out, as_json)


@study.command()
def depth(
    train: Train,
    test: Test = None,
    config: Config = "compact",
    encoder: Annotated[str | None, typer.Option(metavar="NAME", help="In place of the config's encoder.")] = None,
    layers: Annotated[str, typer.Option(metavar="N,...", help="Default: every depth.")] = "",
    size: Annotated[int | None, typer.Option(min=1, help="Examples per intent. Default: all.")] = None,
    frozen: Annotated[bool, typer.Option("--frozen", help="Fit only the head, which is quicker.")] = False,
    out: Out = OUT,
    jobs: Jobs = 1,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Accuracy and time of the exported model, cut to each depth."""
    from intent_recognition.studies.splits import read_splits

    depths, splits = _counts(layers, "--layers"), read_splits(train, None, [test] if test else [], seed)
    with needs_extra("train"):
        from intent_recognition.studies.cells import Workspace
        from intent_recognition.studies.depth import depth_config, study_depth

    recipe = depth_config(config, encoder, frozen)
    _show(study_depth(recipe, splits, depths, size, seed, Workspace(out, jobs)), out, as_json)


@study.command()
def download(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The sets go in DIR/benchmarks.")],
    sets: Annotated[list[str] | None, typer.Option("--set", metavar="NAME", help="Only this one; repeat it.")] = None,
    origin: Annotated[str, typer.Option("--from", metavar="URL|DIR", help="A mirror, or a folder of clones.")] = "",
    as_json: JsonFlag = False,
) -> None:
    """Fetch ATIS, Snips, Banking77, CLINC150 and HWU64, and check them."""
    from intent_recognition.studies import public_sets

    for record in public_sets.download(public_sets.catalogue(sets or []), folder, origin or public_sets.ORIGIN):
        if as_json:
            print_json(record)
        else:
            print_text(f"{record['file']}: {'fetched' if record['fetched'] else 'already there'}")


def _counts(text: str, option: str) -> list[int]:
    parts = text.replace(",", " ").split()
    if wrong := [part for part in parts if not (part.isdecimal() and len(part) < 10 and int(part))]:
        raise ConfigError(option, f"`{wrong[0]}` is not a count", "Give whole numbers from 1, such as 2,4.")
    return sorted(set(map(int, parts)))


def _sizes(text: str) -> list[int | None]:
    parts = text.replace(",", " ").split() or ["all"]
    counts = _counts(",".join(part for part in parts if part != "all"), "--sizes")
    return [*counts, None] if "all" in parts else [*counts]


def _show(records: Sequence[dict[str, Any]], out: Path, as_json: bool) -> None:
    if as_json:
        for record in records:
            print_json(record)
    else:
        print_text(f"{as_table(records)}\nSaved in {out}")
