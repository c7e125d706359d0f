"""The turns that a model was unsure of, as a table for an author to label."""

import csv
import io
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from intent_recognition.coach.listener import Listener
from intent_recognition.datasets.words import words
from intent_recognition.events import Classification, Transcript
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise
from intent_recognition.storage import replacing_file
from intent_recognition.terminal import printable

COLUMNS = ("text", "intent", "best_guess", "confidence", "second_guess", "times_heard")
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")  # Some spreadsheets take the full-width forms too.


def export_unsure(
    turns: Iterable[Transcript], classifier: IntentClassifier, path: Path, below: float = 0.0
) -> dict[str, object]:
    """A row for each distinct turn that was not accepted, or whose confidence is under `below`.

    What was said over the robot is left out, and so is a disclosure, which was not meant for an author.
    """
    listener = Listener()
    rows: dict[str, Classification] = {}
    times_heard: Counter[str] = Counter()
    heard = withheld = 0
    for turn in turns:
        heard += 1
        result, key = recognise(classifier, turn).classification, " ".join(words(turn.text))
        if not key or turn.over_robot or (result.accepted and result.confidence >= below):
            continue
        if listener.read(turn.text).danger:
            withheld += 1
        else:
            rows.setdefault(key, result)
            times_heard[key] += 1

    table = io.StringIO()
    writer = csv.writer(table, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for key, count in times_heard.most_common():
        result = rows[key]
        best, second = [*(_as_text(scored.intent) for scored in result.ranking), ""][:2]
        writer.writerow([_as_text(result.text), "", best, round(result.confidence, 3), second, count])
    with replacing_file(path) as file:
        file.write(table.getvalue().encode("utf-8-sig"))  # Without the mark, Excel misreads accents.
    return {"file": str(path), "turns": heard, "rows": len(rows), "disclosures_left_out": withheld}


def _as_text(cell: str) -> str:
    cell = printable(" ".join(cell.split()))
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
