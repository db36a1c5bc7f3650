"""The six abilities, and what each score is worth."""

from typing import Annotated

from bot.rules.core import house
from bot.rules.core.model import Model

ABILITIES = ("STR", "INT", "WIS", "DEX", "CON", "CHA")
SCORES = range(3, 19)
Column = tuple[int, ...]


def _by_score(called: str, span: house.Span) -> house.Figures:
    return house.Figures(span, axes=([f"at {score}" for score in SCORES],), called=called)


class AbilityTable(Model):
    """Each column has a figure for every score."""

    xp_percent: Annotated[Column, _by_score("prime requisite xp percent", house.Span(-90, 100))]
    missiles: Annotated[Column, _by_score("dexterity missiles", house.BONUS)]
    hit_die: Annotated[Column, _by_score("constitution hit points", house.BONUS)]
    survival_percent: Annotated[Column, _by_score("constitution survival percent", house.Span(0, 100))]
    languages: Annotated[Column, _by_score("intelligence languages", house.AMOUNT)]
    hirelings: Annotated[Column, _by_score("charisma hirelings", house.AMOUNT)]
    loyalty: Annotated[Column, _by_score("charisma loyalty", house.BONUS)]


def worth_of(score: int | None, column: Column) -> int:
    """An ability that a stat line does not give has no effect."""
    return 0 if score is None else column[score - SCORES.start]
