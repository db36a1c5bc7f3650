"""Class and level, as hit dice and fighting capability."""

from bot.rules.core.model import Model
from bot.rules.core.tables import Lookup, rulebook


class Level(Model):
    hd: tuple[int, int]
    """Whole dice and their bonus."""
    men: tuple[int, int]
    """Fighting capability: so many men, and a bonus on one die."""
    row: tuple[str, int] | None = None
    """The row on the Fantasy Combat Table, and its modifier."""


class Classes(Model):
    levels: Lookup[str, tuple[Level, ...]]
    borrowed: Lookup[str, str]


def classes() -> Classes:
    return rulebook().classes


def level_of(profession: str, level: int) -> Level:
    """Levels past the end of the table use its last row."""
    levels = classes().levels[classes().borrowed.get(profession, profession)]
    return levels[min(level, len(levels)) - 1]
