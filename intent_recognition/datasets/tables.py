"""Rows under a header, and the CSV and TSV files that hold them."""

import csv
import io
import itertools
from collections.abc import Iterator, Sequence

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.columns import Columns, add_row, find_columns, pair_columns
from intent_recognition.datasets.files import decode
from intent_recognition.errors import DataError

MAX_ROWS_ABOVE_HEADER = 50
HEADER_REMEDY = "Put a row above the examples that names the columns `text` and `intent`."
_DELIMITERS = ",;\t|"
_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#N/A", "#NUM!", "#ERROR!"})

Row = tuple[int, tuple[str, ...]]  # A line number and its cells.


def is_filled(cells: Sequence[str]) -> bool:
    return any(map(str.strip, cells))


def find_header(candidates: Sequence[Row], name: str) -> tuple[int, Columns] | None:
    """The first of these rows that is a header, as its position and what it says."""
    for position, (line, cells) in enumerate(candidates):
        if columns := find_columns(cells, f"{name}:{line}"):
            return position, columns
    for position, (_, cells) in enumerate(candidates):
        if columns := pair_columns(cells):
            return position, columns
    return None


def add_table(
    above: Sequence[Row], header: Row, below: Sequence[Row], columns: Columns, name: str, collector: Collector
) -> None:
    header_line, names = header
    labels = [_cell(cells, columns.intent) for _, cells in below]
    if not find_columns(names, name):
        # Its name says nothing, and a column in which no value repeats holds ids or replies.
        if len(set(labels)) == len(labels):
            raise DataError(f"{name}:{header_line}", "no column is named `intent`", HEADER_REMEDY)
        collector.note(f"{name}:{header_line}", f"the column `{_cell(names, columns.intent)}` is taken as the intent")
    intents = set(labels) - {""}
    for line, cells in above:
        if _cell(cells, columns.text) and _cell(cells, columns.intent) in intents:
            raise DataError(f"{name}:{line}", "an example stands above the header", "Move the header to the top.")
        collector.note(f"{name}:{line}", "above the header, so taken as a title")
    used = [columns.text, columns.intent, *columns.ratings]
    header_values = [_cell(names, place).casefold() for place in used]
    for line, cells in below:
        origin, values = f"{name}:{line}", [_cell(cells, place) for place in used]
        if [value.lstrip("\ufeff").casefold() for value in values] == header_values:
            collector.note(origin, "repeats the header")
        elif broken := _SPREADSHEET_ERRORS.intersection(values):
            raise DataError(origin, f"holds the spreadsheet error {min(broken)}", "Retype the cell, formatted as text.")
        elif not any(values):
            collector.note(origin, "has neither text nor intent")
        elif cells[0].startswith("#") and not is_filled(cells[1:]):
            collector.note(origin, "taken as a comment")
        else:
            add_row(cells, columns, origin, collector)


def _cell(cells: Sequence[str], place: int | None) -> str:
    return cells[place].strip() if place is not None and place < len(cells) else ""


def read_delimited(content: bytes, name: str, collector: Collector) -> None:
    """The delimiter is the one that splits a line into a header."""
    text = decode(content, name)
    filled = ((number, line) for number, line in enumerate(io.StringIO(text), start=1) if line.strip(" \n,;\t|"))
    top = list(itertools.islice(filled, MAX_ROWS_ABOVE_HEADER + 1))
    if not top:
        raise DataError(name, "is empty", "Add the header `text,intent`, and examples below it.")
    if "\0" in top[0][1]:
        raise DataError(f"{name}:{top[0][0]}", "is not UTF-8 text", "Save it as CSV in UTF-8, or as .xlsx.")
    candidates = [(number, _split_line(line, delimiter)) for number, line in top for delimiter in _DELIMITERS]
    if not (found := find_header(candidates, name)):
        raise DataError(f"{name}:{top[0][0]}", "found no header with a text and an intent column", HEADER_REMEDY)
    position, columns = found
    step = len(_DELIMITERS)
    header, delimiter = candidates[position], _DELIMITERS[position % step]
    try:
        below = list(_rows_below(header, text, delimiter, csv.QUOTE_MINIMAL, name))
    except DataError:
        if delimiter != "\t":
            raise
        # Spreadsheets quote the cells of a TSV file. Other tools don't, and then a quote is just a character.
        below = list(_rows_below(header, text, delimiter, csv.QUOTE_NONE, name))
    add_table(candidates[position % step : position : step], header, below, columns, name, collector)


def _split_line(line: str, delimiter: str) -> tuple[str, ...]:
    try:
        return tuple(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True)))
    except csv.Error:
        return ()


def _rows_below(header: Row, text: str, delimiter: str, quoting: int, name: str) -> Iterator[Row]:
    header_line, names = header
    width = max(place for place, cell in enumerate(names) if cell.strip()) + 1
    lines = (line.rstrip(" \n") + "\n" for line in itertools.islice(io.StringIO(text), header_line, None))
    reader = csv.reader(lines, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    quote_remedy = 'Put the whole cell in quotes, and double each quote inside it: "say ""hi"" to her".'
    line = header_line + 1
    try:
        for cells in reader:
            if is_filled(cells[width:]):
                remedy = f"Put quotes around a text that holds {delimiter!r}, or name the extra column."
                raise DataError(f"{name}:{line}", f"has more cells than the header's {width}", remedy)
            if any(_swallows_rows(cell, delimiter) for cell in cells):
                raise DataError(f"{name}:{line}", "a quote opens here and takes in the next rows", quote_remedy)
            if is_filled(cells):
                yield line, tuple(cells)
            line = header_line + reader.line_num + 1
    except csv.Error as error:
        raise DataError(f"{name}:{line}", f"the quotes don't pair up ({error})", quote_remedy) from error


def _swallows_rows(cell: str, delimiter: str) -> bool:
    """Whether a cell with line breaks looks like rows: prose has a space after its commas."""
    *ended, _ = cell.split("\n")
    return bool(ended) and all(delimiter in line.replace(f"{delimiter} ", "").rstrip(delimiter) for line in ended)
