"""Entity F1 and joint accuracy of `compact`, and whole coffee orders understood from real recordings."""

import json
from pathlib import Path

from common import parser, report, rows, share, uncalibrated
from speech import turns

from intent_recognition.datasets.example import Dataset
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.datasets.sampling import draw
from intent_recognition.evaluation.metrics import entity_scores
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.entities import value_key
from intent_recognition.speech.recogniser import load_recogniser
from intent_recognition.speech.stage import SpeechStage
from intent_recognition.training.config import load_config
from intent_recognition.training.train import build_bundle

TASKS = ("snips", "snips-25", "atis", "atis-25", "barista")


def trained(dataset: Dataset) -> IntentClassifier:
    return IntentClassifier(build_bundle(dataset, uncalibrated(load_config("compact"))))


def score_text(data: Path, task: str, split: str) -> None:
    name, _, per_intent = task.partition("-")
    train, test = (read_dataset([data / "entities" / name / f"{part}.csv"]).examples for part in ("train", split))
    classifier = trained(Dataset(tuple(draw(train, int(per_intent), 0)) if per_intent else train))
    results = [classifier.classify(row.text) for row in test]
    scores = entity_scores([row.entities for row in test], [result.entities for result in results])
    joint = [
        result.ranking[0].intent == row.intent and result.entities == row.entities
        for row, result in zip(test, results, strict=True)
    ]
    report(task, entity_f1=100 * scores.f1, joint_accuracy=share(joint))


def score_orders(data: Path) -> None:
    classifier = trained(read_dataset([data / "formats" / "dialogflow" / "barista_432.zip"]))
    stage, folder = SpeechStage(load_recogniser("moonshine")), data / "speech" / "picovoice_barista"
    right = []
    for clip in rows(folder / "manifest.csv"):
        found = classifier.classify(" ".join(turns(stage, folder / clip["file"]))).entities
        expected = {(type_, value_key(value)) for type_, value in json.loads(clip["slots"]).items()}
        right.append({(entity.type, value_key(entity.value)) for entity in found} == expected)
    report("barista", every_slot_right=share(right))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--tasks", nargs="+", default=TASKS, choices=TASKS)
    arguments.add_argument("--split", choices=["valid", "test"], default="test")
    args = arguments.parse_args()
    for task in args.tasks:
        if task == "barista":
            score_orders(args.data)
        else:
            score_text(args.data, task, args.split)


if __name__ == "__main__":
    main()
