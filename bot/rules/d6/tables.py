"""The tables of the d6 rules, and how a stat line is read on them."""

from typing import Annotated

from pydantic import Field, PositiveInt

from bot.rules.core import FOOT, HORSE, SHIELDS, Item, Lookup, Model, Stats, house, rulebook, vocabulary

Needs = Annotated[int, Field(ge=2, le=6)]
TYPES = ("Light", "Medium", "Heavy")
COLUMNS = ("no armor", "light armor", "heavy armor")


_HITS_ON = house.Span(2, 6, "a face of a d6, on which a 1 always misses")
_ATTACKS, _DEFENDS = [f"{each} attacker" for each in TYPES], [f"against {each}" for each in TYPES]


class D6Figures(Model):
    dual_wield_classes: Annotated[int, house.NUMBER]
    fantastic_hd: Annotated[int, house.Figures(house.Span(1, 100))]
    fantasy_base: Annotated[int, house.NUMBER]
    members_for_a_bonus: Annotated[PositiveInt, house.COUNT]
    horse_speed: Annotated[int, house.COUNT]
    two_hands_dice: Annotated[int, house.NUMBER]
    shield: Annotated[int, house.MODIFIER]
    mounted_charge: Annotated[int, house.MODIFIER]
    thrown_spear: Annotated[int, house.MODIFIER]
    dagger_up_close: Annotated[int, house.MODIFIER]
    shield_against_missiles: Annotated[int, house.MODIFIER]
    hero_morale: Annotated[int, house.MODIFIER]


class Row(Model):
    rank: Annotated[int, house.Figures(house.AMOUNT, called="class")]
    needs: Annotated[tuple[Needs, Needs, Needs], house.Figures(_HITS_ON, (COLUMNS,), "against")]
    feet: Annotated[int | None, house.Figures(house.Span(1, 2_000), called="range in feet")] = None


class Protection(Model):
    worn: tuple[str, ...] = ()
    lowest_ac: Annotated[int | None, house.FIXED] = None
    weight: Annotated[
        int,
        Field(ge=0, le=2),
        house.Figures(house.Span(0, 2, "0 for the Light type, 1 for Medium or 2 for Heavy"), called="troop type"),
    ]
    column: Annotated[
        int, Field(ge=0, le=2), house.Figures(house.Span(0, 2, "0 for no armor, 1 for light or 2 for heavy"))
    ]


class D6Tables(Model):
    mass: Annotated[tuple[tuple[Needs, Needs, Needs], ...], house.Figures(_HITS_ON, (_ATTACKS, _DEFENDS))]
    melee: Lookup[str, Row]
    missile: Lookup[str, Row]
    borrowed_melee: Annotated[
        Lookup[str, str], house.Figures(house.Words(lambda book: [*book.d6_tables.melee]), called="melee row of")
    ]
    borrowed_missile: Annotated[
        Lookup[str, str], house.Figures(house.Words(lambda book: [*book.d6_tables.missile]), called="missile row of")
    ]
    protection: Annotated[
        tuple[Protection, ...],
        house.Figures(
            axes=(lambda book: [", ".join(row.worn) or "none" for row in book.d6_tables.protection],), called="armor"
        ),
    ]
    feet: Annotated[Lookup[str, tuple[int, int, int]], house.Figures(house.Span(1, 2_000), (TYPES,), "move in feet")]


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
