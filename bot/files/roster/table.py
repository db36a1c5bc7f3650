"""Finds the roster's table in a file, and holds it to the limits before any row is interpreted."""

import re
from dataclasses import dataclass
from itertools import chain, islice

from bot.files.roster.cells import NO, column_of
from bot.files.roster.grids import UNCLOSED, Grid, grids_of
from bot.game.campaign.state import MOST_ENTRIES
from bot.rules.core import Refusal, names
from bot.rules.core.limits import UNPACKED_BYTES

HEADER_WITHIN = 50
MOST_ROWS = 20_000
MOST_COLUMNS = 100
SINGLE = ("name", "player", "level", "wounds")
_EMPHASIS = re.compile(r"^(\*{1,2}|_{1,2}|`)([^*_`]+)\1$")


@dataclass(frozen=True)
class Header:
    row: int
    headings: list[str]
    columns: list[str | None]

    @property
    def is_markdown(self) -> bool:
        """Its lines begin and end with a bar."""
        return not (self.headings[0].strip() or self.headings[-1].strip())

    @property
    def known(self) -> int:
        return sum(column is not None for column in self.columns)


def table_in(content: bytes, language: str) -> tuple[Header, dict[int, list[str]]]:
    """The header, and the cells of each entry by the number of its row."""
    header, body = _find_table(content, language)
    _require_within(header.row, header.headings)
    rows, size = {}, 0
    headings = list(filter(None, (heading.strip().lower() for heading in header.headings)))
    for number, raw in enumerate(body, header.row + 1):
        if not any(raw):
            continue
        _require_within(number, raw)
        cells = list(map(str.strip, raw[:MOST_COLUMNS]))
        if header.is_markdown:
            cells = [_EMPHASIS.sub(r"\2", cell) for cell in cells]
        if (size := size + sum(map(len, cells))) > UNPACKED_BYTES:  # many cells of a workbook can share one text
            raise Refusal(f"A workbook can unpack to at most {UNPACKED_BYTES // 1_000_000} MB.")
        if cells[-1].endswith(UNCLOSED) or not _is_furniture(cells, header, headings):
            rows[number] = cells
        if len(rows) > MOST_ENTRIES:
            raise Refusal(f"A roster holds at most {MOST_ENTRIES:,} entries, and that file has more.")
    return header, rows


def _require_within(number: int, cells: list[str]) -> None:
    if "".join(cells if number > MOST_ROWS else cells[MOST_COLUMNS:]).strip():
        raise Refusal(f"A roster's table can have at most {MOST_ROWS:,} rows and {MOST_COLUMNS} columns.")


def _columns(headings: list[str]) -> list[str | None]:
    """Where nothing else names the rows, their type does."""
    columns = list(map(column_of, headings))
    kinds = (
        at for at, each in enumerate(headings) if re.fullmatch(r"(troop |unit )?type|troops?", each.strip().lower())
    )
    if "name" not in columns and (at := next(kinds, None)) is not None:
        columns[at] = "name"
    return columns


def _find_table(content: bytes, language: str) -> tuple[Header, Grid]:
    """The header with the most known columns, under any title and on any sheet."""
    found: list[tuple[Header, Grid]] = []
    for grid in grids_of(content, language):
        top = list(islice(grid, HEADER_WITHIN))
        headers = [Header(at, cells, _columns(cells[:MOST_COLUMNS])) for at, cells in enumerate(top, 1)]
        found += [(header, chain(top[header.row :], grid)) for header in headers if "name" in header.columns]
    if not found:
        raise Refusal(
            "That file has no heading called name. It needs one, with stats or with hd, weapon, armor and so on."
        )
    header, body = max(found, key=lambda table: table[0].known)
    columns = list(header.columns)
    # Beside a column called name, one called character or unit is only a remark.
    naming = [at for at, column in enumerate(columns) if column == "name"]
    for at in sorted(naming, key=lambda at: names.fold(header.headings[at]) != "name")[1:]:
        columns[at] = None
    for at, column in enumerate(columns):
        if column == "size" and (at < naming[0] or "count" in columns):
            columns[at] = None
    if repeated := next((column for column in SINGLE if columns.count(column) > 1), None):
        raise Refusal(f"Row {header.row} has two columns for {repeated}. Keep one.")
    return Header(header.row, header.headings, columns), body


def _is_furniture(cells: list[str], header: Header, headings: list[str]) -> bool:
    """A blank row, unticked boxes, a ruled line, a comment, a Markdown fence, the header again, or a line of totals."""
    filled = list(filter(None, cells))
    at = header.columns.index("name")
    if not any(cells[at : at + 1]) and all(names.fold(cell) in NO for cell in filled):
        return True
    if all(re.fullmatch(r"[-=:_ ]+", cell) for cell in filled):
        return True
    if len(filled) == 1 and filled[0].startswith(("#", "```", "~~~")):
        return True
    totals = re.fullmatch(r"(grand |sub)?totals?:?|sum", filled[0].lower())
    if totals and all(re.fullmatch(r"[\d.,]+|=.*", cell) for cell in filled[1:]):
        return True
    return len(filled) == len(headings) and all(map(str.__eq__, map(str.lower, filled), headings))
