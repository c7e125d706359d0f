"""Rejection and calibration at the default threshold, trained on all of CLINC150's in-scope rows."""

import os
import time

import intent_sets
from common import memory_mb, parser, report, share

from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.evaluation.metrics import expected_calibration_error
from intent_recognition.events import OUT_OF_SCOPE
from intent_recognition.intent import IntentClassifier
from intent_recognition.training.config import load_config
from intent_recognition.training.train import build_bundle


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--split", choices=["valid", "test"], default="test")
    arguments.add_argument("--train", default="train", help="train, or train_10")
    arguments.add_argument("--with-out-of-scope", action="store_true", help="add the 100 out-of-scope training rows")
    args = arguments.parse_args()

    def read(split: str) -> list[Example]:
        return intent_sets.examples(args.data, "clinc150", split)

    examples = read(args.train) + [
        Example(row.text, OUT_OF_SCOPE) for row in read("oos_train") if args.with_out_of_scope
    ]
    began = time.perf_counter()
    classifier = IntentClassifier(build_bundle(Dataset(tuple(examples)), load_config("compact")))
    train_s = time.perf_counter() - began

    test = read(args.split)
    inside = [classifier.classify(row.text) for row in test]
    outside = [classifier.classify(row.text) for row in read(f"oos_{args.split}")]
    right = [result.ranking[0].intent == row.intent for result, row in zip(inside, test, strict=True)]
    confidences = [result.confidence for result in inside + outside]
    report(
        "clinc150",
        examples=len(examples),
        train_s=train_s,
        peak_mb=memory_mb(os.getpid(), "VmHWM"),
        top_1=share(right),
        accepted_and_right=share([result.accepted and ok for result, ok in zip(inside, right, strict=True)]),
        out_of_scope_refused=share([not result.accepted for result in outside]),
        calibration_error_in_scope=expected_calibration_error(confidences[: len(inside)], right),
        calibration_error_all=expected_calibration_error(confidences, right + [False] * len(outside)),
    )


if __name__ == "__main__":
    main()
