"""The OD&D way of reading a combatant: fighting capability, attack and defense ratings, and hit points."""

import itertools
import math
from fractions import Fraction
from typing import Annotated

from bot.rules.book.man_to_man import armor_class, weapon_row, weapon_table
from bot.rules.core import FOOT, Dice, HitDice, Item, Lookup, Model, Stats, house, limits, rulebook
from bot.rules.core.classes import level_of


class Ratings(Model):
    attack: Lookup[str, tuple[str, ...]]
    defense: Annotated[Lookup[str, tuple[int, ...]], house.FIXED]
    """An AC under two types takes the higher with training."""
    trained: tuple[str, ...]


def ratings() -> Ratings:
    return rulebook().ratings


def has_level(stats: Stats) -> bool:
    """A class named without a level reads as level 1, which several hit dice belie."""
    return bool(stats.profession) and (stats.level > 1 or stats.hit_dice.dice <= 1)


def capability(stats: Stats) -> tuple[Fraction, int]:
    """So many men, and a bonus on one die."""
    if stats.profession and has_level(stats):
        men, bonus = level_of(stats.profession, stats.level).men
        return Fraction(men), bonus
    return stats.hit_dice.dice, stats.hit_dice.bonus


def defense_weight(stats: Stats) -> int:
    ac, leather = armor_class(stats), weapon_table().armor_ac["leather"]
    if stats.ac is None and stats.armor and ac == leather - 1:
        ac = leather  # leather with a shield is on the same border as leather alone
    weights = [weight for weight, troop in enumerate(FOOT) if ac in ratings().defense[troop]]
    trained = any(mark == stats.profession or stats.has(mark) for mark in ratings().trained)
    return max(weights) if trained else min(weights)


def attack_weight(stats: Stats, weapon: Item | None) -> int:
    """Bare hands are light. A beast strikes as heavily as it defends."""
    if weapon is None:
        return 0 if stats.profession or stats.armor else defense_weight(stats)
    name = weapon_row(stats, weapon) if weapon.name == "sword" else weapon.name
    return next((weight for weight, troop in enumerate(FOOT) if name in ratings().attack[troop]), 0)


def roll_hit_points(hd: HitDice, count: int, dice: Dice, on_each_die: int = 0) -> tuple[int, ...]:
    """For each member. A horde too large to roll for repeats the first members' rolls."""
    each = math.ceil(hd.dice)
    whole, part = divmod(hd.dice, 1)

    def one() -> int:
        faces = [max(face + on_each_die, 1) for face in dice.roll(each)]
        return max(sum(faces[:whole]) + math.ceil(part * faces[-1]) + hd.plus, 1)

    rolled = [one() for _ in range(min(count, limits.ACTION_DICE // 5 // each))]
    return tuple(itertools.islice(itertools.cycle(rolled), count))
