"""Class and level, as hit dice and fighting capability."""

import functools

import data
from bot.rules.core.model import Model


class Level(Model):
    hd: tuple[int, int]
    """Whole dice and their bonus."""
    men: tuple[int, int]
    """Fighting capability: so many men, and a bonus on one die."""
    row: tuple[str, int] | None = None
    """The row on the Fantasy Combat Table, and its modifier."""


class Classes(Model):
    levels: dict[str, tuple[Level, ...]]
    borrowed: dict[str, str]


@functools.cache
def classes() -> Classes:
    return Classes.model_validate(data.read("classes"))


def level_of(profession: str, level: int) -> Level:
    """Levels past the end of the table use its last row."""
    levels = classes().levels[classes().borrowed.get(profession, profession)]
    return levels[min(level, len(levels)) - 1]
