"""Unlabelled text: reading it, and choosing a varied sample that fits a budget."""

import gzip
import itertools
import random
import re
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from intent_recognition.datasets.words import split_sentences
from intent_recognition.errors import DataError

SUFFIXES = (".txt", ".jsonl", ".txt.gz", ".jsonl.gz")
LONG_TURN_WORDS = 32
MAX_SENTENCE_WORDS = 64
MIN_NEW_PAIR_SHARE = 0.15
Document = tuple[str, ...]
_WORD = re.compile(r"[^\W\d]+")


class _Conversation(msgspec.Struct):
    turns: Document


def corpus_files(paths: Sequence[Path]) -> list[Path]:
    """The named files, and the corpus files inside the named folders."""
    files: list[Path] = []
    for path in paths:
        found = sorted(path.iterdir()) if path.is_dir() else [path]
        found = [file for file in found if file.name.endswith(SUFFIXES)]
        if not found:
            raise DataError(path, "no corpus here", f"Give files that end in {', '.join(SUFFIXES)}.")
        files += found
    return files


def holds_conversations(file: Path) -> bool:
    return ".jsonl" in file.suffixes


def read_documents(file: Path) -> Iterator[Document]:
    """The turns of each `{"turns": [...]}` line. A line of a text file is a single turn."""
    conversations = holds_conversations(file)
    opener = gzip.open if file.suffix == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as lines:
            for line in filter(None, map(str.strip, lines)):
                yield msgspec.json.decode(line, type=_Conversation).turns if conversations else (line,)
    except (OSError, EOFError, UnicodeError, zlib.error, msgspec.DecodeError) as error:
        raise DataError(file, error, 'Give UTF-8 lines of text, or of {"turns": [...]}.') from error


def read_turns(file: Path) -> Iterator[str]:
    """Each line of a text file, or each turn of a file of conversations."""
    return itertools.chain.from_iterable(read_documents(file))


def is_kept_for_scoring(text: str) -> bool:
    """A fifth of any corpus is never labelled for training, so that false alarms can be measured on it."""
    return zlib.crc32(text.encode()) % 5 == 0


def _utterances(file: Path) -> Iterator[str]:
    for turn in read_turns(file):
        pieces = split_sentences(turn) if len(turn.split()) > LONG_TURN_WORDS else [turn]
        yield from (piece for piece in pieces if len(piece.split()) <= MAX_SENTENCE_WORDS)


def sample_corpus(paths: Sequence[Path], max_words: int, seed: int) -> list[str]:
    """Take from each file in turn, passing over text that mostly repeats word pairs already taken.

    A teacher's time is the scarce thing, and large corpora are the most repetitive.
    """
    rng = random.Random(seed)
    seen_pairs: set[int] = set()

    def fresh(file: Path) -> Iterator[str]:
        texts = list(dict.fromkeys(_utterances(file)))
        rng.shuffle(texts)
        for text in texts:
            words = ["", *_WORD.findall(text.lower()), ""]
            pairs = set(map(hash, itertools.pairwise(words)))
            if len(pairs - seen_pairs) >= MIN_NEW_PAIR_SHARE * len(pairs):
                seen_pairs.update(pairs)
                yield text

    sample: list[str] = []
    rounds = itertools.zip_longest(*map(fresh, corpus_files(paths)))
    for text in filter(None, itertools.chain.from_iterable(rounds)):
        max_words -= len(text.split())
        if max_words < 0:
            break
        sample.append(text)
    if not sample:
        raise DataError(paths[0], "the corpus holds no text", "Give a file with one utterance a line.")
    return sample
