"""The figures of `data/wargame.toml`."""

from fractions import Fraction

from pydantic import PositiveInt

from bot.rules.core import Lookup, Model, rulebook


class BattleFigures(Model):
    least_unit: PositiveInt
    wizard_level: int
    turkish_range: int
    rank_of_archers: int
    pole_arms: tuple[str, ...]
    with_commander: int
    near_commander: int
    commander_lost: int
    charged_from: Lookup[str, int]
    foot_also_charging: int
    horse_also_charging: int
    wall_of_pikes: PositiveInt
    small_melee: int
    like_numbers: Fraction
    decisive_gap: int
    prisoners_a_guard: PositiveInt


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
    holds_melee: bool = False
    """It may hold a melee to one round a turn."""
    points: Fraction | None = None


class Figures(Model):
    bands: tuple[Reaction, ...]
    rally: tuple[tuple[int, ...], ...]
    quality: Lookup[str, Quality]
    mounted_knights: Breaking
    points: Lookup[str, Fraction]
    weapon_points: Lookup[str, Fraction]
    engine_points: Lookup[str, int]
    fantastic: tuple[Fantastic, ...]


def figures() -> Figures:
    return rulebook().wargame


def fantastic_kinds() -> dict[str, Fantastic]:
    return rulebook().fantastic_kinds
