"""Class and level, as hit dice and fighting capability."""

from typing import Annotated

from bot.rules.core import house
from bot.rules.core.model import Model
from bot.rules.core.tables import Lookup, rulebook


class Level(Model):
    hd: Annotated[tuple[int, int], house.Figures(axes=({"dice": house.Span(1, 30), "plus": house.BONUS},))]
    """Whole dice and their bonus."""
    men: Annotated[
        tuple[int, int],
        house.Figures(axes=({"men": house.Span(1, 30), "bonus": house.Span(0, 10)},), called="fighting capability"),
    ]
    """Fighting capability: so many men, and a bonus on one die."""
    row: Annotated[
        tuple[str, int] | None, house.Figures(axes=({"row": None, "modifier": house.BONUS},), called="fantasy")
    ] = None
    """The row on the Fantasy Combat Table, and its modifier."""


class Classes(Model):
    levels: Annotated[Lookup[str, tuple[Level, ...]], house.Figures(called="")]
    borrowed: Annotated[
        Lookup[str, str], house.Figures(house.Words(lambda book: [*book.classes.levels]), called="table of")
    ]


def classes() -> Classes:
    return rulebook().classes


def level_of(profession: str, level: int) -> Level:
    """Levels past the end of the table use its last row."""
    levels = classes().levels[classes().borrowed.get(profession, profession)]
    return levels[min(level, len(levels)) - 1]
