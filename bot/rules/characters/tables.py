"""The figures of `data/characters.toml`."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from bot.rules.core import Dice, Lookup, Model, house, rulebook
from bot.rules.core.abilities import ABILITIES, AbilityTable

HANDFUL = {"dice": house.SOME, "sides": house.Span(1, 100), "times": house.Span(1, 100_000)}
_PAY = house.Figures(house.Span(0, 1_000), called="")
_LEVELS = [f"for level {level}" for level in range(2, 31)]


class Handful(NamedTuple):
    """Dice whose total is multiplied, as in 3d6x10."""

    dice: int
    sides: int
    times: int

    def roll(self, dice: Dice) -> int:
        return sum(dice.roll(self.dice, self.sides)) * self.times

    def __str__(self) -> str:
        return f"{self.dice}d{self.sides}".removeprefix("1" * (self.dice == 1)) + f"x{self.times}" * (self.times > 1)


class Trade(Model):
    leaves: Annotated[int, house.Figures(house.Span(3, 18), called="leaves at least")]
    costs: Annotated[Lookup[str, Lookup[str, int]], house.Figures(house.SOME, called="points of")]


class Wages(Model):
    days_a_month: Annotated[int, house.Figures(house.Span(1, 365))]
    men: Annotated[Lookup[str, Fraction], _PAY]
    others: Annotated[Lookup[str, Lookup[str, Fraction]], _PAY]


class CharacterTables(Model):
    xp_a_hit_die: Annotated[int, house.Figures(house.Span(0, 10_000))]
    xp_a_gold_piece: Annotated[int, house.NUMBER]
    starting_gold: Annotated[Handful, house.Figures(axes=(HANDFUL,))]
    upkeep_percent: Annotated[int, house.Figures(house.Span(0, 100))]
    prime: Annotated[Lookup[str, str], house.Figures(house.Words(ABILITIES), called="prime requisite of")]
    kits: Lookup[str, str]
    missiles: Lookup[str, str]
    xp: Annotated[Lookup[str, tuple[int, ...]], house.Figures(house.Span(1, 10_000_000), axes=(_LEVELS,), ordered=True)]
    highest_level: Annotated[Lookup[str, Lookup[str, int]], house.Figures(house.Span(1, 30))]
    trade: Trade
    abilities: Annotated[AbilityTable, house.Figures(called="")]
    wages: Wages


def tables() -> CharacterTables:
    return rulebook().characters
