"""The figures of `data/wargame.toml`."""

from fractions import Fraction
from typing import Annotated

from pydantic import PositiveInt

from bot.rules.core import Lookup, Model, house, rulebook
from bot.rules.core.stats import FOOT, HORSE

_TROOP = house.Figures(house.Words((*FOOT, *HORSE)))
_POINTS = house.Figures(house.Span(0, 1_000))


class BattleFigures(Model):
    least_unit: Annotated[PositiveInt, house.COUNT]
    wizard_level: Annotated[int, house.COUNT]
    turkish_range: Annotated[int, house.INCHES]
    rank_of_archers: Annotated[int, house.Figures(house.Span(1, 200))]
    pole_arms: tuple[str, ...]
    with_commander: Annotated[int, house.MODIFIER]
    near_commander: Annotated[int, house.MODIFIER]
    commander_lost: Annotated[int, house.MODIFIER]
    charged_from: Annotated[Lookup[str, int], house.MODIFIER]
    foot_also_charging: Annotated[int, house.MODIFIER]
    horse_also_charging: Annotated[int, house.MODIFIER]
    wall_of_pikes: Annotated[PositiveInt, house.Figures(house.Span(1, 200))]
    small_melee: Annotated[int, house.Figures(house.Span(1, 200))]
    like_numbers: Annotated[Fraction, house.PORTION]
    decisive_gap: Annotated[int, house.Figures(house.Span(1, 200))]
    prisoners_a_guard: Annotated[PositiveInt, house.COUNT]


class Reaction(Model):
    least: Annotated[int, house.Figures(house.Span(1, 1_000), called="least gap", ordered=True, catch_all=True)]
    outcome: str
    moves: Annotated[Fraction, house.Figures(house.Span(0, 4))] = Fraction(0)
    condition: str | None = None


class Breaking(Model):
    losses: Annotated[Fraction, house.PORTION]
    score: Annotated[int, house.SCORE]


class Quality(Breaking):
    rating: Annotated[int, house.Figures(house.Span(1, 100))]
    charge: Annotated[tuple[int, int, int], house.Figures(house.TWO_DICE, (HORSE,), "charged by")]


class Variant(Model):
    """A fantastic figure on horseback, or in its element."""

    move: Annotated[int, house.INCHES]
    charge: Annotated[int | None, house.INCHES] = None
    troop: Annotated[str | None, _TROOP] = None


class Fantastic(Model):
    name: str
    breathes: Annotated[bool, house.FIXED] = False
    kinds: tuple[str, ...] = ()
    move: Annotated[int | None, house.INCHES] = None
    charge: Annotated[int | None, house.INCHES] = None
    fly: Annotated[int | None, house.INCHES] = None
    missile: Annotated[int | None, house.INCHES] = None
    mounted: Variant | None = None
    in_water: Variant | None = None
    men: Annotated[int, house.COUNT] = 1
    hits: Annotated[int, house.COUNT] = 1
    at_once: Annotated[bool, house.SWITCH] = False
    extra_dice: Annotated[int, house.NUMBER] = 0
    attacks: Annotated[str | None, _TROOP] = None
    """None: as its own armor makes it."""
    defends: Annotated[str | None, _TROOP] = None
    immune: str | None = None
    yields_to_magic: bool = False
    rating: Annotated[int | None, house.Figures(house.Span(1, 100))] = None
    fearless: Annotated[bool, house.SWITCH] = False
    holds_melee: Annotated[bool, house.SWITCH] = False
    """It may hold a melee to one round a turn."""
    points: Annotated[Fraction | None, _POINTS] = None


class Figures(Model):
    bands: Annotated[
        tuple[Reaction, ...],
        house.Figures(axes=(lambda book: [band.outcome for band in book.wargame.bands],), called="post-melee"),
    ]
    rally: Annotated[tuple[tuple[int, ...], ...], house.Figures(house.Faces(), called="rally in turn")]
    quality: Annotated[Lookup[str, Quality], house.Figures(called="morale")]
    mounted_knights: Breaking
    points: Annotated[Lookup[str, Fraction], _POINTS]
    weapon_points: Annotated[Lookup[str, Fraction], _POINTS]
    engine_points: Annotated[Lookup[str, int], _POINTS]
    fantastic: Annotated[tuple[Fantastic, ...], house.Figures(called="")]


def figures() -> Figures:
    return rulebook().wargame


def fantastic_kinds() -> dict[str, Fantastic]:
    return rulebook().fantastic_kinds
