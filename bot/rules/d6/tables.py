"""The tables of the d6 rules, and how a stat line is read on them."""

from typing import Annotated

from pydantic import Field, PositiveInt

from bot.rules.core import FOOT, HORSE, SHIELDS, Item, Lookup, Model, Stats, rulebook, vocabulary

Needs = Annotated[int, Field(ge=2, le=6)]
TYPES = ("Light", "Medium", "Heavy")
COLUMNS = ("no armor", "light armor", "heavy armor")


class D6Figures(Model):
    dual_wield_classes: int
    fantastic_hd: int
    fantasy_base: int
    members_for_a_bonus: PositiveInt
    horse_speed: int
    two_hands_dice: int
    shield: int
    mounted_charge: int
    thrown_spear: int
    dagger_up_close: int
    shield_against_missiles: int
    hero_morale: int


class Row(Model):
    rank: int
    needs: tuple[Needs, Needs, Needs]
    feet: int | None = None


class Protection(Model):
    worn: tuple[str, ...] = ()
    lowest_ac: int | None = None
    weight: Annotated[int, Field(ge=0, le=2)]
    column: Annotated[int, Field(ge=0, le=2)]


class D6Tables(Model):
    mass: tuple[tuple[Needs, Needs, Needs], ...]
    melee: Lookup[str, Row]
    missile: Lookup[str, Row]
    borrowed_melee: Lookup[str, str]
    borrowed_missile: Lookup[str, str]
    protection: tuple[Protection, ...]
    feet: Lookup[str, tuple[int, int, int]]


def tables() -> D6Tables:
    return rulebook().d6_tables


def protection(stats: Stats) -> Protection:
    rows = tables().protection
    if stats.armor:
        return next(row for row in rows if stats.armor.name in row.worn)
    ac = 9 if stats.ac is None else stats.ac
    return next(row for row in rows if row.lowest_ac is not None and ac >= row.lowest_ac)


def weight(stats: Stats) -> int:
    """0 for the Light type, 1 for Medium, 2 for Heavy."""
    return (*FOOT, *HORSE).index(stats.troop) % 3 if stats.troop else protection(stats).weight


def melee_row(weapon: Item) -> str:
    return tables().borrowed_melee.get(weapon.name, weapon.name)


def missile_row(weapon: Item) -> str:
    return tables().borrowed_missile.get(weapon.name, weapon.name)


def weapon_class(stats: Stats, weapon: Item | None = None) -> int:
    """Of the weapon used, or else the one in hand. Bare hands are 0."""
    weapon = weapon or next(iter(stats.melee_weapons or stats.weapons), None)
    if weapon is None:
        return 0
    if not vocabulary.word(weapon.name).melee:
        return tables().missile[missile_row(weapon)].rank
    return tables().melee[melee_row(weapon)].rank + rulebook().d6.dual_wield_classes * stats.has("dual wield")


def shield_size(stats: Stats) -> int:
    return SHIELDS.index(stats.shield.name) + 1 if stats.shield else 0
