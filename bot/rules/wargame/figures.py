"""The figures of `data/wargame.toml`."""

import functools
from fractions import Fraction

import data
from bot.rules.core.model import Model


class Reaction(Model):
    least: int
    outcome: str
    moves: Fraction = Fraction(0)
    condition: str | None = None


class Breaking(Model):
    losses: Fraction
    score: int


class Quality(Breaking):
    rating: int
    charge: tuple[int, int, int]


class Variant(Model):
    """A fantastic figure on horseback, or in its element."""

    move: int
    charge: int | None = None
    troop: str | None = None


class Fantastic(Model):
    name: str
    kinds: tuple[str, ...] = ()
    move: int | None = None
    charge: int | None = None
    fly: int | None = None
    missile: int | None = None
    mounted: Variant | None = None
    in_water: Variant | None = None
    men: int = 1
    hits: int = 1
    at_once: bool = False
    extra_dice: int = 0
    attacks: str | None = None
    """None: as its own armor makes it."""
    defends: str | None = None
    immune: str | None = None
    yields_to_magic: bool = False
    rating: int | None = None
    fearless: bool = False
    points: Fraction | None = None


class Figures(Model):
    bands: tuple[Reaction, ...]
    rally: tuple[tuple[int, ...], ...]
    quality: dict[str, Quality]
    mounted_knights: Breaking
    points: dict[str, Fraction]
    weapon_points: dict[str, Fraction]
    engine_points: dict[str, int]
    fantastic: tuple[Fantastic, ...]


@functools.cache
def figures() -> Figures:
    return Figures.model_validate(data.read("wargame"))


@functools.cache
def fantastic_kinds() -> dict[str, Fantastic]:
    return {kind: row for row in figures().fantastic for kind in row.kinds}
