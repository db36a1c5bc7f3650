"""Reads a whole roster, or says what is wrong with each row."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain, islice

from bot.files.roster.bad_rows import BadRows
from bot.files.roster.cells import NO, NOTHING, TERMS, column_of, loose_term, whole_number
from bot.files.roster.grids import UNCLOSED, Grid, grids_of
from bot.files.roster.rows import RosterRow, unguarded
from bot.game.campaign.state import MOST_ENTRIES, MOST_LEVEL, NOTES_LENGTH
from bot.rules.core import Refusal, Stats, names, quote, within
from bot.rules.core.vocabulary import by_phrase, phrase
from bot.rules.creatures import Bestiary

HEADER_WITHIN = 50
_SINGLE = ("name", "player", "level", "wounds")


@dataclass(frozen=True)
class _Header:
    row: int
    headings: list[str]
    columns: list[str | None]

    @property
    def known(self) -> int:
        return sum(column is not None for column in self.columns)


def read_roster(content: bytes, bestiary: Bestiary, rules: str, language: str = "") -> list[RosterRow]:
    header, body = _find_table(content, language)
    rows: dict[str, RosterRow] = {}
    problems: dict[int, str] = {}
    for number, raw in enumerate(body, header.row + 1):
        cells = [unguarded(cell.strip()) for cell in raw]
        if cells and cells[-1].endswith(UNCLOSED):
            problems[number] = "It opens a quotation mark that is never closed."
            break
        if _is_furniture(cells, header):
            continue
        if len(rows) + len(problems) >= MOST_ENTRIES:
            raise Refusal(f"A roster holds at most {MOST_ENTRIES:,} entries, and that file has more.")
        try:
            row = _read_row(number, cells, header, bestiary, rules)
            if (twin := rows.setdefault(names.fold(row.name), row)) is not row:
                raise Refusal(f"{row.name} is already in row {twin.row}.")
        except Refusal as refused:
            problems[number] = str(refused)
    if problems:
        raise BadRows(problems, list(rows.values()))
    if not rows:
        raise Refusal("That file has headings, but no rows under them.")
    return list(rows.values())


def _find_table(content: bytes, language: str) -> tuple[_Header, Grid]:
    """The header with the most known columns, under any title and on any sheet."""
    found: list[tuple[_Header, Grid]] = []
    for grid in grids_of(content, language):
        top = list(islice(grid, HEADER_WITHIN))
        headers = [_Header(number, cells, list(map(column_of, cells))) for number, cells in enumerate(top, 1)]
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
    if repeated := next((column for column in _SINGLE if columns.count(column) > 1), None):
        raise Refusal(f"Row {header.row} has two columns for {repeated}. Keep one.")
    return _Header(header.row, header.headings, columns), body


def _is_furniture(cells: list[str], header: _Header) -> bool:
    """A blank row, unticked boxes, a ruled line, a comment, the header again, or a line of totals."""
    filled = [cell for cell in cells if cell]
    named = any(cell for cell, column in zip(cells, header.columns, strict=False) if column == "name")
    if not named and all(names.fold(cell) in NO for cell in filled):
        return True
    if all(re.fullmatch(r"[-=:_ ]+", cell) for cell in filled) or (len(filled) == 1 and filled[0].startswith("#")):
        return True
    totals = re.fullmatch(r"(grand |sub)?totals?:?|sum", filled[0].lower())
    if totals and all(re.fullmatch(r"[\d.,]+|=.*", cell) for cell in filled[1:]):
        return True
    return [cell.lower() for cell in filled] == [cell.strip().lower() for cell in header.headings if cell.strip()]


def _read_row(number: int, cells: list[str], header: _Header, bestiary: Bestiary, rules: str) -> RosterRow:
    fields: dict[str, str] = {}
    terms: dict[str, str] = {}
    notes, unread, strength_given = [], [], False
    for at, cell in enumerate(_rejoined(cells, header)):
        column, heading, address = header.columns[at], header.headings[at].strip(), f"{_letters(at)}{number}"
        if not cell or (names.fold(cell) in NOTHING and column not in ("name", "notes")):
            continue
        if column in TERMS:
            with _in_cell(address):
                terms[address] = TERMS[column](cell)
            strength_given |= column in ("stats", "hd", "hp")
        elif term := loose_term(column, cell):
            terms[address] = term
        elif column in _SINGLE and (column != "player" or re.fullmatch(r"[<@!'>\d.,+Ee]+", cell)):
            fields[column] = cell
        elif column == "notes":
            notes.append(cell)
        elif heading:  # a player's name too, which does not say which member it is
            notes.append(f"{heading}: {cell}")
            unread.append(heading)
    name, level = names.clean(fields.get("name", "")), _level(fields.get("level"))
    terms = {address: _with_level(term, level) for address, term in terms.items() if term}
    line = _checked(terms, bestiary, rules)
    return RosterRow(
        row=number,
        name=name,
        stats=line if strength_given else _with_strength(line, name, level, bestiary, rules),
        player=_player(fields.get("player")),
        level=level,
        notes=names.clean("; ".join(notes), "Notes", NOTES_LENGTH) if names.fold("".join(notes)) else "",
        wounds=fields.get("wounds", ""),
        unread=tuple(unread),
    )


def _rejoined(cells: list[str], header: _Header) -> list[str]:
    """In a file typed by hand, the commas of a last column of stats are seldom quoted."""
    width = max(at for at, heading in enumerate(header.headings) if heading.strip()) + 1
    if not any(cells[width:]):
        return cells[:width]
    if header.columns[width - 1] not in ("stats", "notes"):
        raise Refusal("It has more cells than there are headings. Put quotation marks round a cell that holds a comma.")
    return [*cells[: width - 1], ", ".join(filter(None, cells[width - 1 :]))]


def _letters(at: int) -> str:
    return (_letters(at // 26 - 1) if at >= 26 else "") + chr(ord("A") + at % 26)


@contextmanager
def _in_cell(address: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refused:
        raise Refusal(f"Cell {address}: {refused}") from refused


def _with_level(term: str, level: int | None) -> str:
    word = by_phrase().get(phrase(term))
    return f"{term} {level}" if level and word and word.kind == "class" else term


def _checked(terms: Mapping[str, str], bestiary: Bestiary, rules: str) -> str:
    """The cells as one line. A fault that lies in one cell names it."""
    line = ", ".join(terms.values())
    try:
        if line:
            bestiary.read(line, rules)
    except Refusal:
        for address, term in terms.items():
            with _in_cell(address):
                bestiary.read(term, rules)
        raise
    return " ".join(line.replace("\n", ", ").split())


def _with_strength(line: str, name: str, level: int | None, bestiary: Bestiary, rules: str) -> str:
    """A row without hit dice has its class's, or else those of the bestiary entry of its name."""
    stats = bestiary.read(line, rules) if line else Stats()
    if stats.profession or (stats.hd and not stats.kind):
        return line
    if not stats.kind and (entry := bestiary.exact(name)):
        return ", ".join(filter(None, [entry.name, line]))
    if level and level > 1:
        raise Refusal(f"Level {level} does not say how many hit dice it has. Give its HD, or a class such as fighter.")
    if re.fullmatch(r"(\d+x)?", line):
        raise Refusal(f"{quote(name)} has no stats, and is not in the bestiary.")
    return line


def _level(cell: str | None) -> int | None:
    if cell is None:
        return None
    if not re.fullmatch("[0-9]{1,9}", number := whole_number(cell)):
        raise Refusal(f"The level {quote(cell)} is not a whole number.")
    return within(int(number), 0, MOST_LEVEL, "A level")


def _player(cell: str | None) -> int | None:
    if cell is None:
        return None
    found = re.fullmatch(r"<@!?([0-9]{1,19})>|'?([0-9]{15,19})", cell)
    if found is None or not 0 < int(found[1] or found[2]) < 2**63:
        raise Refusal(f"{quote(cell)} is not a member's id; a spreadsheet may have rounded it. Write it as <@id>.")
    return int(found[1] or found[2])
