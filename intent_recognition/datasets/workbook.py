"""Excel workbooks."""

import datetime
import io
import warnings
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from intent_recognition.datasets.collector import Collector
from intent_recognition.datasets.files import open_archive
from intent_recognition.datasets.tables import (
    HEADER_REMEDY,
    MAX_ROWS_ABOVE_HEADER,
    Row,
    add_table,
    find_header,
    is_filled,
)
from intent_recognition.errors import DataError

# A tiny file can place cells far apart, and openpyxl fills every gap.
MAX_CELLS = 20_000_000

_Sheet = list[tuple[int, tuple[Any, ...]]]


def read_workbook(content: bytes, name: str, collector: Collector) -> None:
    """Every visible sheet that has a header."""
    with open_archive(content, name):
        sheets, formulas = _load(content, name, results=False)
        if formulas:
            sheets, _ = _load(content, name, results=True)
    found_any = False
    for title, sheet in sheets.items():
        sheet_name = f"{name}[{title}]"
        if sheet is None:
            collector.note(sheet_name, "not read, because the sheet is hidden")
            continue
        uncomputed = {line for formula_sheet, line in formulas if formula_sheet == title}
        rows: list[Row] = [(line, tuple(map(_as_text, values))) for line, values in sheet]
        rows = [(line, cells) for line, cells in rows if is_filled(cells)]
        for line in sorted(uncomputed - {line for line, _ in rows}):
            collector.note(f"{sheet_name}:{line}", "holds only formulas with no saved result")
        if found := find_header(rows[: MAX_ROWS_ABOVE_HEADER + 1], sheet_name):
            position, columns = found
            _refuse_dates(sheet, rows[position][0], {columns.text, columns.intent}, sheet_name)
            add_table(rows[:position], rows[position], rows[position + 1 :], columns, sheet_name, collector)
            found_any = True
        elif rows:
            collector.note(sheet_name, "not read, because no row names a `text` and an `intent` column")
    if not found_any:
        raise DataError(name, "no visible sheet has a header with a text and an intent column", HEADER_REMEDY)


def _load(content: bytes, name: str, results: bool) -> tuple[dict[str, _Sheet | None], set[tuple[str, int]]]:
    """The filled rows of each sheet (None if it is hidden), and the rows that may hold formulas."""
    sheets: dict[str, _Sheet | None] = {}
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They concern styles and extensions.
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=results, keep_links=False)
            cells_read = 0
            for sheet in book.worksheets:
                sheets[sheet.title] = None
                if sheet.sheet_state != "visible":
                    continue
                sheet.reset_dimensions()  # Some writers state too small a range.
                sheets[sheet.title] = rows = []
                for line, values in enumerate(sheet.values, start=1):
                    cells_read += max(len(values), 10)
                    if cells_read > MAX_CELLS:
                        remedy = "Copy the examples to a new workbook."
                        raise DataError(name, f"spans over {MAX_CELLS:,} cells", remedy)
                    if values.count(None) < len(values):
                        rows.append((line, values))
    except DataError:
        raise
    except Exception as error:  # openpyxl has no error family: a damaged part can raise anything.
        raise DataError(name, "is not a workbook that can be read", "Save it again as .xlsx or CSV.") from error
    formulas = {
        (title, line)
        for title, filled in sheets.items()
        for line, values in filled or ()
        if any(isinstance(value, str) and value.startswith("=") for value in values)
    }
    return sheets, formulas


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else unescape(str(value))


def _refuse_dates(sheet: _Sheet, header_line: int, places: set[int | None], name: str) -> None:
    """What was typed is lost once a spreadsheet has made a date of it."""
    moments = (datetime.date, datetime.time, datetime.timedelta)
    for line, values in sheet:
        if line > header_line and any(isinstance(value, moments) and at in places for at, value in enumerate(values)):
            remedy = "Format the column as text, and type the cell again."
            raise DataError(f"{name}:{line}", "the spreadsheet turned this example into a date or time", remedy)
