"""The figures of `data/treasure.toml`, and rolling a hoard by them."""

from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.characters.tables import HANDFUL, Handful
from bot.rules.core import Dice, Lookup, Model, Stats, house, rulebook
from bot.rules.dungeon.tables import FROM_DEPTH, band_at

PERCENT = 100
MOST_PIECES = 400
"""Of gems or of jewelry, each of which is valued by its own dice."""
Sort = Literal["copper", "silver", "gold", "gems", "jewelry"]
Magic = Literal["a magic item", "a treasure map"]
Count = Annotated[int, Field(ge=0, lt=2**40)]
_CHANCE = house.Span(0, PERCENT)
_UP_TO = house.Figures(house.Span(1, PERCENT, "a face of a d100"), ordered=True, catch_all=True)
_GOLD = house.Figures(house.Span(0, 100_000))


class Find(NamedTuple):
    percent: int
    dice: int
    sides: int
    times: int

    @property
    def amount(self) -> Handful:
        return Handful(self.dice, self.sides, self.times)


class TreasureType(Model):
    finds: Annotated[Lookup[Sort, Find], house.Figures(axes=({"percent": _CHANCE, **HANDFUL},), called="")]
    magic: Annotated[int, house.Figures(_CHANCE, called="magic percent")]
    magic_is: Magic = "a magic item"


class Unguarded(TreasureType):
    from_depth: Annotated[int, FROM_DEPTH]


class Owner(Model):
    type: Annotated[str, house.Figures(house.Words(lambda book: [*book.treasure.types]))]
    in_lair: Annotated[int, house.Figures(_CHANCE, called="percent in lair")]
    more_gold: Annotated[int, _GOLD] = 0


class GemRow(Model):
    up_to: Annotated[int, _UP_TO]
    gold: Annotated[int, _GOLD]


class JewelryRow(Model):
    up_to: Annotated[int, _UP_TO]
    gold: Annotated[Handful, house.Figures(axes=(HANDFUL,))]


class TreasureTables(Model):
    to_a_gold_piece: Annotated[Lookup[Sort, int], house.Figures(house.Span(1, 1_000))]
    gem_rises_on: Annotated[int, house.Figures(house.Span(0, 6))]
    finest_gem: Annotated[int, _GOLD]
    gems: Annotated[tuple[GemRow, ...], house.Figures(called="gem row")]
    jewelry: Annotated[tuple[JewelryRow, ...], house.Figures(called="jewelry row")]
    purses: Annotated[Lookup[str, Handful], house.Figures(axes=(HANDFUL,), called="purse of a")]
    owners: Annotated[Lookup[str, Owner], house.Figures(called="of")]
    types: Annotated[Lookup[str, TreasureType], house.Figures(called="type")]
    unguarded: Annotated[tuple[Unguarded, ...], house.Figures(called="depth band")]


class Lot(Model):
    """So many coins, gems or pieces of jewelry, and what they are worth in gold."""

    sort: Sort
    count: Count
    gold: Count


class Hoard(Model):
    lots: tuple[Lot, ...] = ()
    magic: Magic | None = None

    @property
    def gold(self) -> int:
        return sum(lot.gold for lot in self.lots)

    def with_gold(self, coins: int) -> "Hoard":
        coins += sum(lot.count for lot in self.lots if lot.sort == "gold")
        others = tuple(lot for lot in self.lots if lot.sort != "gold")
        return self.but(lots=(Lot(sort="gold", count=coins, gold=coins), *others)) if coins else self


def tables() -> TreasureTables:
    return rulebook().treasure


def owner_of(stats: Stats) -> Owner | None:
    return next((owner for word, owner in tables().owners.items() if stats.is_a(word)), None)


def purse_of(stats: Stats) -> Handful | None:
    return next((purse for word, purse in tables().purses.items() if stats.is_a(word)), None)


def unguarded_at(depth: int) -> TreasureType:
    return band_at(depth, tables().unguarded)


def comes_up(percent: int, dice: Dice) -> bool:
    return dice.roll(1, PERCENT)[0] <= percent


def gem_value(dice: Dice) -> int:
    book, (face,) = tables(), dice.roll(1, PERCENT)
    step = sum(face > row.up_to for row in book.gems) + (dice.roll(1)[0] <= book.gem_rises_on)
    return [*(row.gold for row in book.gems), book.finest_gem][step]


def jewelry_value(dice: Dice) -> int:
    (face,) = dice.roll(1, PERCENT)
    return next(row for row in tables().jewelry if face <= row.up_to).gold.roll(dice)


def _lot(sort: Sort, count: int, dice: Dice) -> Lot:
    if value_of := {"gems": gem_value, "jewelry": jewelry_value}.get(sort):
        values = []
        for _ in range(min(count, MOST_PIECES)):
            with dice.afresh():
                values.append(value_of(dice))
        return Lot(sort=sort, count=len(values), gold=sum(values))
    return Lot(sort=sort, count=count, gold=count // tables().to_a_gold_piece.get(sort, 1))


def roll_hoard(kind: TreasureType, dice: Dice) -> Hoard:
    found = ((sort, find) for sort, find in kind.finds.items() if comes_up(find.percent, dice))
    lots = tuple(_lot(sort, find.amount.roll(dice), dice) for sort, find in found)
    return Hoard(lots=lots, magic=kind.magic_is if comes_up(kind.magic, dice) else None)
