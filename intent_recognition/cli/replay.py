import contextlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from intent_recognition.cli.common import (
    AlternativesOption,
    BackendOption,
    BagArgument,
    JsonFlag,
    ModelOption,
    PauseOption,
    ScriptOption,
    SpeechModelOption,
    TopicOption,
    print_json,
    print_text,
)
from intent_recognition.errors import ConfigError, IntentRecognitionError, StorageError
from intent_recognition.storage import replacing_file
from intent_recognition.terminal import print_warnings, printable

if TYPE_CHECKING:
    from intent_recognition.replay.checking import Verdict
    from intent_recognition.replay.record import Record

DIFFERS = 1


def replay(
    path: BagArgument,
    topic: TopicOption = None,
    expect: Annotated[Path | None, typer.Option(metavar="FILE", help="Exit with 1 unless the replay fits it.")] = None,
    write_expect: Annotated[Path | None, typer.Option(metavar="FILE", help="Save this run for --expect.")] = None,
    junit: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the outcome as JUnit XML.")] = None,
    model: ModelOption = None,
    compare: Annotated[Path | None, typer.Option(metavar="MODEL", help="Show where this bundle differs.")] = None,
    script: ScriptOption = "strengths",
    intents_only: Annotated[bool, typer.Option("--intents-only", help="Leave the coach out; any model fits.")] = False,
    help_contact: Annotated[str, typer.Option(help="Whom to contact in a crisis.")] = "",
    pause: PauseOption = None,
    backend: BackendOption = "moonshine",
    speech_model: SpeechModelOption = None,
    alternatives: AlternativesOption = 1,
    as_json: JsonFlag = False,
) -> None:
    """Run a bag through the same stages as the nodes, without ROS."""
    from intent_recognition.replay.checking import check
    from intent_recognition.replay.expectations import read_expectations
    from intent_recognition.replay.reading import open_bag
    from intent_recognition.replay.running import Hearing, Responder, run
    from intent_recognition.replay.sources import choose_sources

    if compare and (expect or write_expect or junit):
        raise ConfigError("--compare", "can't be combined with --expect, --write-expect or --junit", "Choose one.")
    _check_outputs([file for file in (write_expect, junit) if file], expect, path)
    hearing = Hearing(backend, speech_model, pause, alternatives)
    with _reporting(junit, path) as verdicts, open_bag(path) as bag:
        expectations = read_expectations(expect) if expect else None
        print_warnings(bag.warnings)
        sources = choose_sources(bag, topic or ())
        models = [model, compare] if compare else [model]
        responders = [Responder(folder, None if intents_only else script, hearing, help_contact) for folder in models]
        if not as_json:
            print_text(f"Replaying {sources.names}")
        rows = run(bag, sources, responders, hearing, lambda warning: print_warnings([warning]))
        if compare:
            _print_comparison(rows, [str(model or "the shipped model"), str(compare)], as_json)
            return
        with contextlib.ExitStack() as stack:
            records = _shown((row[0] for row in rows), write_expect, stack, as_json)
            if expectations:
                verdicts.extend(check(expectations, records))
            for _ in records:
                pass
    if expect:
        _conclude(verdicts, expect, as_json)


def _conclude(verdicts: Sequence["Verdict"], expect: Path, as_json: bool) -> None:
    failures = [verdict.diff for verdict in verdicts if verdict.problem]
    outcome = f"{len(failures)} of {len(verdicts)} records differ" if failures else f"{len(verdicts)} records match"
    for paragraph in [*failures, f"{expect}: {outcome}"]:
        print(f"\n{printable(paragraph)}", file=sys.stderr if as_json else sys.stdout)
    if failures:
        raise typer.Exit(DIFFERS)


def _check_outputs(outputs: Sequence[Path], expect: Path | None, bag: Path) -> None:
    taken = {file.resolve() for file in (expect, bag) if file}
    for file in outputs:
        is_of_bag = file.name == "metadata.yaml" or file.suffix in (".mcap", ".db3", ".zstd")
        if is_of_bag or file.resolve() in taken or (file.exists() and not file.is_file()):
            raise StorageError(file, "is a bag, a folder, or a file that another option names", "Name another file.")
        taken.add(file.resolve())


@contextlib.contextmanager
def _reporting(junit: Path | None, bag: Path) -> Iterator[list["Verdict"]]:
    """The report is written however the replay ends, so that CI never finds an earlier run's pass."""
    from intent_recognition.replay.junit import write_junit

    verdicts: list[Verdict] = []
    problem = "the replay did not finish"
    try:
        yield verdicts
        problem = ""
    except IntentRecognitionError as error:
        problem = str(error)
        raise
    finally:
        if junit:
            write_junit(junit, bag.resolve().name, verdicts, problem)


def _shown(
    records: Iterable["Record"], write_expect: Path | None, stack: contextlib.ExitStack, as_json: bool
) -> Iterator["Record"]:
    """Print and save each record as it passes. The file takes its place only if `stack` ends well."""
    from intent_recognition.replay.expectations import expectation_line

    file = stack.enter_context(replacing_file(write_expect)) if write_expect else None
    for record in records:
        if file:
            file.write(expectation_line(record))
        if as_json:
            print_json(record.printed())
        else:
            if record.heard is not None:
                print_text(f"You:   {record.heard}  [{record.recognised or 'no intent'}]")
            if record.reply is not None:
                print_text(f"Coach: {record.reply}")
        yield record


def _print_comparison(rows: Iterable[tuple["Record", ...]], names: Sequence[str], as_json: bool) -> None:
    turns = other_intents = other_replies = 0
    for first, second in rows:
        turns += first.heard is not None
        other_intents += first.recognised != second.recognised
        other_replies += first.reply != second.reply
        if as_json:
            other = {name: getattr(second, name) for name in ("recognised", "intent", "kind", "reply")}
            print_json(first.printed() | {"recognised": first.recognised, "other": other, "differs": first != second})
        elif first != second:
            print_text(f"\nYou: {first.heard}" if first.heard is not None else "\nThe coach speaks first")
            for name, record in zip(names, (first, second), strict=True):
                print_text(f"  {name}: [{record.recognised or 'no intent'}] {record.reply or ''}".rstrip())
    if not as_json:
        print_text(f"\nturns: {turns}; intents that differ: {other_intents}; replies that differ: {other_replies}")
