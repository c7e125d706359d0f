from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, SeedOption, print_summary
from intent_recognition.errors import needs_extra

STUDENT = "sentence-transformers/all-MiniLM-L6-v2"


def distill(
    corpus: Annotated[list[Path], typer.Argument(metavar="CORPUS...", help=".txt or .jsonl files, or their folders.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the encoder goes.")],
    student: Annotated[str, typer.Option(help="The encoder to cut.")] = STUDENT,
    teacher: Annotated[
        list[str] | None, typer.Option(help="Repeat it for an ensemble. Default: the uncut student.")
    ] = None,
    layers: Annotated[int, typer.Option(min=1, help="How many layers to keep.")] = 3,
    feed_forward: Annotated[int, typer.Option(min=0, help="Units to keep in each block; 0 keeps all.")] = 768,
    max_words: Annotated[int, typer.Option(min=1, help="How much of the corpus to use.")] = 1_600_000,
    epochs: Annotated[int, typer.Option(min=1)] = 4,
    work: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Checkpoints; a rerun resumes from them. Default: OUT.work.")
    ] = None,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Cut an encoder to a few layers and distil it from stronger teachers."""
    with needs_extra("train"):
        from intent_recognition.training import distill as distillation

    teachers = tuple(teacher or [student])
    settings = distillation.DistillSettings(student, teachers, layers, feed_forward or None, max_words, epochs, seed)
    print_summary(distillation.distill(corpus, out, work or Path(f"{out.resolve()}.work"), settings), as_json)
