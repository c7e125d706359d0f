"""The measures of wording that Huggins et al. (2021, section 5) found to go with accuracy."""

import statistics
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import msgspec

from intent_recognition.datasets.checks.problem import Problem, problem
from intent_recognition.datasets.example import ADVISED_EXAMPLES, Example
from intent_recognition.datasets.sampling import draw
from intent_recognition.datasets.words import words
from intent_recognition.events import OUT_OF_SCOPE

# The paper gives directions and no limits. These are set wide enough that the public benchmarks pass.
MIN_TYPE_TOKEN_RATIO = 0.15
MAX_SEEN_ONCE_SHARE = 0.6
MIN_WORDS_TO_JUDGE = 80


class Wording(msgspec.Struct, frozen=True):
    """`seen_once_share` is the share of all words that `seen_once` makes up."""

    words: int
    distinct_words: int
    type_token_ratio: float
    seen_once_share: float
    seen_once: tuple[str, ...]


class Vocabulary(msgspec.Struct, frozen=True):
    overall: Wording
    mean_intent_type_token_ratio: float
    per_intent: dict[str, Wording]


def _count(examples: Sequence[Example]) -> Counter[str]:
    return Counter(word for example in examples for word in words(example.text))


def _wording(counts: Counter[str]) -> Wording:
    total, once = counts.total(), tuple(word for word, count in counts.items() if count == 1)
    return Wording(total, len(counts), len(counts) / (total or 1), len(once) / (total or 1), once)


def measure_vocabulary(by_intent: Mapping[str, Sequence[Example]]) -> Vocabulary:
    overall: Counter[str] = Counter()
    per_intent = {}
    for intent, examples in by_intent.items():
        counts = _count(examples)
        overall.update(counts)
        per_intent[intent] = _wording(counts)
    mean_ratio = statistics.fmean(wording.type_token_ratio for wording in per_intent.values())
    return Vocabulary(_wording(overall), mean_ratio, per_intent)


def wording_problems(by_intent: Mapping[str, Sequence[Example]], vocabulary: Vocabulary) -> Iterator[Problem]:
    for intent, examples in by_intent.items():
        # The ratio falls as text is added, so a large intent is judged on a sample of the advised size.
        sample = draw(examples, ADVISED_EXAMPLES, seed=0)
        sampled, whole = _wording(_count(sample)), vocabulary.per_intent[intent]
        if sampled.words >= MIN_WORDS_TO_JUDGE and sampled.type_token_ratio < MIN_TYPE_TOKEN_RATIO:
            found = f"{sampled.distinct_words} distinct words among {sampled.words}, in {len(sample)} examples"
            yield problem("repetitive", f"`{intent}` has only {found}", [intent])
        # Below the advised size most words are new anyway, and the remedy is the same: more examples.
        is_full = len(examples) >= ADVISED_EXAMPLES and whole.words >= MIN_WORDS_TO_JUDGE
        if is_full and whole.seen_once_share > MAX_SEEN_ONCE_SHARE and intent != OUT_OF_SCOPE:
            found = f"{whole.seen_once_share:.0%} of the words in `{intent}` occur there only once"
            yield problem("rare_words", f"{found}, such as {', '.join(whole.seen_once[:5])}", [intent])
