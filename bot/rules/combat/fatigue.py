"""What a combatant has been doing, for the rules that limit how often it may act, and for fatigue."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from pydantic import PositiveInt

from bot.rules.core import Model, house, rulebook

FATIGUED = "fatigued"


class CombatFigures(Model):
    hero_above_hd: Annotated[int, house.COUNT]
    morale_at: Annotated[
        tuple[Fraction, ...], house.Figures(house.SHARE, (("first", "second"),), "morale check at losses", ordered=True)
    ]
    surprised_on: Annotated[int, house.D6_SCORE]
    reactions: Annotated[
        tuple[tuple[int, str], ...],
        house.Figures(
            axes=(lambda book: [mood for _, mood in book.combat.reactions], {"from": house.TWO_DICE, "mood": None}),
            ordered=True,
            catch_all=True,
        ),
    ]
    feet_per_inch: Annotated[PositiveInt, house.COUNT]
    turns_on_the_move: Annotated[PositiveInt, house.COUNT]
    tiring_deeds: tuple[str, ...]


@dataclass(frozen=True)
class Conduct:
    moved: bool = False
    shots: int = 0
    in_melee: bool = False
    taken_from_behind: bool = False
    fired_last_turn: bool = False


class Effort(Model):
    """What a combatant did in one turn."""

    moved: bool = False
    """Also true of a charge."""
    charged: bool = False
    rounds: int = 0
    """Of melee."""
    fired: bool = False

    @property
    def letters(self) -> str:
        return ("c" if self.charged else "m" * self.moved) + "f" * self.rounds


def tires_by_pattern(efforts: Sequence[Effort]) -> bool:
    """`efforts` are the turns since the last rest, the present one last."""
    figures, letters = rulebook().combat, "".join(effort.letters for effort in efforts)
    marching = sum(effort.moved for effort in efforts[-figures.turns_on_the_move :]) == figures.turns_on_the_move
    return marching or any(_come_in_order(deeds, letters) for deeds in figures.tiring_deeds)


def _come_in_order(deeds: str, letters: str) -> bool:
    """Whatever else was done between them."""
    rest = iter(letters)
    return all(deed in rest for deed in deeds)
