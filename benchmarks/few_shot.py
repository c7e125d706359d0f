"""Few-shot accuracy, training time and latency of our configs and the peers. Finished cells are not run again."""

import json
import statistics
import time
from pathlib import Path

import intent_sets
import systems
import torch
from common import median_ms, parser

RESULTS = Path(__file__).with_name("few_shot.jsonl")
TIMED_TEXTS = 200


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("systems", nargs="+", help="compact, compact:2, bert, setfit:20, model2vec, tfidf...")
    arguments.add_argument("--sets", nargs="+", default=intent_sets.SETS)
    arguments.add_argument("--draws", type=int, default=5, help="for ATIS and Snips")
    arguments.add_argument("--split", choices=["valid", "test"], default="test")
    arguments.add_argument("--results", type=Path, default=RESULTS)
    arguments.add_argument("--uncalibrated", action="store_true", help="the same ranking in half the training time")
    args = arguments.parse_args()

    args.results.touch()
    records = map(json.loads, args.results.read_text().splitlines())
    done = {(record["system"], record["set"], record["seed"], record["split"]) for record in records}
    threads = torch.get_num_threads()
    for system in args.systems:
        for name in args.sets:
            for seed in range(args.draws if name in intent_sets.DRAWN_SETS else 1):
                if (system, name, seed, args.split) in done:
                    continue
                torch.set_num_threads(threads)
                began = time.perf_counter()
                examples = intent_sets.few_shot(args.data, name, seed)
                classifiers = systems.fit(system, examples, seed, calibrated=not args.uncalibrated)
                cell = {
                    "set": name,
                    "seed": seed,
                    "split": args.split,
                    "threads": threads,
                    "whole": not args.uncalibrated,
                }
                cell["train_s"] = round(time.perf_counter() - began, 1)
                torch.set_num_threads(1)
                test = intent_sets.examples(args.data, name, args.split)
                latencies = median_ms(classifiers, [row.text for row in test[:: len(test) // TIMED_TEXTS]])
                for label, classify in classifiers.items():
                    accuracy = statistics.fmean(classify(row.text) == row.intent for row in test)
                    figures = {"rows": len(test), "accuracy": round(accuracy, 4), "ms": round(latencies[label], 3)}
                    with args.results.open("a") as file:
                        print(json.dumps({"system": label} | cell | figures), file=file)


if __name__ == "__main__":
    main()
