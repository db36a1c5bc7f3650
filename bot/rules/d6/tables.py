"""The tables of the d6 rules, and how a stat line is read on them."""

import functools
from typing import Annotated

from pydantic import Field

import data
from bot.rules.core import vocabulary
from bot.rules.core.model import Model
from bot.rules.core.stats import FOOT, HORSE, SHIELDS, Item, Stats

Needs = Annotated[int, Field(ge=2, le=6)]
TYPES = ("Light", "Medium", "Heavy")
COLUMNS = ("no armor", "light armor", "heavy armor")
DUAL_WIELD_CLASSES = 2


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
    melee: dict[str, Row]
    missile: dict[str, Row]
    borrowed_melee: dict[str, str]
    borrowed_missile: dict[str, str]
    protection: tuple[Protection, ...]
    feet: dict[str, tuple[int, int, int]]


@functools.cache
def tables() -> D6Tables:
    return D6Tables.model_validate(data.read("d6_tables"))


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
    return tables().melee[melee_row(weapon)].rank + DUAL_WIELD_CLASSES * stats.has("dual wield")


def shield_size(stats: Stats) -> int:
    return SHIELDS.index(stats.shield.name) + 1 if stats.shield else 0
