"""Wandering monsters: which, how many, how far off, and who is surprised."""

import math
import re
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from bot.rules.characters.rolling import with_kit
from bot.rules.core import Dice, Model, Refusal, Stats, limits, quote, rulebook
from bot.rules.core.house import NONE
from bot.rules.creatures import Bestiary
from bot.rules.dungeon.tables import band_at, tables

MOST_GROUPS = 20
_NUMBER = re.compile(r"([1-9][0-9]?)?d([1-9][0-9]?) (.+)", re.IGNORECASE)


class Wanderers(Model):
    creature: str
    """A bestiary entry or a stat line."""
    count: Annotated[int, Field(ge=1, le=limits.GROUP)]
    is_a_group: bool = False
    feet: Annotated[int, Field(ge=0, lt=2**31)]
    surprised: Literal["party", "monsters"] | None = None


class Row(NamedTuple):
    dice: int
    sides: int
    creatures: list[str]


def read_row(text: str) -> Row:
    found = _NUMBER.fullmatch(text)
    dice, sides, rest = (int(found[1] or 1), int(found[2]), found[3]) if found else (1, 1, text)
    return Row(dice, sides, rest.split(" or "))


def stats_of(creature: str, bestiary: Bestiary, rules: str) -> Stats:
    """One who has only a class and a level carries that class's kit."""
    stats = bestiary.read(creature, rules)
    return stats if stats.kind or stats.weapons or stats.armor or stats.ac is not None else with_kit(stats)


def vet_row(text: str, bestiary: Bestiary, rules: str) -> None:
    for creature in read_row(text).creatures if text != NONE else ():
        try:
            stats = bestiary.in_own_terms(creature, rules)
        except Refusal as refused:
            raise Refusal(f"{quote(creature)} is neither in the bestiary nor a stat line. {refused}") from refused
        if stats.count > 1:
            raise Refusal(f"For a group of wanderers, put dice in front, as in d6 Goblin, and not {quote(creature)}.")


def rows_of(number: int) -> list[str]:
    """The list's die has a side for each."""
    return [row for row in tables().lists[str(number)] if row != NONE]


def roll_wanderers(depth: int, party: int, dice: Dice, *, can_be_surprised: bool) -> Wanderers | None:
    """Typed dice are for the list and then the monster. None come from a list that house rules have emptied."""
    book = tables()
    rows = rows_of(band_at(depth, book.depths).lists[dice.roll(1)[0] - 1])
    if not rows:
        return None
    with dice.typed_for(len(rows)):
        row = read_row(rows[dice.roll(1, len(rows))[0] - 1])
    with dice.untyped():
        groups = min(max(math.ceil(party / book.party_for_each), 1), MOST_GROUPS)
        count = min(sum(dice.roll(groups * row.dice, row.sides)), limits.GROUP)
        us, them = (face <= rulebook().combat.surprised_on for face in dice.roll(2))
        them = them and can_be_surprised
        feet = (book.feet_off_by_surprise if us or them else book.feet_off).roll(dice)
        met = Wanderers(creature=dice.pick(row.creatures), count=count, is_a_group=row.sides > 1, feet=feet)
    return met if us == them else met.but(surprised="party" if us else "monsters")
