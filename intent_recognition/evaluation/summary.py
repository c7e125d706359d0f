"""From a trial's outcomes to its figures."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec
import numpy as np

from intent_recognition.evaluation import metrics
from intent_recognition.evaluation.metrics import Scores
from intent_recognition.evaluation.trial import Trial

MAX_NAMES_IN_WARNING = 10


class Share(msgspec.Struct, frozen=True):
    """A share with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def of(cls, verdicts: Iterable[bool]) -> "Share | None":
        """None where there is nothing to count."""
        counted = list(verdicts)
        successes, total = sum(counted), len(counted)
        return cls(successes / total, *metrics.wilson_interval(successes, total)) if total else None


class Summary(msgspec.Struct, frozen=True, kw_only=True):
    """docs/evaluation.md defines each figure. One that the examples can't give is None."""

    model: str
    model_id: str | None
    folds: int | None
    in_scope_examples: int
    out_of_scope_examples: int
    accuracy: Share | None
    p_value_against_best: float | None
    macro_f1: float | None
    accepted_and_right: Share | None
    accepted_and_wrong: Share | None
    in_scope_refused: Share | None
    out_of_scope_refused: Share | None
    threshold: float
    ece: float
    entity_precision: float | None
    entity_recall: float | None
    entity_f1: float | None
    joint_accuracy: Share | None
    latency_median_ms: float
    latency_p95_ms: float
    size_mb: float
    unknown_intents: list[str]
    warnings: list[str]
    intents: dict[str, Scores]
    entity_types: dict[str, Scores]

    def record(self) -> dict[str, object]:
        """For JSON: a share is a plain number, with its interval under a key of its own."""
        record = msgspec.structs.asdict(self)
        for field in msgspec.structs.fields(self):
            if field.type == Share | None:
                share = record[field.name]
                record[field.name] = share and share.value
                record[f"{field.name}_interval"] = share and (share.low, share.high)
        return record


def summarise(trials: Sequence[Trial]) -> list[Summary]:
    """The trials must be of the same examples, since each is compared row by row with the most accurate."""
    best = max(trials, key=lambda trial: sum(outcome.right for outcome in trial.outcomes))
    return [_summarise(trial, best) for trial in trials]


def _summarise(trial: Trial, best: Trial) -> Summary:
    inside, outside = trial.in_scope, trial.out_of_scope
    expected, predicted = [row.example.intent for row in inside], [row.predicted for row in inside]
    marked, found = [row.example.entities for row in inside], [row.entities for row in inside]
    entities = metrics.entity_scores(marked, found) if any(marked) else None
    right, best_right = ([row.right for row in side.outcomes] for side in (trial, best))
    median_ms, p95_ms = np.percentile([row.latency_ms for row in trial.outcomes], [50, 95]).tolist()
    unknown = sorted({row.example.intent for row in inside if not row.learnt})
    return Summary(
        model=trial.name,
        model_id=trial.model_id,
        folds=trial.folds,
        in_scope_examples=len(inside),
        out_of_scope_examples=len(outside),
        accuracy=Share.of(row.right for row in inside),
        p_value_against_best=metrics.mcnemar_p_value(right, best_right) if inside and trial is not best else None,
        macro_f1=metrics.macro_f1(expected, predicted) if inside else None,
        accepted_and_right=Share.of(row.accepted and row.right for row in inside),
        accepted_and_wrong=Share.of(row.accepted and not row.right for row in inside),
        in_scope_refused=Share.of(not row.accepted for row in inside),
        out_of_scope_refused=Share.of(not row.accepted for row in outside),
        threshold=trial.threshold,
        ece=metrics.expected_calibration_error([row.confidence for row in trial.outcomes], right),
        entity_precision=entities.precision if entities else None,
        entity_recall=entities.recall if entities else None,
        entity_f1=entities.f1 if entities else None,
        joint_accuracy=Share.of(row.right and row.entities_right for row in inside) if entities else None,
        latency_median_ms=median_ms,
        latency_p95_ms=p95_ms,
        size_mb=trial.size_bytes / 1e6,
        unknown_intents=unknown,
        warnings=list(_warnings(trial, unknown)),
        intents=metrics.intent_scores(expected, predicted),
        entity_types=metrics.entity_scores_by_type(marked, found) if entities else {},
    )


def _warnings(trial: Trial, unknown: Sequence[str]) -> Iterator[str]:
    if trial.trained_on_these:
        yield (
            f"{trial.name}: was trained on these very examples, so its scores are too high. "
            "Test it on others, or cross-validate with --config."
        )
    if unknown:
        names, count = _listed(unknown), sum(not row.learnt for row in trial.outcomes)
        effect = "1 example counts as an error" if count == 1 else f"{count:,} examples count as errors"
        if trial.folds:
            yield f"{trial.name}: a fold had nothing to learn {names} from, so {effect}. Add different examples."
        else:
            yield f"{trial.name}: has no intent {names}, so {effect}. Check the spelling and the model."
    if types := {entity.type for row in trial.in_scope for entity in row.example.entities} - trial.entity_types:
        yield f"{trial.name}: has no entity type {_listed(sorted(types))}. Mark it in the training examples."


def _listed(names: Sequence[str]) -> str:
    more = len(names) - MAX_NAMES_IN_WARNING
    return ", ".join(f"`{name}`" for name in names[:MAX_NAMES_IN_WARNING]) + (f" and {more:,} more" if more > 0 else "")
