"""A file's bytes as grids of text: one for each sheet, or for each separator that it might use."""

import csv
import io
from collections.abc import Iterator
from itertools import chain

from bot.files.decoding import decoded
from bot.files.roster.workbooks import SAVE_AGAIN, sheets_of
from bot.rules.core import Refusal
from bot.rules.core.limits import UPLOAD_BYTES

SEPARATORS = ",;\t|"
WORKBOOK = b"PK\x03\x04"
UNCLOSED = "\0"
"""Ends a cell whose quotation mark is never closed, and which has swallowed the rest of the file."""

Grid = Iterator[list[str]]
"""Read lazily, so that a wrong guess costs only its first rows."""


def grids_of(content: bytes, language: str = "") -> Iterator[Grid]:
    if len(content) > UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {UPLOAD_BYTES // 1_000_000} MB.")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"That is an old .xls file, or a workbook with a password. {SAVE_AGAIN}")
    if content.startswith(WORKBOOK):
        return iter(sheets_of(content))
    text = decoded(content, language)
    plain = content if text is None else text.lstrip("\ufeff").rstrip("\x1a").encode()
    if (at := plain.find(0)) >= 0:
        line = plain.count(b"\n", 0, at) + 1
        raise Refusal(f"Line {line:,} holds a NUL character, so that file is damaged or is not text. {SAVE_AGAIN}")
    if text is None:
        raise Refusal(f"That file is not a table of text, or is in an encoding that I cannot tell. {SAVE_AGAIN}")
    # Excel's hint, which it does not show as a row.
    if plain[:4].lower() == b"sep=" and plain[4:5] and plain[4] in SEPARATORS.encode():
        return iter([_records(plain[5:].lstrip(b"\r\n"), chr(plain[4]))])
    return (_records(plain, separator) for separator in SEPARATORS)


def _records(plain: bytes, separator: str) -> Grid:
    lines = chain(io.TextIOWrapper(io.BytesIO(plain), "utf-8"), [UNCLOSED])
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=False)
    try:
        yield from (cells for cells in reader if cells != [UNCLOSED])
    except csv.Error as error:
        raise Refusal(
            f"Line {reader.line_num} cannot be read, probably for a quotation mark that is never closed."
        ) from error
