"""The side-by-side table that the terminal and the report both show."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from intent_recognition.evaluation.summary import Share, Summary
from intent_recognition.terminal import aligned

SIGNIFICANCE = 0.05


class Row(NamedTuple):
    label: str
    meaning: str
    cells: list[str]


def percent(share: float) -> str:
    return f"{share:.1%}"


def _share(share: Share) -> str:
    return f"{percent(share.value)} ({100 * share.low:.1f} to {100 * share.high:.1f})"


def _gap(p_value: float) -> str:
    verdict = "worse" if p_value < SIGNIFICANCE else "may be chance"
    return f"{verdict} (p < 0.001)" if p_value < 0.001 else f"{verdict} (p = {p_value:.3f})"


_FIGURES: tuple[tuple[str, str, str, Callable[[Any], str]], ...] = (
    ("folds", "Cross-validation", "Each example is tested by a model trained without it.", "{} folds".format),
    ("accuracy", "Accuracy", "The best intent is the right one, whether accepted or not.", _share),
    ("p_value_against_best", "Against the best", "Is the gap in accuracy more than chance?", _gap),
    ("macro_f1", "Macro F1", "Every intent counts alike, however few its examples.", percent),
    ("accepted_and_right", "Accepted and right", "The robot does what was meant.", _share),
    ("accepted_and_wrong", "Accepted and wrong", "The robot does something else.", _share),
    ("in_scope_refused", "In scope, refused", "The robot has to ask again.", _share),
    ("out_of_scope_refused", "Out of scope, refused", "The robot rightly does nothing.", _share),
    ("threshold", "Threshold", "The least confidence that is accepted.", "{:.2f}".format),
    ("ece", "Calibration error", "The mean gap between confidence and accuracy; 0 is best.", "{:.3f}".format),
    ("entity_precision", "Entity precision", "Of the entities found, those with exact type and span.", percent),
    ("entity_recall", "Entity recall", "Of the entities marked, those found exactly.", percent),
    ("entity_f1", "Entity F1", "Precision and recall together.", percent),
    ("joint_accuracy", "Joint accuracy", "The intent and every entity are right.", _share),
    (
        "latency_median_ms",
        "Latency, median",
        "For one text, on one thread of the machine that ran this.",
        "{:.2f} ms".format,
    ),
    ("latency_p95_ms", "Latency, 95th percentile", "One text in twenty takes longer.", "{:.2f} ms".format),
    ("size_mb", "Size", "The bundle on disk.", "{:.1f} MB".format),
)


def comparison(summaries: Sequence[Summary]) -> list[Row]:
    """A row for each figure that any model has, with a cell for each model."""
    rows = []
    for field, label, meaning, show in _FIGURES:
        values = [getattr(summary, field) for summary in summaries]
        if any(value is not None for value in values):
            rows.append(Row(label, meaning, ["-" if value is None else show(value) for value in values]))
    return rows


def caption(summary: Summary) -> str:
    counts = f"Examples: {summary.in_scope_examples:,} in scope, {summary.out_of_scope_examples:,} out of scope."
    return f"{counts} Intents: {len(summary.intents):,}. Brackets hold 95% confidence intervals."


def as_text(summaries: Sequence[Summary]) -> str:
    lines = [
        ["", *(summary.model for summary in summaries)],
        *([row.label, *row.cells] for row in comparison(summaries)),
    ]
    return "\n".join([caption(summaries[0]), "", *aligned(lines, "   ")])
