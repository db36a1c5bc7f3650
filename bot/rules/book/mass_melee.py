"""Chainmail's mass melee table, and the shifts between its six troop types."""

from fractions import Fraction
from typing import NamedTuple

from bot.rules.combat import Modifier, Placement, Pool, whole_dice
from bot.rules.core import FOOT, HORSE, Stats, capitalized, counted, rulebook

TROOPS = (*FOOT, *HORSE)


class Cell(NamedTuple):
    dice: int
    men: int
    needs: int

    @property
    def rate(self) -> Fraction:
        """Dice for each man."""
        return Fraction(self.dice, self.men)


def melee_table() -> dict[str, tuple[Cell, ...]]:
    return rulebook().mass_melee


def cell(attacker: str, defender: str) -> Cell:
    return melee_table()[attacker][TROOPS.index(defender)]


def weight_of(troop: str) -> int:
    """From 0, light, to 2, on foot or on horseback."""
    return TROOPS.index(troop) % len(FOOT)


def troop_of(stats: Stats, weight: int) -> str:
    """The type of that weight, unless the stat line names its own. Riders are horse."""
    return (HORSE if stats.mounted else FOOT)[weight_of(stats.troop) if stats.troop in TROOPS else weight]


def class_up(troop: str) -> str:
    """Armored foot and heavy horse have none above them."""
    return troop if troop in (FOOT[-1], HORSE[-1]) else TROOPS[TROOPS.index(troop) + 1]


def class_down(troop: str) -> str:
    """Light horse drops to armored foot, and light foot stays as it is."""
    return TROOPS[max(TROOPS.index(troop) - 1, 0)]


def mass_pool(
    attacker: str,
    defender: str,
    men: Fraction | int,
    *,
    more_dice: int = 0,
    each: int = 0,
    applied: tuple[Modifier, ...] = (),
    placement: Placement = "highest",
    notes: tuple[str, ...] = (),
) -> Pool:
    """Less than one die's worth is a feeble die. `more_dice` come after the table's fraction."""
    found = cell(attacker, defender)
    count, feeble = whole_dice(men * found.rate + more_dice)
    rate = f"{counted(found.dice, 'die', 'dice')} {'a man' if found.men == 1 else f'for {found.men} men'}"
    return Pool(
        why=capitalized(f"{attacker} against {defender}, {rate}"),
        dice=count,
        feeble=feeble,
        needs=found.needs,
        each=each,
        modifiers=applied,
        placement=placement,
        notes=notes,
    )
