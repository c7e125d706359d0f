"""What counts as a word, as a sentence, and as the same text."""

import re
import unicodedata

# Han and kana are written without spaces, so each character stands for a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
# `\w` leaves out combining marks, which are the vowels of Indic scripts and Thai.
_MARKS = "".join(chr(code) for code in range(0x300, 0x2000) if unicodedata.category(chr(code)).startswith("M"))
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W_{_UNSPACED}]|[{_MARKS}])+")
_APOSTROPHES = re.compile("['\N{RIGHT SINGLE QUOTATION MARK}]")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")


def words(text: str) -> list[str]:
    """Lower-cased, and with no apostrophes, so that `Don't` and `dont` are one word."""
    return _WORD.findall(_APOSTROPHES.sub("", text.casefold()))


def split_sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def text_key(text: str) -> str:
    """Equal for texts that differ only in case, punctuation and spacing."""
    return " ".join(words(text)) or text
