"""What experience is earned, what a level takes, and what it brings."""

import math
from collections.abc import Iterable
from fractions import Fraction

from bot.rules.characters.tables import tables
from bot.rules.core import Dice, HitDice, Stats, limits
from bot.rules.core.abilities import worth_of
from bot.rules.core.classes import classes

USUAL_CLASS = "fighter"
"""One who has hit dice and no class rises as this does."""


def class_of(stats: Stats) -> str:
    """The class whose column of the tables it uses."""
    return classes().borrowed.get(stats.profession or "", stats.profession or USUAL_CLASS)


def has_a_career(stats: Stats) -> bool:
    """Whether it is one person who can rise in level."""
    is_a_person = stats.hit_dice.dice >= 1 and not (stats.has("monster") or stats.has("hireling") or stats.is_object)
    return stats.count == 1 and bool(stats.profession or is_a_person)


def xp_for(profession: str, level: int) -> int:
    column = (0, *tables().xp[profession])
    return column[level - 1] if level <= len(column) else column[-1] * (level - len(column) + 1)


def classes_of_race(stats: Stats) -> dict[str, int]:
    """With the highest level in each. It is empty for men, who have no limit."""
    return next((open_to for race, open_to in tables().highest_level.items() if stats.is_a(race)), {})


def xp_for_next(stats: Stats) -> int | None:
    """None at the highest level that it can reach."""
    level, highest = stats.level_or_dice, classes_of_race(stats).get(stats.profession or USUAL_CLASS, limits.HIT_DICE)
    return xp_for(class_of(stats), level + 1) if level < highest else None


def hit_point_bonus(stats: Stats) -> int:
    """For each hit die."""
    return worth_of(stats.numbers.get("CON"), tables().abilities.hit_die)


def hit_points_gained(stats: Stats, had: HitDice, has: HitDice, dice: Dice) -> int:
    """Only the new dice are thrown, and better hit dice always bring at least one point."""
    if (has.quarters, has.plus) <= (had.quarters, had.plus):
        return 0
    thrown = dice.roll(math.ceil(has.dice - had.dice))
    return max(sum(max(face + hit_point_bonus(stats), 1) for face in thrown) + has.plus - had.plus, 1)


def dice_for_xp(stats: Stats) -> Fraction:
    """Any plus counts as one more die."""
    return stats.hit_dice.dice + (stats.hit_dice.plus > 0)


def xp_percent(stats: Stats) -> int:
    prime = tables().prime.get(stats.profession or USUAL_CLASS, "")
    return worth_of(stats.numbers.get(prime), tables().abilities.xp_percent)


def xp_earned(stats: Stats, gains: Iterable[tuple[Fraction, int]]) -> int:
    """Each gain is its share of some XP, with the level of the monster or the dungeon that gave it."""
    earned = sum((xp * min(Fraction(level, stats.level_or_dice), Fraction(1)) for xp, level in gains), Fraction(0))
    return math.floor(earned * (100 + xp_percent(stats)) / 100)
