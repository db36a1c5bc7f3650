"""What a row makes of an entry that is already on the roster: it changes only what its cells give."""

from bot.files.roster import strength
from bot.files.roster.rows import RosterRow
from bot.game.campaign.roster import Clerk
from bot.game.campaign.state import NOTES_LENGTH, RosterEntry
from bot.game.campaign.wounds import readable_line
from bot.rules.core import Stats, names, vocabulary
from bot.rules.statline.reading import read_terms


def line_for(clerk: Clerk, row: RosterRow, old: RosterEntry | None) -> str:
    if old is None or row.terms is None:
        return _without(clerk, row.stats, row)
    line, was = readable_line(old, clerk.bestiary, clerk.rules.key), clerk.stats_of(old)
    amended = _without(clerk, _amended(clerk, line, was, row, old), row)
    return line if _in_order(clerk.read(amended)) == _in_order(was) else amended


def _amended(clerk: Clerk, line: str, was: Stats, row: RosterRow, old: RosterEntry) -> str:
    cells = (strength.at_level(cell, row.level or was.level or old.level, clerk.bestiary) for cell in row.terms or ())
    terms = read_terms(", ".join(cells), clerk.bestiary.spellings)
    kinds = {term.kind for term in terms}
    # Naming a kind of creature would bring back all of its gear, and naming a class its hit dice.
    if kind := next((term.name for term in terms if term.kind == "entry" and term.name != was.kind), None):
        line = f"{kind}, {was.line()}" if was.profession else clerk.amended(line, kind)
    held = {("class", was.profession, was.level)}
    wanted = [str(term) for term in terms if term.kind != "entry" and (term.kind, term.name, term.value) not in held]
    if row.level and "class" not in kinds and (now := clerk.read(line)).level != row.level:
        is_usual = "hd" not in kinds and "hd" not in strength.kinds_in(line, clerk.bestiary)
        if profession := now.profession or (is_usual and strength.class_of(now)):
            wanted.append(f"{profession} {row.level}")
    return clerk.amended(line, ", ".join(wanted)) if wanted else line


def _without(clerk: Clerk, line: str, row: RosterRow) -> str:
    """Less what a cell says no to, unless another cell of the row gives it."""
    if not row.lacks:
        return line
    stats = clerk.read(line)
    given = strength.kinds_in(row.stats if row.terms is None else ", ".join(row.terms), clerk.bestiary)
    has = {"weapon": stats.weapons, "armor": [stats.armor], "shield": [stats.shield]}
    gone = [item.name for column in row.lacks if column not in given for item in has.get(column, ()) if item]
    gone += ["mounted"] * ("mounted" in row.lacks and stats.mounted and "troop" not in given)
    return clerk.amended(line, ", ".join(f"no {name}" for name in gone)) if gone else line


def _in_order(stats: Stats) -> Stats:
    """Naming a weapon again moves it behind those of the other sort, which changes nothing."""
    return stats.but(weapons=tuple(sorted(stats.weapons, key=lambda item: vocabulary.word(item.name).missile)))


def notes_for(row: RosterRow, notes: str) -> str:
    """A column that is kept as a note replaces only its own part of the notes."""
    if not row.adds_notes:
        return row.notes or notes
    if f"; {row.notes}; " in f"; {notes}; ":
        return notes
    own = tuple(f"{' '.join(heading.split())}: " for heading in row.unread)
    kept = [part for part in notes.split("; ") if part and not part.startswith(own)]
    return names.clean("; ".join([*kept, row.notes]), "Notes", NOTES_LENGTH)
