"""What there is to learn: checked examples, with the labels of every head."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import msgspec

from intent_recognition.datasets.example import ADVISED_EXAMPLES, Example, source_of
from intent_recognition.datasets.words import text_key
from intent_recognition.errors import DataError
from intent_recognition.events import OUT_OF_SCOPE

FEW_EXAMPLES = 5
MAX_HELD_OUT_PER_INTENT = 300
UNLABELLED = ""


class Task(msgspec.Struct, frozen=True):
    """`head_answers` gives, for each further head, the label of each text that has one.

    An example whose intent is `UNLABELLED` teaches only those heads.
    """

    labels: tuple[str, ...]
    entity_types: tuple[str, ...]
    head_labels: dict[str, tuple[str, ...]]
    head_answers: Mapping[str, Mapping[str, str]]
    warnings: tuple[str, ...]

    @classmethod
    def of(cls, examples: Sequence[Example], head_answers: Mapping[str, Mapping[str, str]]) -> "Task":
        counts = Counter(example.intent for example in examples if example.intent not in (OUT_OF_SCOPE, UNLABELLED))
        entity_types = sorted({entity.type for example in examples for entity in example.entities})
        # One intent is a real task only when there are entities to find, or text to refuse.
        if len(counts) < (1 if entity_types or any(example.intent == OUT_OF_SCOPE for example in examples) else 2):
            cause = f"only one intent, `{next(iter(counts))}`" if counts else "no intents"
            raise DataError(source_of(examples), cause, "Give examples of at least two intents.")
        warnings = tuple(
            f"intent `{intent}` has only {count} example{'s' * (count > 1)}; about {ADVISED_EXAMPLES} are advised"
            for intent, count in sorted(counts.items())
            if count < FEW_EXAMPLES
        )
        head_labels = {name: tuple(sorted(set(answers.values()))) for name, answers in head_answers.items()}
        return cls(tuple(sorted(counts)), tuple(entity_types), head_labels, head_answers, warnings)

    @property
    def head_widths(self) -> list[int]:
        return [len(self.labels) + 1, *map(len, self.head_labels.values())]

    def targets(self, examples: Sequence[Example]) -> list[list[int]]:
        """For each example, the index of its label in each head, or -1 where it has none."""
        intents = {label: index for index, label in enumerate([*self.labels, OUT_OF_SCOPE])}
        heads = [
            (self.head_answers[name], {label: index for index, label in enumerate(labels)})
            for name, labels in self.head_labels.items()
        ]
        return [
            [
                intents.get(example.intent, -1),
                *(indices.get(answers.get(example.text, UNLABELLED), -1) for answers, indices in heads),
            ]
            for example in examples
        ]


def hold_out(examples: Sequence[Example], share: float, seed: int) -> tuple[list[Example], list[Example]]:
    """Split each intent into a part to learn from and a part to calibrate on. Copies of a text stay together."""
    texts: dict[str, dict[str, None]] = defaultdict(dict)
    for example in examples:
        texts[example.intent][text_key(example.text)] = None
    rng = random.Random(seed)
    held = {
        (intent, text)
        for intent, own in texts.items()
        for text in rng.sample(list(own), min(int(len(own) * share + 0.49), MAX_HELD_OUT_PER_INTENT))
    }
    parts: tuple[list[Example], list[Example]] = ([], [])
    for example in examples:
        parts[(example.intent, text_key(example.text)) in held].append(example)
    return parts
