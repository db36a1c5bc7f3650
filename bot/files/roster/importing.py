"""The roster as the rows of a file, and back again."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.files.decoding import UNICODE, encoding_of
from bot.files.roster import amending, strength, wounds
from bot.files.roster.bad_rows import BadRows
from bot.files.roster.grids import WORKBOOK
from bot.files.roster.reading import Table, read_table
from bot.files.roster.rows import RosterRow
from bot.files.sharing import Sharer
from bot.game.campaign.books import Books
from bot.game.campaign.roster import Clerk, require_room
from bot.game.campaign.state import RosterEntry
from bot.game.campaign.wounds import readable_line, stats_of
from bot.rules.core import Refusal, names


@dataclass(frozen=True)
class RosterFile:
    rows: Sequence[RosterRow]
    faults: Mapping[int, str]
    """Of the bad rows. The others may have faults that only the roster can show."""
    caution: str
    """For a file whose encoding was a guess."""
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    unchanged: int
    unread: tuple[str, ...]
    """Headings."""
    caution: str = ""
    changes: Sequence[tuple[RosterEntry | None, RosterEntry]] = field(default=(), compare=False)
    """Each entry as it was, unless it is new, and as it is."""
    assumed: Sequence[str] = field(default=(), compare=False)
    """The new entries whose rows gave no hit dice."""
    remarks: Sequence[str] = field(default=(), compare=False)


def read_file(books: Books, content: bytes, language: str = "") -> RosterFile:
    known = {names.fold(entry.name) for entry in books.all(RosterEntry)}
    try:
        table, faults = read_table(content, books.server.bestiary, books.charter.rules, language, known), {}
    except BadRows as bad:
        table, faults = Table(list(bad.sound), []), dict(bad.problems)
    encoding = None if content.startswith(WORKBOOK) else encoding_of(content, language)
    return RosterFile(table.rows, faults, encoding_caution(encoding, table.rows), table.remarks)


def import_file(books: Books, file: RosterFile, generator: random.Random) -> Imported:
    try:
        result = import_rows(books, file.rows, generator, file.faults)
        return replace(result, caution=file.caution, remarks=file.remarks)
    except BadRows as bad:
        raise Refusal(f"{file.caution}\n{bad}".lstrip()) from bad


def encoding_caution(encoding: str | None, rows: Sequence[RosterRow]) -> str:
    if encoding is None or encoding in UNICODE:
        return ""
    sample = next((f", as in {row.name}" for row in rows if not row.name.isascii()), "")
    return (
        f"The file is not Unicode, so it was read as {encoding.replace('cp1', 'Windows-1')}{sample}. "
        "If its letters look wrong, save it as CSV UTF-8 or as .xlsx."
    )


def import_rows(
    books: Books, rows: Sequence[RosterRow], generator: random.Random, faults: Mapping[int, str] | None = None
) -> Imported:
    """A row amends the entry of its name. An empty cell leaves what is there."""
    books.require_referee("import")
    clerk, known = Clerk(books, generator), {names.fold(entry.name): entry for entry in books.all(RosterEntry)}
    total = len(known.keys() | {names.fold(row.name) for row in rows})
    require_room(total)
    problems, changes, assumed = dict(faults or {}), [], []
    sharer = Sharer()
    for row in rows:
        old = known.get(names.fold(row.name))
        try:
            new = _from_row(clerk, row, old)
        except Refusal as refused:
            problems[row.row] = str(refused)
            continue
        if new != old:
            changes.append((old, books.put(sharer.shared(new))))
        if old is None and strength.is_assumed(clerk.stats_of(new)):
            assumed.append(new.name)
    if problems:
        raise BadRows(problems)
    added, headings = total - len(known), tuple(dict.fromkeys(heading for row in rows for heading in row.unread))
    return Imported(added, len(changes) - added, len(rows) - len(changes), headings, changes=changes, assumed=assumed)


def _from_row(clerk: Clerk, row: RosterRow, old: RosterEntry | None) -> RosterEntry:
    line = amending.line_for(clerk, row, old)
    entry = clerk.restatted(old, line) if old else clerk.new(row.name, line, wounds.rolled_in(row.wounds))
    if row.wounds:
        entry = wounds.with_wounds_text(entry, row.wounds, clerk.stats_of(entry))
    if old and old.id in clerk.books.fights and (entry.health, entry.dead) != (old.health, old.dead):
        raise Refusal(f"{old.name} is in a fight, so their health cannot change until it ends.")
    level = entry.level if row.level is None else row.level
    notes = amending.notes_for(row, entry.notes)
    return entry.but(name=row.name, player=row.player or entry.player, level=level, notes=notes)


def rows_of(books: Books) -> list[RosterRow]:
    bestiary = books.server.bestiary
    return [
        RosterRow(
            name=entry.name,
            stats=readable_line(entry, bestiary, books.charter.rules),
            player=entry.player,
            level=entry.level,
            notes=entry.notes,
            wounds=wounds.wounds_text(entry, stats_of(entry, bestiary, books.charter.rules)),
        )
        for entry in books.all(RosterEntry)
    ]
