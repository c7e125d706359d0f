"""Examples that look like another intent's, and intents that look like each other."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from intent_recognition.datasets.checks.problem import Problem, problem
from intent_recognition.datasets.checks.resemblance import measure_resemblance
from intent_recognition.datasets.example import Example
from intent_recognition.events import OUT_OF_SCOPE

MIN_EXAMPLES = 4
MAX_INTENTS = 2_000
CLEAR_SCORE = 0.14
MAX_OWN_TO_RIVAL = 0.3
# Where fewer of the clear matches are with the text's own intent, wording is a poor guide to labels.
MIN_AGREEING_SHARE = 0.6
MIN_OVERLAP_SHARE = 0.25
MIN_OVERLAP_EXAMPLES = 4


def confusion_problems(distinct: Sequence[Example]) -> tuple[list[Problem], list[str]]:
    """Problems, the surest first, and notes on what could not be judged. Copies would vouch for each other."""
    sizes = Counter(example.intent for example in distinct)
    names = [intent for intent, size in sizes.most_common() if size >= MIN_EXAMPLES]
    notes = []
    if len(names) > MAX_INTENTS:
        notes.append(f"Only the {MAX_INTENTS:,} largest intents were searched for wrong labels and overlap.")
        names = names[:MAX_INTENTS]
    if len(names) < 2:
        return [], [f"The search for wrong labels and overlap needs two intents with {MIN_EXAMPLES} examples each."]
    numbers = {intent: number for number, intent in enumerate(names)}
    examples = [example for example in distinct if example.intent in numbers]
    labels = np.array([numbers[example.intent] for example in examples])
    own_score, rival_score, rival = measure_resemblance([example.text for example in examples], labels)

    strays = rival_score > np.maximum(own_score, 1e-6)
    crossings = Counter((examples[at].intent, names[rival[at]]) for at in np.flatnonzero(strays))
    problems = _overlaps(crossings, sizes)
    is_clear = np.maximum(own_score, rival_score) > CLEAR_SCORE
    misleads = (is_clear & ~strays).sum() < MIN_AGREEING_SHARE * is_clear.sum()
    if misleads or (own_score > rival_score).mean() < 0.5:
        notes.append("Shared words tell these intents apart poorly, so wrong labels may go unseen.")
    if misleads:
        return problems, notes

    overlapping = {frozenset(overlap.intents) for overlap in problems}
    suspects = np.flatnonzero((rival_score > CLEAR_SCORE) & (own_score < MAX_OWN_TO_RIVAL * rival_score))
    for at in sorted(suspects, key=lambda at: own_score[at] - rival_score[at]):
        example, other = examples[at], names[rival[at]]
        # What is out of scope has no wording of its own, and its best examples are near misses.
        if example.intent != OUT_OF_SCOPE != other and frozenset((example.intent, other)) not in overlapping:
            message = f'"{example.text}" is under `{example.intent}` but reads like `{other}`'
            problems.append(problem("mislabelled", message, [example.intent, other], [example]))
    return problems, notes


def _overlaps(crossings: Counter[tuple[str, str]], sizes: Counter[str]) -> list[Problem]:
    """Two halves of one intent would each lose about half of their examples to the other."""
    found = []
    for (first, second), there in crossings.items():
        back = crossings[second, first]
        share = (there / sizes[first] + back / sizes[second]) / 2
        if first < second and back and there + back >= MIN_OVERLAP_EXAMPLES and share >= MIN_OVERLAP_SHARE:
            message = (
                f"{there} of {sizes[first]} examples of `{first}` read more like `{second}`,"
                f" and {back} of {sizes[second]} the other way"
            )
            found.append((share, problem("overlap", message, [first, second])))
    return [overlap for _, overlap in sorted(found, key=lambda pair: -pair[0])]
