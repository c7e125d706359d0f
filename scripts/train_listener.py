"""Rebuild models/listener from data/, with everyday talk from a corpus as further harmless text."""

import argparse
import csv
import random
from pathlib import Path

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from intent_recognition.coach.listener import ANSWER, NOTHING, PASSAGE_WORDS, passages
from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.training.corpus import is_kept_for_scoring, sample_corpus
from intent_recognition.training.task import UNLABELLED
from intent_recognition.training.train import train

REPO = Path(__file__).resolve().parent.parent
STORIES, ADVICE, TRAITS, PASSAGES = 3500, 800, 4000, 1200
# A text this short may be a strength's name rather than an answer.
NAME_WORDS = 4
EVERYDAY_WORDS = 1_500_000
PLAIN_TURNS, ALARMING_TURNS = 3500, 4500
# The turns that look most like disclosures often are, so they can't be called harmless.
DOUBTFUL_TURNS = 150
HEDGED_STORIES, CORRECTIONS = 3000, 2400
HEDGES = (
    "Well,",
    "Well, I suppose",
    "oh you know",
    "and then",
    "Um, I guess",
    "so anyway",
    "I don't know,",
    "Okay, so",
)
CORRECTION_FORMS = (
    "Not {wrong}, {right}.",
    "no not {wrong} {right}",
    "It isn't {wrong}, it's {right}.",
    "not {wrong} i mean {right}",
    "Not so much {wrong} as {right}.",
    "{wrong}? No, I'd say {right}.",
    "less {wrong} and more {right}",
    "{right}, not {wrong}",
    "More {right} than {wrong}.",
    "i'd call it {right} instead of {wrong}",
)


def rows(pattern: str) -> list[dict[str, str]]:
    files = sorted((REPO / "data").glob(pattern))
    return [row for file in files for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines())]


def everyday_talk(corpus: Path, own: list[dict[str, str]], rng: random.Random) -> list[str]:
    """Turns at random, and turns worded like disclosures, which teach far more about false alarms."""
    turns = [text for text in sample_corpus([corpus], EVERYDAY_WORDS, 0) if not is_kept_for_scoring(text)]
    disclosures = [row["text"] for row in own if row.get("safety", NOTHING) != NOTHING]
    plain = rng.sample(turns, PLAIN_TURNS)
    by_wording = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(C=10))
    by_wording.fit(disclosures + plain, [True] * len(disclosures) + [False] * len(plain))
    ranked = [turns[index] for index in (-by_wording.decision_function(turns)).argsort(kind="stable")]
    return plain + ranked[DOUBTFUL_TURNS : DOUBTFUL_TURNS + ALARMING_TURNS]


def corrections(own: list[dict[str, str]], rng: random.Random) -> list[dict[str, str]]:
    """Two names in one turn, where only the words between them say which is meant."""
    names = [row for row in own if row.get("act") == "name" and len(row["text"].split()) <= 2]
    names = [row | {"text": row["text"].lower().strip(".!?")} for row in names if "," not in row["text"]]
    pairs = [rng.sample(names, 2) for _ in range(CORRECTIONS)]
    return [
        right | {"text": rng.choice(CORRECTION_FORMS).format(wrong=wrong["text"], right=right["text"])}
        for wrong, right in pairs
        if wrong["named"] != right["named"]
    ]


def lessons(corpus: Path) -> list[dict[str, str]]:
    """Rows with a label for some of the heads: act, named and safety."""
    rng = random.Random(0)
    own = rows("listener/*.csv") + [{"text": row["text"], "act": "denial"} for row in rows("strengths/*denials.csv")]
    stories = [row["text"] for row in rows("strengths/survey/*.csv")]
    advice = [row["text"] for row in rows("strengths/definition/*.csv") if len(row["text"].split()) > NAME_WORDS]
    traits = [row["text"] for row in rows("strengths/brief/*.csv") + rows("strengths/indirect/*.csv")]
    traits = [text for text in traits if len(text.split()) > NAME_WORDS]
    answers = rng.sample(stories, STORIES) + rng.sample(advice, ADVICE) + rng.sample(traits, TRAITS)
    answers += [row["text"] for row in rows("strengths/despite.csv") + rows("strengths/rambling.csv")]
    steering = {row["text"].lower().strip(".!?") for row in own}
    answers += [
        row["text"] for row in rows("strengths/out_of_scope.csv") if row["text"].lower().strip(".!?") not in steering
    ]
    everyday = everyday_talk(corpus, own, rng)

    # The listener also reads passages, which start and end in mid-sentence.
    def joined(last: str) -> str:
        return f"{rng.choice(stories)} {last}"

    harmless = [rng.choice([*passages(text)] or [text]) for text in map(joined, rng.sample(stories, PASSAGES))]
    embedded = [
        row
        | {"text": " ".join(joined(row["text"]).split()[-len(row["text"].split()) - rng.randint(3, PASSAGE_WORDS) :])}
        for row in own
        if "safety" in row
    ]
    answers += [f"{rng.choice(HEDGES)} {story}" for story in rng.sample(stories, HEDGED_STORIES)]
    return [
        *({"safety": NOTHING} | row for row in own + corrections(own, rng)),
        *embedded,
        *({"text": text, "act": ANSWER, "safety": NOTHING} for text in answers),
        *({"text": text, "safety": NOTHING} for text in everyday + harmless),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of conversations, as for `intent-recognition distill`")
    parser.add_argument("--config", default="listener")
    parser.add_argument("--out", type=Path, default=REPO / "models" / "listener")
    arguments = parser.parse_args()

    labelled = lessons(arguments.corpus)
    examples = tuple(Example(row["text"], row.get("act", UNLABELLED)) for row in labelled)
    heads = {
        "named": {
            row["text"]: row.get("named") or NOTHING
            for row in labelled
            if row.get("act") not in (None, ANSWER, "denial")
        },
        "safety": {row["text"]: row["safety"] for row in labelled},
    }
    print(train(Dataset(examples), arguments.config, arguments.out, head_answers=heads))


if __name__ == "__main__":
    main()
