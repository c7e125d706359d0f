"""Compares a replay with what was expected of it."""

import itertools
import json
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from intent_recognition.datasets.words import words
from intent_recognition.replay.expectations import FIELDS, Expectation
from intent_recognition.replay.record import Record

# How far to look for the turn at which two runs agree again, so that one lost turn is one difference.
LOOKAHEAD = 6
_OFFSETS = sorted(itertools.product(range(LOOKAHEAD), repeat=2), key=sum)
_STRAIGHT_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Verdict(NamedTuple):
    """`problem` is empty if the record was as expected. Unlike `diff`, it holds none of the person's words."""

    problem: str = ""
    diff: str = ""


def check(expectations: Iterable[Expectation], records: Iterable[Record]) -> Iterator[Verdict]:
    for expected, record in _paired(iter(expectations), iter(records)):
        if expected and record:
            yield _compare(expected, record)
        elif expected:
            yield _failure(expected.origin, "missing from the replay", _lines("-", expected.fields))
        elif record:
            fields = {name: getattr(record, name) for name in FIELDS}
            yield _failure(f"at {record.stamp_ns} ns", "not in the expect file", _lines("+", fields))


def _compare(expected: Expectation, record: Record) -> Verdict:
    wrong = [name for name, value in expected.fields.items() if not _agree(name, value, getattr(record, name))]
    if not wrong:
        return Verdict()
    lines = [] if "heard" in wrong else _lines(" ", {"heard": record.heard})
    for name in wrong:
        lines += _lines("-", {name: expected.fields[name]}) + _lines("+", {name: getattr(record, name)})
    return _failure(expected.origin, f"differs in {', '.join(wrong)}", lines)


def _agree(name: str, expected: str | None, actual: str | None) -> bool:
    if expected == actual or expected is None or actual is None:
        return expected == actual
    # An editor may change quotes, spaces and how accents are stored. Recognisers differ in case and punctuation.
    expected, actual = (unicodedata.normalize("NFC", text).translate(_STRAIGHT_QUOTES) for text in (expected, actual))
    return words(expected) == words(actual) if name == "heard" else expected.split() == actual.split()


def _lines(sign: str, fields: dict[str, str | None]) -> list[str]:
    return [f"{sign} {name}: {json.dumps(value, ensure_ascii=False)}" for name, value in fields.items()]


def _failure(where: str, problem: str, lines: list[str]) -> Verdict:
    return Verdict(problem, "\n".join([f"{where}: {problem}", *lines]))


def _paired(
    expectations: Iterator[Expectation], records: Iterator[Record]
) -> Iterator[tuple[Expectation | None, Record | None]]:
    wanted: deque[Expectation] = deque()
    got: deque[Record] = deque()

    def same_turn(offsets: tuple[int, ...]) -> bool:
        if offsets[0] >= len(wanted) or offsets[1] >= len(got):
            return False
        heard = got[offsets[1]].heard
        return _agree("heard", wanted[offsets[0]].fields.get("heard", heard), heard)

    while True:
        wanted.extend(itertools.islice(expectations, LOOKAHEAD - len(wanted)))
        got.extend(itertools.islice(records, LOOKAHEAD - len(got)))
        if not wanted and not got:
            return
        lost, added = next(filter(same_turn, _OFFSETS), (0, 0))
        yield wanted.popleft() if wanted and lost >= added else None, got.popleft() if got and added >= lost else None
