"""A file's bytes as grids of text: one for each sheet, or for each separator that it might use."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from bot.files.decoding import decoded
from bot.rules.core import Refusal
from bot.rules.core.limits import UNPACKED_BYTES, UPLOAD_BYTES

if TYPE_CHECKING:
    from openpyxl.worksheet.worksheet import Worksheet

SEPARATORS = ",;\t|"
MOST_ROWS = 20_000
MOST_COLUMNS = 100
MOST_SHEETS = 10
SAVE_AGAIN = "Save it as CSV UTF-8 or as .xlsx, and try again."
UNCLOSED = "\0"
"""Ends a cell whose quotation mark is never closed, and which has swallowed the rest of the file."""

Grid = Iterator[list[str]]
"""Read lazily, so that a wrong guess costs only its first rows."""


def grids_of(content: bytes, language: str = "") -> Iterator[Grid]:
    if len(content) > UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {UPLOAD_BYTES // 1_000_000} MB.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls file, or a workbook with a password. {SAVE_AGAIN}")
    if content.startswith(b"PK\x03\x04"):
        return map(iter, _sheets(content))
    if (text := decoded(content, language)) is None:
        raise Refusal(f"That file is not a table of text, or is in an encoding that I cannot tell. {SAVE_AGAIN}")
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if text[:4].lower() == "sep=" and text[4:5] in tuple(SEPARATORS):  # Excel's hint, which it does not show as a row
        return iter([_records(text[5:].lstrip("\r\n"), text[4])])
    return (_records(text, separator) for separator in SEPARATORS)


def _records(text: str, separator: str) -> Grid:
    lines = io.StringIO(f"{text}\n{UNCLOSED}", newline=None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=False)
    try:
        yield from _bounded(cells for cells in reader if cells != [UNCLOSED])
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num} cannot be read, probably for a quotation mark that is never closed."
        ) from error


def _bounded(rows: Iterable[Sequence[str]]) -> Grid:
    for number, cells in enumerate(rows, 1):
        if any(cell.strip() for cell in (cells if number > MOST_ROWS else cells[MOST_COLUMNS:])):
            raise Refusal(f"A roster file can have at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")
        if number <= MOST_ROWS:
            yield list(cells[:MOST_COLUMNS])


def _sheets(content: bytes) -> list[list[list[str]]]:
    import openpyxl  # slow to import, and seldom needed

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(content)).infolist()) > UNPACKED_BYTES:
            raise Refusal(f"A workbook can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        with warnings.catch_warnings(action="ignore"):
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=computed).worksheets
                for computed in (True, False)
            )
            shown = [pair for pair in zip(values, formulas, strict=True) if pair[0].sheet_state == "visible"]
            return [list(_bounded(_sheet_rows(*pair))) for pair in shown[:MOST_SHEETS]]
    except Refusal:
        raise
    except Exception as error:  # a damaged workbook can fail in any of the library's layers
        raise Refusal(f"That file cannot be read as an .xlsx workbook. {SAVE_AGAIN}") from error


def _sheet_rows(*twice: "Worksheet") -> Grid:
    """A formula that was saved without its value is kept as written, so that it is not taken for a blank."""
    for sheet in twice:
        sheet.reset_dimensions()  # type: ignore[attr-defined]  # some programs record a wrong size
    for values, formulas in islice(
        zip(*(sheet.iter_rows(values_only=True) for sheet in twice), strict=True), 2 * MOST_ROWS
    ):
        yield [_text(formula if value is None else value) for value, formula in zip(values, formulas, strict=True)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else re.sub(r"^([0-9-]{10}) 00:00:00$", r"\1", str(value))
