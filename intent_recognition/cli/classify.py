import os
from collections.abc import Callable, Iterator
from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, ModelOption, print_json, print_text
from intent_recognition.cli.stdin import input_batches
from intent_recognition.events import Classification

# About a fifth of a text's time is spent in Python, which threads can't share.
MAX_THREADS = 4


def classify(
    texts: Annotated[list[str] | None, typer.Argument(metavar="[TEXT...]", help="Default: a line at a time.")] = None,
    model: ModelOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Recognise the intent of each text, or of each line of standard input."""
    from intent_recognition.intent import IntentClassifier

    classifier = IntentClassifier.load(model)
    for result in map(classifier.classify, texts) if texts else _classify_input(classifier.classify):
        if as_json:
            print_json(result)
        else:
            print_text(_describe(result))


def _classify_input(classify_text: Callable[[str], Classification]) -> Iterator[Classification]:
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as pool:
        for batch in input_batches():
            yield from pool.map(lambda line: classify_text(line.text()), batch)


def _describe(result: Classification) -> str:
    verdict = result.intent or f"not sure (nearest: {result.ranking[0].intent})"
    entities = "".join(f"  [{entity.type}: {entity.value}]" for entity in result.entities if result.accepted)
    return f"{verdict}  {result.confidence:.2f}  {result.text}{entities}"
