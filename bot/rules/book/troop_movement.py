"""Chainmail's movement allowances, in table inches."""

from typing import Annotated

from bot.rules.core import Model, Refusal, Stats, house, rulebook
from bot.rules.movement import Allowance, March, across, terrains


class Gait(Model):
    move: Annotated[int, house.INCHES]
    road: Annotated[int, house.Figures(house.AMOUNT, called="road bonus")] = 0
    charge: Annotated[int | None, house.Figures(house.Span(1, 120, or_else="none"))] = None
    """None cannot charge."""
    weapons: tuple[str, ...] = ()
    """Light foot who carry one of these move at this row."""
    kinds: tuple[str, ...] = ()
    """So do these bestiary entries."""


def gaits() -> dict[str, Gait]:
    return rulebook().troop_movement


def gait_of(stats: Stats, troop: str) -> tuple[str, Gait]:
    """The row and its name. A `move` in the stat line comes first, and its charge gains what the type's does."""
    carried = {weapon.name for weapon in stats.missile_weapons[:1]} if troop == "light foot" else set()
    name = next(
        (name for name, gait in gaits().items() if carried & set(gait.weapons) or stats.kind in gait.kinds), troop
    )
    gait = gaits()[name]
    if (own := stats.numbers.get("move")) is None or (stats.mounted and own < gait.move):
        return name, gait
    return "own move", Gait(move=own, road=gait.road, charge=own + (gait.charge or gait.move) - gait.move)


def allowance(
    name: str, gait: Gait, march: March, notes: tuple[str, ...] = (), *, encumbered: bool = False
) -> Allowance:
    distance = gait.charge if march.charge else gait.move
    if distance is None:
        raise Refusal(f"There is no charge for {name}. Move without it.")
    road = gait.road if terrains()[march.terrain].road and not march.charge else 0
    steps = (
        f"{name}{', charging' * march.charge} {distance}",
        *[f"road +{road}"] * bool(road),
        *["encumbered ×½"] * encumbered,
    )
    return across(
        Allowance(distance=(distance + road) / (1 + encumbered), unit="inches", steps=steps, notes=notes), march
    )
