"""A roster as CSV, TSV or xlsx, as people really save them."""

from bot.rules.roster_files.reading import read_roster
from bot.rules.roster_files.row import RosterRow
from bot.rules.roster_files.writing import write_roster

__all__ = ["RosterRow", "read_roster", "write_roster"]
