"""Each command from a cold start, on a usual input and on ten times that; and bulk `classify` beside batched MiniLM."""

import csv
import itertools
import os
import statistics
import subprocess
import tempfile
import time

import numpy as np
import soundfile
from common import INT8_MINILM, parser, peer_session, report, rows
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

COLD_STARTS = 9
USUAL_LINES, USUAL_CLIPS, BULK_LINES, PEER_BATCH = 1000, 3, 100_000, 32


def run(program: str, arguments: str, lines: list[str]) -> tuple[float, float]:
    """Seconds and peak megabytes. Linux gives a child at least its parent's peak, so this process stays small."""
    with tempfile.TemporaryFile("w+", encoding="utf-8") as stdin:
        stdin.writelines(f"{line}\n" for line in lines)
        stdin.seek(0)
        began = time.perf_counter()
        process = subprocess.Popen([program, *arguments.split()], stdin=stdin, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"`{arguments}` failed")
    return time.perf_counter() - began, usage.ru_maxrss * 1024 / 1e6


def batched_minilm_s(lines: list[str]) -> float:
    """The peer at its best: every core, batches sorted by length, and no head or output."""
    began = time.perf_counter()
    session = peer_session(hf_hub_download(*INT8_MINILM), os.cpu_count() or 1)
    tokenizer = Tokenizer.from_file(hf_hub_download(INT8_MINILM[0], "tokenizer.json"))
    tokenizer.enable_padding()
    lines = sorted(lines, key=len)
    for start in range(0, len(lines), PEER_BATCH):
        encodings = tokenizer.encode_batch(lines[start : start + PEER_BATCH])
        ids, mask = np.array([one.ids for one in encodings]), np.array([one.attention_mask for one in encodings])
        session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)})
    return time.perf_counter() - began


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--program", default="intent-recognition", help="the command, best from a wheel")
    args = arguments.parse_args()
    data, program = args.data.resolve(), args.program
    examples = rows(data / "benchmarks" / "clinc150" / "train.csv")
    texts = [row["text"] for row in examples + rows(data / "benchmarks" / "banking77" / "train.csv")]
    clips = sorted((data / "speech" / "librispeech").glob("*.flac"))
    bulk = list(itertools.islice(itertools.cycle(texts), BULK_LINES))

    for command in ("--help", "classify hello", "download --no-voice"):
        report(command, seconds=statistics.median(run(program, command, [])[0] for _ in range(COLD_STARTS)))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for scale in (1, 10):
            with open("examples.csv", "w", newline="", encoding="utf-8") as file:
                some = examples[: scale * USUAL_LINES]
                csv.writer(file).writerows([("text", "intent"), *((row["text"], row["intent"]) for row in some)])
            with soundfile.SoundFile("audio.flac", "w", 16_000, 1) as audio:
                for clip in clips[: scale * USUAL_CLIPS]:
                    audio.write(soundfile.read(clip)[0])
                report("input", lines=scale * USUAL_LINES, audio_s=audio.frames / 16_000)
            for command in (
                "classify --json",
                "coach --each-line",
                "check examples.csv",
                "evaluate examples.csv --report report.html",
                f"bag from-text --out text{scale}",
                f"replay text{scale}",
                f"bag unsure text{scale} --out unsure{scale}.csv",
                "transcribe audio.flac",
                "coach --audio audio.flac",
                f"bag from-audio audio.flac --out audio{scale}",
                f"replay audio{scale}",
            ):
                seconds, peak_mb = run(program, command, bulk[: scale * USUAL_LINES])
                report(command, seconds=seconds, peak_mb=peak_mb)
    (seconds, peak_mb), peer_s = run(program, "classify --json", bulk), batched_minilm_s(bulk)
    report("classify in bulk", seconds=seconds, peak_mb=peak_mb, batched_minilm_s=peer_s, ratio=peer_s / seconds)


if __name__ == "__main__":
    main()
