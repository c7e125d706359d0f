"""The studies' figures. They are drawn without pyplot, which would look for a display."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from sklearn.metrics import confusion_matrix

from intent_recognition.storage import replacing_file
from intent_recognition.studies.cells import Record

INCHES_PER_INTENT = 0.17
MAX_PANEL_INCHES = 12
# Names are the user's, and `$` in one is not mathematics.
_plain_text = matplotlib.rc_context({"text.parse_math": False})


@_plain_text
def plot_curves(records: Sequence[Record], line_keys: Sequence[str], path: Path) -> None:
    """A line through the means, in a band from the worst draw to the best."""
    figure = Figure((7, 4.5), layout="constrained")
    axes = figure.subplots()
    places = sorted({record["size"] for record in records}, key=lambda size: np.inf if size == "all" else size)
    for name, line in _lines(records, line_keys).items():
        across = [places.index(record["size"]) for record in line]
        (drawn,) = axes.plot(across, _column(line, "accuracy"), "o-", label=name)
        axes.fill_between(
            across, _column(line, "minimum"), _column(line, "maximum"), color=drawn.get_color(), alpha=0.2
        )
    axes.set_xticks(range(len(places)), list(map(str, places)))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _label(axes, "Examples per intent", "Accuracy").legend()
    _save(figure, path)


@_plain_text
def plot_clusters(records: Sequence[Record], path: Path) -> None:
    figure = Figure((7, 4.5), layout="constrained")
    axes = figure.subplots()
    for name, line in _lines(records, ["encoder"]).items():
        axes.plot(_column(line, "clusters"), _column(line, "adjusted_mutual_information"), "o-", label=name)
    counts = sorted(set(_column(records, "clusters")))
    axes.set_xscale("log")
    axes.set_xticks(counts, list(map(str, counts)), rotation=90)
    axes.minorticks_off()
    _label(axes, "Clusters", "Adjusted mutual information").legend()
    _save(figure, path)


def plot_depths(records: Sequence[Record], path: Path) -> None:
    figure = Figure((9, 4), layout="constrained")
    accuracy, time = figure.subplots(1, 2)
    for axes, key, name in ((accuracy, "accuracy", "Accuracy"), (time, "median_ms", "Median ms per text")):
        axes.plot(_column(records, "layers"), _column(records, key), "o-")
        _label(axes, "Layers", name).set_xticks(_column(records, "layers"))
    accuracy.yaxis.set_major_formatter(PercentFormatter(1))
    time.set_ylim(bottom=0)
    _save(figure, path)


@_plain_text
def plot_confusions(rows: Sequence[Mapping[str, tuple[list[str], list[str]]]], path: Path) -> None:
    """Each panel has a title, the expected intents and the predicted. All share one order, to be compared."""
    labels = sorted({label for row in rows for sides in row.values() for side in sides for label in side})
    inches = min(1.5 + INCHES_PER_INTENT * len(labels), MAX_PANEL_INCHES)
    figure = Figure((inches * len(rows[0]) + 2.5, inches * len(rows) + 1), layout="constrained")
    grid = figure.subplots(len(rows), len(rows[0]), sharex=True, sharey=True, squeeze=False)
    panels = [panel for row in rows for panel in row.items()]
    for axes, (title, (expected, predicted)) in zip(grid.flat, panels, strict=True):
        shares = confusion_matrix(expected, predicted, labels=labels, normalize="true")
        image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_title(title, fontsize=9)
        axes.set_xticks(range(len(labels)), labels, rotation=90, fontsize=7)
        axes.set_yticks(range(len(labels)), labels, fontsize=7)
        axes.set(xlabel="Predicted", ylabel="Expected")
        axes.label_outer()
    figure.colorbar(image, ax=grid, label="Share of the row", shrink=0.6)
    _save(figure, path)


def _lines(records: Sequence[Record], keys: Sequence[str]) -> dict[str, list[Record]]:
    lines = defaultdict(list)
    for record in records:
        lines[", ".join(record[key] for key in keys)].append(record)
    return lines


def _column(records: Sequence[Record], key: str) -> list[float]:
    return [record[key] for record in records]


def _label(axes: Axes, across: str, up: str) -> Axes:
    axes.set(xlabel=across, ylabel=up)
    axes.grid(alpha=0.3)
    return axes


def _save(figure: Figure, path: Path) -> None:
    with replacing_file(path) as file:
        figure.savefig(file, format="png", dpi=130)
