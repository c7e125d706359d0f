"""The results of few_shot.py as a Markdown table, and as docs/accuracy_latency.svg."""

import itertools
import json
import statistics
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from common import REPO
from intent_sets import SETS

OURS = ("compact", "accurate", "bert")
MARKERS = "osD^v<>PX*hp"


def main() -> None:
    cells: dict[str, dict[str, list[dict]]] = defaultdict(lambda: defaultdict(list))
    for record in map(json.loads, Path(__file__).with_name("few_shot.jsonl").read_text().splitlines()):
        if record["split"] == "test":
            cells[record["system"]][record["set"]].append(record)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed", "font.size": 9})
    figure, grid = plt.subplots(2, 3, figsize=(10, 5.6), layout="constrained")
    panels = dict(zip(SETS, grid.flat, strict=False))
    for (system, by_set), marker in zip(sorted(cells.items()), itertools.cycle(MARKERS)):
        means = {name: 100 * statistics.fmean(run["accuracy"] for run in runs) for name, runs in by_set.items()}
        ms = statistics.median(run["ms"] for runs in by_set.values() for run in runs)
        columns = [f"{means[name]:.1f}" if name in means else "not run" for name in SETS]
        print(f"| {system} | {' | '.join(columns)} | {ms:.2f} |")
        style = {"marker": marker, "color": "tab:blue" if system.startswith(OURS) else "tab:gray"}
        grid.flat[-1].scatter([], [], label=system, **style)
        for name, runs in by_set.items():
            panels[name].scatter(statistics.median(run["ms"] for run in runs), means[name], **style)
    for name, axes in panels.items():
        axes.set(title=name, xscale="log", xlabel="Milliseconds a text, one thread", ylabel="Accuracy, %")
        axes.grid(alpha=0.3)
    grid.flat[-1].axis("off")
    grid.flat[-1].legend(loc="center", frameon=False)
    figure.savefig(REPO / "docs" / "accuracy_latency.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
