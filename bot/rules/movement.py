"""How far a combatant may move, what the ground does to that, and where it may stand round a creature."""

from fractions import Fraction
from typing import Annotated, Literal, get_args

from bot.rules.core import Model, Refusal, house, listed, names, rulebook

Pace = Literal["combat", "slow", "fast"]
Position = Literal["front", "side", "back", "far", "under", "on"]


class Terrain(Model):
    about: str
    halves: Annotated[bool, house.SWITCH] = False
    costs_inches: Annotated[int, house.NUMBER] = 0
    takes_whole_move: Annotated[bool, house.SWITCH] = False
    allows_charge: Annotated[bool, house.SWITCH] = False
    road: Annotated[bool, house.SWITCH] = False
    reminder: str = ""


class March(Model):
    pace: Pace | None = None
    terrain: str = "open"
    charge: bool = False
    withdraw: bool = False
    """Backing out of a melee, with the face to the foe."""


class Allowance(Model):
    distance: float
    unit: Literal["feet", "inches"]
    steps: tuple[str, ...]
    notes: tuple[str, ...] = ()


def terrains() -> dict[str, Terrain]:
    return rulebook().terrain


def read_terrain(typed: str) -> str:
    """A longer form of a name will do: hills, wooded, marshy."""
    stemmed = (name for name in terrains() if names.fold(typed).startswith(name.removesuffix("s")))
    hint = f"The terrains are {listed(terrains())}."
    return next(stemmed, None) or names.match(typed, terrains(), str, "There is no terrain", hint)


def across(open_ground: Allowance, march: March, *, units_per_inch: int = 1) -> Allowance:
    """An allowance for open ground, as the terrain leaves it."""
    ground = terrains()[march.terrain]
    if march.charge and not ground.allows_charge:
        raise Refusal(f"Nobody can charge across {march.terrain} terrain. Move without the charge.")
    distance, steps = Fraction(open_ground.distance), list(open_ground.steps)
    if march.withdraw:
        if march.charge:
            raise Refusal("A move is a charge or a withdrawal, not both. Leave one out.")
        distance /= 2
        steps.append("fighting withdrawal ×½")
    if ground.halves:
        distance /= 2
        steps.append(f"{march.terrain} ×½")
    if cost := ground.costs_inches * units_per_inch:
        distance = max(distance - cost, Fraction(0))
        steps.append(f"crossing takes {cost}")
    if ground.takes_whole_move:
        distance = Fraction(0)
        steps.append("crossing takes the whole move")
    notes = (*open_ground.notes, ground.reminder) if ground.reminder else open_ground.notes
    return open_ground.but(distance=float(distance), steps=tuple(steps), notes=notes)


POSITIONS: tuple[Position, ...] = get_args(Position)
