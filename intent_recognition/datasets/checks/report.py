"""Every check, applied to one data set."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import msgspec

from intent_recognition.datasets.checks.agreement import Agreement, agreement_problems, measure_agreement
from intent_recognition.datasets.checks.confusion import confusion_problems
from intent_recognition.datasets.checks.problem import ADVICE, Problem, problem
from intent_recognition.datasets.checks.vocabulary import Vocabulary, measure_vocabulary, wording_problems
from intent_recognition.datasets.example import ADVISED_EXAMPLES, Dataset, Example
from intent_recognition.datasets.sampling import group_by_intent, positions_by_key
from intent_recognition.datasets.words import text_key


class Report(msgspec.Struct, frozen=True):
    """`intents` and `entities` map each name to its count."""

    examples: int
    intents: dict[str, int]
    entities: dict[str, int]
    problems: tuple[Problem, ...]
    vocabulary: Vocabulary
    agreement: Agreement | None
    notes: tuple[str, ...]


def check_dataset(dataset: Dataset) -> Report:
    examples = dataset.examples
    by_intent = group_by_intent(examples)
    by_text = [
        group_by_intent([examples[at] for at in positions])
        for positions in positions_by_key(text_key(example.text) for example in examples)
    ]
    distinct = [copies[0] for uses in by_text for copies in uses.values()]
    repeats = list(_repeat_problems(by_text))
    confusions, notes = confusion_problems(distinct)
    in_conflict = {origin for found in repeats if found.kind == "conflict" for origin in found.origins}
    vocabulary, agreement = measure_vocabulary(by_intent), measure_agreement(dataset)
    problems = [
        *_intent_problems(group_by_intent(distinct), by_intent),
        *repeats,
        *(found for found in confusions if in_conflict.isdisjoint(found.origins)),
        *wording_problems(by_intent, vocabulary),
        *agreement_problems(dataset, agreement),
    ]
    problems.sort(key=lambda found: list(ADVICE).index(found.kind))
    counts = {intent: len(members) for intent, members in by_intent.items()}
    entities = dict(Counter(entity.type for example in examples for entity in example.entities))
    return Report(len(examples), counts, entities, tuple(problems), vocabulary, agreement, (*dataset.notes, *notes))


def _listed(intents: Iterable[str]) -> str:
    return " and ".join(f"`{intent}`" for intent in intents)


def _repeat_problems(by_text: Iterable[Mapping[str, Sequence[Example]]]) -> Iterator[Problem]:
    for uses in by_text:
        if len(uses) > 1:
            every = [copy for copies in uses.values() for copy in copies]
            yield problem("conflict", f'"{every[0].text}" is under {_listed(uses)}', list(uses), every)
        for intent, copies in uses.items():
            if len(copies) > 1:
                yield problem("duplicate", f'"{copies[0].text}" is in `{intent}` {len(copies)} times', [intent], copies)


def _intent_problems(
    distinct: Mapping[str, Sequence[Example]], by_intent: Mapping[str, Sequence[Example]]
) -> Iterator[Problem]:
    names = list(by_intent)
    if len(names) == 1:
        yield problem("one_intent", f"every example is under {_listed(names)}", names)
    for positions in positions_by_key(text_key(name).replace(" ", "") for name in names):
        if len(alike := [names[at] for at in positions]) > 1:
            yield problem("similar_names", f"{_listed(alike)} differ only in case, spacing or punctuation", alike)
    for intent in sorted(names, key=lambda name: len(distinct[name])):
        if (count := len(distinct[intent])) < ADVISED_EXAMPLES:
            copies = ", not counting copies" if count < len(by_intent[intent]) else ""
            message = f"`{intent}` has {count} of the {ADVISED_EXAMPLES} examples advised{copies}"
            yield problem("too_few_examples", message, [intent])
