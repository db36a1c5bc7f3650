"""The roster as the rows of a file, and back again."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.files.decoding import UNICODE, encoding_of
from bot.files.roster import wounds
from bot.files.roster.bad_rows import BadRows
from bot.files.roster.reading import read_roster
from bot.files.roster.rows import RosterRow
from bot.game.campaign.books import Books
from bot.game.campaign.roster import Clerk, require_room
from bot.game.campaign.state import RosterEntry
from bot.game.campaign.wounds import readable_line, stats_of
from bot.rules.core import Refusal, names


@dataclass(frozen=True)
class Imported:
    added: int
    updated: int
    unchanged: int
    unread: tuple[str, ...]
    """Headings."""
    caution: str = ""
    """For a file whose encoding was a guess."""


def import_file(books: Books, content: bytes, generator: random.Random, language: str = "") -> Imported:
    try:
        rows, faults = read_roster(content, books.server.bestiary, books.charter.rules, language), {}
    except BadRows as bad:  # the others may have faults that only the roster can show
        rows, faults = list(bad.sound), dict(bad.problems)
    caution = _caution(encoding_of(content, language), rows)
    try:
        return replace(import_rows(books, rows, generator, faults), caution=caution)
    except BadRows as bad:
        raise Refusal(f"{caution}\n{bad}".lstrip()) from bad


def _caution(encoding: str | None, rows: Sequence[RosterRow]) -> str:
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
    problems, updated = dict(faults or {}), 0
    for row in rows:
        old = known.get(names.fold(row.name))
        try:
            new = books.put(_from_row(clerk, row, old))
        except Refusal as refused:
            problems[row.row] = str(refused)
        else:
            updated += old is not None and new != old
    if problems:
        raise BadRows(problems)
    added, headings = total - len(known), dict.fromkeys(heading for row in rows for heading in row.unread)
    return Imported(added, updated, len(rows) - added - updated, tuple(headings))


def _from_row(clerk: Clerk, row: RosterRow, old: RosterEntry | None) -> RosterEntry:
    entry = clerk.restatted(old, row.stats) if old else clerk.new(row.name, row.stats, wounds.rolled_in(row.wounds))
    if row.wounds:
        entry = wounds.with_wounds_text(entry, row.wounds, clerk.stats_of(entry))
    if old and old.id in clerk.books.fights and (entry.health, entry.dead) != (old.health, old.dead):
        raise Refusal(f"{old.name} is in a fight, so their health cannot change until it ends.")
    level = entry.level if row.level is None else row.level
    return entry.but(name=row.name, player=row.player or entry.player, level=level, notes=row.notes or entry.notes)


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
