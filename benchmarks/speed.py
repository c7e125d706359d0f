"""Text to result on one thread: `compact` beside SetFit, BERT in torch and the uncut MiniLM in int8, in one run."""

import random

import intent_sets
import systems
import torch
import transformers
from common import median_ms, parser, report

BERT = "google-bert/bert-base-uncased"
TEXTS_PER_SET, LONG_TEXTS, LONG_WORDS = 80, 20, 200


def main() -> None:
    data = parser(__doc__).parse_args().data
    examples = intent_sets.few_shot(data, "atis", 0)
    classifiers = systems.fit("compact", examples, 0) | systems.fit("minilm-int8", examples, 0)
    setfit = systems.fit("setfit:0", examples, 0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(BERT)
    bert = transformers.AutoModelForSequenceClassification.from_pretrained(BERT).eval()
    classifiers |= setfit | {"bert torch": lambda text: bert(**tokenizer(text, return_tensors="pt")).logits.argmax()}

    rng = random.Random(0)
    tests = [intent_sets.examples(data, name, "test") for name in intent_sets.SETS]
    short = [row.text for test in tests for row in rng.sample(test, TEXTS_PER_SET)]
    long = [" ".join(" ".join(rng.sample(short, 60)).split()[:LONG_WORDS]) for _ in range(LONG_TEXTS)]
    torch.set_num_threads(1)
    with torch.inference_mode():
        for length, texts in (("short", short), ("200 words", long)):
            times = median_ms(classifiers, texts)
            for name, ms in times.items():
                report(name, texts=length, ms=ms, times_compact=ms / times["compact"])


if __name__ == "__main__":
    main()
