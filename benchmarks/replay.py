"""The `replay` command's speed and peak memory, from speech and from short texts, on a bag and one 10x as long."""

import contextlib
import itertools
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import intent_sets
from common import memory_mb, parser, report, rows

from intent_recognition.events import NS_PER_S, SessionEvent
from intent_recognition.messages import Message
from intent_recognition.replay.definitions import SESSION, STRING, encode, own_types
from intent_recognition.replay.making import bag_from_audio, write_bag

TIMES_LONGER = 10
# A session that has ended answers nothing, which would leave most of the coach's work untimed.
TURNS_PER_SESSION = 5
POLL_S = 0.05


class Run(NamedTuple):
    """`wall_s` is the whole command's, with start-up and the loading of models."""

    wall_s: float
    peak_mb: float
    turns: int
    answered: int


def replay(bag: Path) -> Run:
    command = [sys.executable, "-m", "intent_recognition.cli", "replay", str(bag), "--json"]
    with tempfile.TemporaryFile() as output:
        began, peak_mb = time.perf_counter(), 0.0
        with subprocess.Popen(command, stdout=output) as process:
            while process.poll() is None:  # Not ru_maxrss, which starts from this process's own peak.
                with contextlib.suppress(StopIteration):  # It has just exited.
                    peak_mb = memory_mb(process.pid, "VmHWM")
                time.sleep(POLL_S)
        wall_s = time.perf_counter() - began
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        output.seek(0)
        kinds = [record["kind"] for record in map(json.loads, output) if record["heard"] is not None]
    return Run(wall_s, peak_mb, len(kinds), len(kinds) - kinds.count(None))


def speech(data: Path, bag: Path, minutes: float) -> tuple[Run, dict[str, float]]:
    """Read speech with no gap between the clips, which repeat until the bag is long enough."""
    folder, files, audio_s = data / "speech" / "librispeech", [], 0.0
    clips = itertools.cycle(rows(folder / "manifest.csv"))
    while audio_s < 60 * minutes:
        clip = next(clips)
        files.append(folder / clip["file"])
        audio_s += float(clip["seconds"])
    bag_from_audio(files, bag, gap_s=0)
    run = replay(bag)
    return run, {"audio_minutes": audio_s / 60, "times_real_time": audio_s / run.wall_s}


def text(data: Path, bag: Path, turns: float) -> tuple[Run, dict[str, float]]:
    texts = itertools.cycle(row.text for row in intent_sets.examples(data, "clinc150", "test"))

    def messages() -> Iterator[tuple[str, int, Message]]:
        for number in range(round(turns)):
            stamp_ns = (number + 1) * NS_PER_S
            if number % TURNS_PER_SESSION == 0:
                yield "/session", stamp_ns, encode.session(SessionEvent(stamp_ns, True, number))
            yield "/text", stamp_ns, own_types().types[STRING](data=next(texts))

    write_bag(bag, {"/session": SESSION, "/text": STRING}, messages())
    run = replay(bag)
    return run, {"turns_per_s": run.turns / run.wall_s}


def short_and_long(
    measure: Callable[[Path, Path, float], tuple[Run, dict[str, float]]], data: Path, size: float
) -> None:
    peaks_mb = []
    for name, length in (("short", size / TIMES_LONGER), ("long", size)):
        with tempfile.TemporaryDirectory() as scratch:
            run, speed = measure(data, Path(scratch, "bag"), length)
        report(f"{measure.__name__}, {name}", **speed, **run._asdict())
        peaks_mb.append(run.peak_mb)
    report(f"{measure.__name__}, memory", growth_percent=100 * (peaks_mb[1] / peaks_mb[0] - 1))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--parts", nargs="+", default=["text", "speech"], choices=["text", "speech"])
    arguments.add_argument("--turns", type=int, default=100_000, help="in the long bag of texts")
    arguments.add_argument("--minutes", type=float, default=120, help="in the long bag of speech")
    args = arguments.parse_args()
    if "text" in args.parts:
        short_and_long(text, args.data, args.turns)
    if "speech" in args.parts:
        short_and_long(speech, args.data, args.minutes)


if __name__ == "__main__":
    main()
