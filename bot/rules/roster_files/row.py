"""One entry of a roster file, and how its cells stay text in a spreadsheet."""

import re

from bot.rules.model import Model

MOST_ENTRIES = 2_000
MOST_LEVEL = 100
NOTES_LENGTH = 1_000
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


class RosterRow(Model):
    row: int = 0
    """As a spreadsheet numbers it."""
    name: str
    stats: str
    player: int | None = None
    level: int | None = None
    notes: str = ""
    wounds: str = ""
    unread: tuple[str, ...] = ()
    """The headings of cells that were not understood, and went into its notes."""


def guarded(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell
