"""The results of few_shot.py as a Markdown table, and as docs/accuracy_latency.svg."""

import json
import statistics
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt
from common import REPO
from intent_sets import SETS

OURS = ("compact", "accurate", "bert")


def main() -> None:
    cells: dict[str, dict[str, list[dict]]] = defaultdict(lambda: defaultdict(list))
    for record in map(json.loads, Path(__file__).with_name("few_shot.jsonl").read_text().splitlines()):
        if record["split"] == "test":
            cells[record["system"]][record["set"]].append(record)

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed"})
    figure, axes = plt.subplots(figsize=(7.5, 4.2), layout="constrained")
    for system, by_set in cells.items():
        means = {name: 100 * statistics.fmean(run["accuracy"] for run in runs) for name, runs in by_set.items()}
        ms = statistics.median(run["ms"] for runs in by_set.values() for run in runs)
        columns = [f"{means[name]:.1f}" if name in means else "not run" for name in SETS]
        print(f"| {system} | {' | '.join(columns)} | {ms:.2f} |")
        if len(means) == len(SETS):
            point = (ms, statistics.fmean(means.values()))
            axes.scatter(*point, color="tab:blue" if system.startswith(OURS) else "tab:gray")
            axes.annotate(system, point, xytext=(6, -3), textcoords="offset points", fontsize=9)
    axes.set(xscale="log", xlabel="Milliseconds a text, one thread", ylabel="Mean accuracy on five sets, %")
    axes.margins(x=0.15)
    axes.grid(alpha=0.3)
    figure.savefig(REPO / "docs" / "accuracy_latency.svg", metadata={"Date": None})


if __name__ == "__main__":
    main()
