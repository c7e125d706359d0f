"""The rule of Huggins et al. (section 3.1) for ATIS rows that have several intents."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from intent_recognition.datasets.example import Example

LABEL_JOINER = "#"


def single_labels(examples: Iterable[Example], training: Iterable[Example]) -> list[Example]:
    """Of joined labels, keep the one most common in training. A name such as `C#`, with no known part, stays."""
    counts = Counter(example.intent for example in training)

    def commonest(label: str) -> str:
        known = [part for part in label.split(LABEL_JOINER) if counts[part]]
        return max(known, key=counts.__getitem__, default=label)

    return [replace(example, intent=commonest(example.intent)) for example in examples]
