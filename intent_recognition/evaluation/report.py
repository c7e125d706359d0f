"""One HTML file, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import jinja2
import numpy as np

from intent_recognition.evaluation.comparison import caption, comparison, percent
from intent_recognition.evaluation.confusion import confusion_matrix, errors_by_pair
from intent_recognition.evaluation.metrics import calibration_bins, wilson_interval
from intent_recognition.evaluation.summary import Summary
from intent_recognition.evaluation.trial import Outcome, Trial
from intent_recognition.events import Entity
from intent_recognition.storage import replacing_file

THRESHOLDS = [step / 100 for step in range(101)]


class Curve(NamedTuple):
    """`shares` has a value for each of `THRESHOLDS`."""

    label: str
    style: str
    shares: list[float]


def threshold_curves(trial: Trial) -> list[Curve]:
    def accepted(rows: Sequence[Outcome], total: int) -> list[float]:
        # A text with no words has confidence 0, and is refused at any threshold.
        confidences = np.sort([row.confidence for row in rows if row.confidence > 0])
        return ((len(confidences) - np.searchsorted(confidences, THRESHOLDS)) / total).tolist()

    inside, outside = trial.in_scope, trial.out_of_scope
    kinds = [
        ("Accepted and right", "good", [row for row in inside if row.right], len(inside)),
        ("Accepted and wrong", "bad", [row for row in inside if not row.right], len(inside)),
        ("Out of scope, accepted", "stray", outside, len(outside)),
    ]
    return [Curve(label, style, accepted(rows, total)) for label, style, rows, total in kinds if total]


def _pieces(text: str, entities: Sequence[Entity]) -> Iterator[tuple[str, str]]:
    """Each stretch of the text, with its entity type if it has one."""
    done = 0
    for entity in entities:
        yield text[done : entity.start], ""
        yield text[entity.start : entity.end], entity.type
        done = entity.end
    yield text[done:], ""


def _section(trial: Trial, summary: Summary) -> dict[str, object]:
    inside = trial.in_scope
    bins = calibration_bins([row.confidence for row in trial.outcomes], [row.right for row in trial.outcomes])
    return {
        "summary": summary,
        "matrix": confusion_matrix(inside),
        "bins": [(part, wilson_interval(part.right, part.total)) for part in bins],
        "curves": threshold_curves(trial),
        "errors": errors_by_pair(inside),
        "refused": [row for row in inside if row.right and not row.accepted],
        "strays": [row for row in trial.out_of_scope if row.accepted],
        "entity_errors": [row for row in inside if summary.entity_types and not row.entities_right],
    }


def write_report(path: Path, source: str, trials: Sequence[Trial], summaries: Sequence[Summary]) -> None:
    """`source` names the examples."""
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("intent_recognition.evaluation"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(percent=percent, pieces=_pieces)
    environment.globals["thresholds"] = THRESHOLDS
    page = environment.get_template("report.html").render(
        source=source,
        caption=caption(summaries[0]),
        summaries=summaries,
        comparison=comparison(summaries),
        sections=list(map(_section, trials, summaries)),
    )
    with replacing_file(path) as file:
        file.write(page.encode())
