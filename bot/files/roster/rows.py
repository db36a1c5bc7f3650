"""One row of a roster file, and writing rows so that they stay text and read back unchanged."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Literal

from bot.rules.core import Model

_FORMULA = re.compile(r"'*[=+\-@\t\r]")
HEADS = ("name", "stats", "player", "level", "notes", "wounds")


class RosterRow(Model):
    row: int = 0
    """As a spreadsheet numbers it."""
    name: str
    stats: str
    terms: tuple[str, ...] | None = None
    """Its separate cells, which amend an entry. With a cell of stats it has none, and `stats` replaces the line."""
    lacks: tuple[str, ...] = ()
    """The columns in which it says no, such as shield."""
    player: int | None = None
    level: int | None = None
    notes: str = ""
    adds_notes: bool = False
    """Its notes are only cells that were not understood, so an entry keeps those that it has."""
    wounds: str = ""
    unread: tuple[str, ...] = ()
    """The headings of cells that were not understood, and went into its notes."""


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def write_roster(rows: Iterable[RosterRow], kind: Literal["csv", "tsv", "xlsx"]) -> bytes:
    grid = [list(HEADS), *map(_cells, rows)]
    if kind == "xlsx":
        return _workbook(grid)
    saved = io.BytesIO()
    # Without the mark, Excel guesses another encoding.
    with io.TextIOWrapper(saved, "utf-8-sig", newline="", write_through=True) as text:
        writer = csv.writer(text, delimiter="," if kind == "csv" else "\t")
        for cells in grid:  # one call for all would keep the interpreter's lock from the event loop
            writer.writerow(cells)
        return saved.getvalue()


def _cells(row: RosterRow) -> list[str]:
    # As a bare number, a spreadsheet would round the player's id.
    player = f"<@{row.player}>" if row.player else ""
    level = "" if row.level is None else str(row.level)
    return [guarded(cell) for cell in (row.name, row.stats, player, level, row.notes, row.wounds)]


def _workbook(grid: list[list[str]]) -> bytes:
    import openpyxl  # slow to import, and seldom needed

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Roster"
    for cells in grid:
        sheet.append(cells)
    for row in sheet.iter_rows():
        for cell in row:
            cell.data_type, cell.number_format = "s", "@"
    for column, width in zip("ABCDEF", (24, 48, 24, 8, 40, 20), strict=True):
        sheet.column_dimensions[column].width = width
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()
