from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, SeedOption, finite, print_summary
from intent_recognition.errors import needs_extra
from intent_recognition.training.pretraining.settings import PretrainSettings

PAPER = PretrainSettings()


def pretrain(
    corpus: Annotated[
        list[Path],
        typer.Argument(metavar="CORPUS...", help="General text (.txt), conversations (.jsonl), or their folders."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the encoder goes.")],
    steps: Annotated[int, typer.Option(min=0, max=10**9, help="0 writes the untrained encoder.")] = PAPER.steps,
    general_share: Annotated[
        float | None,
        typer.Option(
            min=0, max=1, callback=finite, help="The share of steps on general text. Default: 0.4, given both kinds."
        ),
    ] = None,
    masked_turns: Annotated[
        bool, typer.Option("--masked-turns/--plain-masking", help="What the last 20% of steps hide.")
    ] = PAPER.masked_turns,
    layers: Annotated[int, typer.Option(min=1)] = PAPER.layers,
    heads: Annotated[int, typer.Option(min=1)] = PAPER.heads,
    width: Annotated[int, typer.Option(min=2)] = PAPER.width,
    vocabulary: Annotated[int, typer.Option(min=261, max=10**6, help="BPE tokens.")] = PAPER.vocabulary,
    vocabulary_turns: Annotated[
        int, typer.Option(min=1, help="How many turns and lines the BPE is learned from.")
    ] = PAPER.vocabulary_turns,
    max_tokens: Annotated[int, typer.Option(min=8, help="The longest context.")] = PAPER.max_tokens,
    batch_tokens: Annotated[int, typer.Option(min=8, help="Tokens a step, over all processes.")] = PAPER.batch_tokens,
    learning_rate: Annotated[
        float, typer.Option(min=0, max=1, callback=finite, help="At its peak.")
    ] = PAPER.learning_rate,
    warm_up_steps: Annotated[
        int | None, typer.Option(min=0, help="Default: 10,000, or a tenth of the steps if that is less.")
    ] = None,
    dropout: Annotated[float, typer.Option(min=0, max=0.9, callback=finite)] = PAPER.dropout,
    work: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Checkpoints; a rerun resumes from them. Default: OUT.work.")
    ] = None,
    checkpoint_every: Annotated[int, typer.Option(min=1, metavar="STEPS")] = 500,
    seed: SeedOption = 0,
    as_json: JsonFlag = False,
) -> None:
    """Pre-train the encoder of Pressel et al. from scratch, on general text and then conversations."""
    with needs_extra("train"):
        from intent_recognition.training.pretraining import run

    settings = PretrainSettings(
        steps=steps,
        general_share=general_share,
        masked_turns=masked_turns,
        layers=layers,
        heads=heads,
        width=width,
        vocabulary=vocabulary,
        vocabulary_turns=vocabulary_turns,
        max_tokens=max_tokens,
        batch_tokens=batch_tokens,
        learning_rate=learning_rate,
        warm_up_steps=warm_up_steps,
        dropout=dropout,
        seed=seed,
    )
    if summary := run.pretrain(corpus, out, work or Path(f"{out.resolve()}.work"), settings, checkpoint_every):
        print_summary(summary, as_json)
