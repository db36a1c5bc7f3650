"""Reads a whole roster, or says what is wrong with each row."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from bot.files.roster import strength
from bot.files.roster.bad_rows import BadRows
from bot.files.roster.cells import NOTHING, loose_term, says_no, whole_number
from bot.files.roster.grids import UNCLOSED
from bot.files.roster.printed import CONVERTED, Converter, is_printed
from bot.files.roster.rows import RosterRow, unguarded
from bot.files.roster.table import SINGLE, Header, table_in
from bot.game.campaign.state import MOST_LEVEL, NOTES_LENGTH
from bot.rules.core import Refusal, listed, names, quote, within
from bot.rules.creatures import Bestiary

_SECTIONS = r"(?:foot|horse|infantry|cavalry|artillery|missile|mounted)(?: troops)?|.+:"


@dataclass(frozen=True)
class Table:
    rows: list[RosterRow]
    remarks: list[str]
    """Sentences that say what was converted or passed over."""


def read_roster(
    content: bytes, bestiary: Bestiary, rules: str, language: str = "", known: Container[str] = ()
) -> list[RosterRow]:
    return read_table(content, bestiary, rules, language, known).rows


def read_table(content: bytes, bestiary: Bestiary, rules: str, language: str = "", known: Container[str] = ()) -> Table:
    """`known` holds the folded names of those on the roster, whose rows need not give enough for a new entry."""
    header, table = table_in(content, language)
    printed = is_printed(header, table.values())
    rows: dict[str, RosterRow] = {}
    problems: dict[int, str] = {}
    remarks: list[str] = []
    sections: list[str] = []
    for number, cells in table.items():
        try:
            if cells[-1].endswith(UNCLOSED):
                raise Refusal("It opens a quotation mark that is never closed.")
            if len(alone := list(filter(None, cells))) == 1 and _is_a_section(alone[0], bestiary, known):
                sections.append(quote(alone[0]))
                continue
            converter = Converter(header, _rejoined(list(map(unguarded, cells)), header), bestiary, rules, printed)
            row = _read_row(number, _sorted(number, converter), bestiary, rules, known)
            if (twin := rows.setdefault(names.fold(row.name), row)) is not row:
                raise Refusal(f"{row.name} is already in row {twin.row}.")
            remarks += converter.remarks
        except Refusal as refused:
            problems[number] = str(refused)
    if problems:
        raise BadRows(problems, list(rows.values()))
    if not rows:
        raise Refusal("That file has headings, but no rows under them.")
    passed = [f"These rows were passed over as the titles of sections: {listed(sections)}."] * bool(sections)
    return Table(list(rows.values()), [*passed, *dict.fromkeys(remarks)])


def _is_a_section(cell: str, bestiary: Bestiary, known: Container[str]) -> bool:
    return bool(re.fullmatch(_SECTIONS, names.fold(cell))) and not (names.fold(cell) in known or bestiary.exact(cell))


@dataclass
class _Cells:
    """Those of one row, by what they are for."""

    fields: dict[str, str] = field(default_factory=dict)
    terms: dict[str, str] = field(default_factory=dict)
    """By address."""
    columns: set[str | None] = field(default_factory=set)
    """Those that are filled."""
    lacks: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)


def _sorted(number: int, converter: Converter) -> _Cells:
    found, header = _Cells(), converter.header
    for at, cell in enumerate(converter.cells):
        column, heading = header.columns[at], header.headings[at].strip()
        if column and says_no(column, heading, cell):
            found.lacks.append(column)
        if not cell or (column not in ("name", "notes") and len(cell) < 10 and names.fold(cell) in NOTHING):
            continue
        with _in_cell(address := f"{_letters(at)}{number}"):
            term = converter.terms(column, heading, cell) if column in CONVERTED else loose_term(column, cell)
        if term is not None or column not in CONVERTED:
            found.columns.add(column)
        if term is not None:
            found.terms[address] = term
        elif column in SINGLE and (column != "player" or re.fullmatch(r"[<@!'>\d.,+Ee]+", cell)):
            found.fields[column] = cell
        elif column == "notes":
            found.notes.append(cell)
        elif heading:  # a player's name too, which does not say which member it is
            found.notes.append(f"{heading}: {cell}")
            found.unread.append(heading)
            found.fields |= {"race": cell} if column == "race" else {}
    found.notes += converter.notes
    found.fields = ({"wounds": converter.wounds} if converter.wounds else {}) | found.fields
    return found


def _read_row(number: int, cells: _Cells, bestiary: Bestiary, rules: str, known: Container[str]) -> RosterRow:
    name, level = names.clean(cells.fields.get("name", "")), _level(cells.fields.get("level"))
    terms = {address: term for address, term in cells.terms.items() if term}
    line, whole = _checked(terms, bestiary, rules), "stats" in cells.columns
    if not (whole and "wounds" in cells.columns):  # an exported row means just what it says
        try:
            line = _completed(cells, name, level, bestiary, rules)
        except Refusal:
            if whole or names.fold(name) not in known:
                raise
    notes = "; ".join(cells.notes)
    return RosterRow(
        row=number,
        name=name,
        stats=line,
        terms=None if whole else tuple(terms.values()),
        lacks=tuple(cells.lacks),
        player=_player(cells.fields.get("player")),
        level=level,
        notes=names.clean(notes, "Notes", NOTES_LENGTH) if any(map(names.fold, cells.notes)) else "",
        adds_notes=bool(cells.notes) and "notes" not in cells.columns,
        wounds=cells.fields.get("wounds", ""),
        unread=tuple(cells.unread),
    )


def _completed(cells: _Cells, name: str, level: int | None, bestiary: Bestiary, rules: str) -> str:
    """The row's line for a new entry."""
    line = _joined(strength.at_level(term, level, bestiary) for term in cells.terms.values() if term)
    if "stats" not in cells.columns:
        line = strength.named(line, name, bestiary)
    elif "class" in strength.kinds_in(line, bestiary):
        return line
    race = bestiary.exact(cells.fields.get("race", ""))
    line = strength.with_strength(line, level, race.name if race else None, bestiary, rules)
    return line if "stats" in cells.columns else strength.require_stats(line, name)


def _joined(terms: Iterable[str]) -> str:
    return " ".join(", ".join(terms).replace("\n", ", ").split())


def _rejoined(cells: list[str], header: Header) -> list[str]:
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
    return _joined(terms.values())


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
