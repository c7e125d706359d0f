"""`check`: what to improve in a set of examples, before training on it."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from intent_recognition.cli.common import JsonFlag, LanguageOption, print_json, print_text

if TYPE_CHECKING:
    from intent_recognition.datasets.checks.agreement import Agreement
    from intent_recognition.datasets.checks.report import Report

LINES_PER_LIST = 10
PLACES_PER_LINE = 3


def check(
    data: Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders of examples.")],
    language: LanguageOption = None,
    show_all: Annotated[bool, typer.Option("--all", help="List every finding, not ten of each kind.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Find what to improve in your examples: too few, copies, conflicts, wrong labels and overlapping intents."""
    from intent_recognition.datasets.checks.report import check_dataset
    from intent_recognition.datasets.reading import read_dataset

    report = check_dataset(read_dataset(data, language))
    if as_json:
        print_json(report)
    else:
        print_text("\n".join(_lines(report, None if show_all else LINES_PER_LIST)))


def _lines(report: "Report", limit: int | None) -> Iterator[str]:
    yield from _table(report)
    if report.agreement:
        yield from _agreement(report.agreement, limit)
    if report.notes:
        yield "\nNotes"
        yield from _listed(list(report.notes), None)
    for kind, group in itertools.groupby(report.problems, key=lambda problem: problem.kind):
        problems = list(group)
        title = "probably mislabelled" if kind == "mislabelled" else kind.replace("_", " ")
        yield f"\n{title.capitalize()} ({len(problems)}). {problems[0].advice}"
        yield from _listed([problem.message + _places(problem.origins) for problem in problems], limit)
    if not report.problems:
        yield "\nNo problems found."


def _table(report: "Report") -> Iterator[str]:
    vocabulary = report.vocabulary
    rows = [(intent, count, vocabulary.per_intent[intent]) for intent, count in report.intents.items()]
    rows.append((f"all intents ({len(rows)})", report.examples, vocabulary.overall))
    width = min(max(len(name) for name, _, _ in rows), 60)
    yield f"{'intent':{width}}  examples  type-token ratio  words seen once"
    for name, count, wording in rows:
        once = f"{len(wording.seen_once)} ({wording.seen_once_share:.0%})"
        yield f"{name:{width}}  {count:8}  {wording.type_token_ratio:16.2f}  {once:>15}"
    yield f"\nThe type-token ratio is distinct words over all words: {vocabulary.mean_intent_type_token_ratio:.2f}"
    yield "in the mean intent. Aim for a broad vocabulary, with each key word in several examples."
    if report.entities:
        yield "\nEntities: " + ", ".join(f"{name} {count}" for name, count in report.entities.items())


def _agreement(agreement: "Agreement", limit: int | None) -> Iterator[str]:
    kappa = "undefined, with one label" if agreement.fleiss_kappa is None else f"{agreement.fleiss_kappa:.2f}"
    yield f"\nRaters agree fully on {agreement.unanimous} of {len(agreement.labels)} examples. Fleiss' kappa: {kappa}."
    disputed = [
        f'"{verdict.text}": majority `{verdict.majority}` of {", ".join(verdict.ratings)} ({verdict.origin})'
        for verdict in agreement.labels
        if verdict.majority and len(set(verdict.ratings)) > 1
    ]
    yield from _listed(disputed, limit)


def _places(origins: tuple[str, ...]) -> str:
    more = ", ..." if len(origins) > PLACES_PER_LINE else ""
    return f" ({', '.join(origins[:PLACES_PER_LINE])}{more})" if origins else ""


def _listed(lines: list[str], limit: int | None) -> Iterator[str]:
    yield from (f"  {line}" for line in lines[:limit])
    if limit and len(lines) > limit:
        yield f"  ... and {len(lines) - limit} more, which --all lists"
