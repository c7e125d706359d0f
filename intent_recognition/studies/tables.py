"""Results as a table for people."""

from collections.abc import Mapping, Sequence
from typing import Any

from intent_recognition.terminal import aligned

_SPREAD = ("size", "examples", "minimum", "accuracy", "deviation", "maximum")
_CORRELATIONS = {
    "type_token_ratio": "r TTR",
    "intent_type_token_ratio": "r intent TTR",
    "seen_once_share": "r seen once",
}
_COLUMNS = {
    "curve": ("config", *_SPREAD, *_CORRELATIONS),
    "styles": ("test", "style", *_SPREAD),
    "probe": ("encoder", "size", "examples", "accuracy"),
    "cluster": ("encoder", "clusters", "adjusted_mutual_information", "accuracy"),
    "depth": ("encoder", "layers", "accuracy", "median_ms", "size_mb"),
}
_SHARES = frozenset(["minimum", "accuracy", "deviation", "maximum"])


def as_table(records: Sequence[Mapping[str, Any]]) -> str:
    keys = _COLUMNS[records[0]["study"]]
    rows = [[_CORRELATIONS.get(key, key.replace("_", " ")) for key in keys]]
    rows += [[_shown(key, {**record, **record.get("correlations", {})}[key]) for key in keys] for record in records]
    lines = aligned(rows, "  ")
    for record in records:
        if advice := record.get("more_examples"):
            lines.append(
                f"Would more examples help {record['config']}? {advice['verdict'].title()}. {advice['reason']}"
            )
    return "\n".join(lines)


def _shown(key: str, value: object) -> str:
    if isinstance(value, float):
        return f"{value:.1%}" if key in _SHARES else f"{value:.2f}"
    return "-" if value is None else str(value)
