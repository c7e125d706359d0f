"""What the benchmarks share: their data argument, timing and output."""

import argparse
import csv
import json
import statistics
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import numpy as np

from intent_recognition.evaluation.metrics import wilson_interval

REPO = Path(__file__).resolve().parent.parent
TIMING_BLOCK = 20
INT8_MINILM = ("Xenova/all-MiniLM-L6-v2", "onnx/model_quantized.onnx")
Config = TypeVar("Config", bound=msgspec.Struct)


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder of public data sets; docs/benchmarks.md has its layout")
    return arguments


def rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def report(name: str, **figures: object) -> None:
    rounded = {key: round(value, 3) if isinstance(value, float) else value for key, value in figures.items()}
    print(json.dumps({"name": name} | rounded), flush=True)


def share(outcomes: Sequence[bool]) -> str:
    """A percentage with its 95% Wilson interval."""
    low, high = wilson_interval(sum(outcomes), len(outcomes))
    return f"{100 * statistics.fmean(outcomes):.1f} ({100 * low:.1f}-{100 * high:.1f}, n={len(outcomes)})"


def uncalibrated(config: Config) -> Config:
    """The same final network, without the first fit, which serves only to calibrate its confidences."""
    return msgspec.structs.replace(config, held_out_share=0.0)


def spoken(texts: Iterable[str]) -> Iterator[np.ndarray]:
    """Each text in Piper's voice, with half a second of silence at each end."""
    sys.path.append(str(REPO / "scripts"))
    from synthesise import SAMPLE_RATE, Voice, synthesise

    voice = Voice()
    return (np.pad(synthesise(voice, text), SAMPLE_RATE // 2) for text in texts)


def peer_session(graph: str | Path, threads: int) -> Any:
    """With onnxruntime's own defaults, rather than ours."""
    import onnxruntime  # After our package, which turns its telemetry off.

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(graph, options)


def median_ms(systems: Mapping[str, Callable[[str], object]], texts: Sequence[str]) -> dict[str, float]:
    """Each system's time for one text. They take turns in blocks, so that a busy moment slows them all alike."""
    times: dict[str, list[float]] = {name: [] for name in systems}
    for start in range(0, len(texts), TIMING_BLOCK):
        for name, system in systems.items():
            system("a text to warm the caches")
            for text in texts[start : start + TIMING_BLOCK]:
                began = time.perf_counter()
                system(text)
                times[name].append(time.perf_counter() - began)
    return {name: 1000 * statistics.median(values) for name, values in times.items()}


def memory_mb(pid: int, field: str = "VmRSS") -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6
