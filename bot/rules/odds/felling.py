"""The chance that hits fell their target, and what they cost it."""

import math
from fractions import Fraction
from functools import lru_cache, singledispatch
from statistics import NormalDist

from bot.rules.book.fantasy_table import TableCombat
from bot.rules.combat import Plan
from bot.rules.core import Health
from bot.rules.odds.spread import Spread

MOST_EXACT_HP, MOST_QUICK_HP = 300, 30
MEAN_DAMAGE = Fraction(7, 2)


@lru_cache(maxsize=256)
def _hits_to_fell(points: int) -> Spread:
    """How many d6s of damage it takes to reach so many hit points."""
    ways, short = {}, [1] + [0] * (points - 1)
    for dice in range(1, points + 1):
        rolls = sum(short) * 6
        window, after = 0, []
        for total, count in enumerate(short):
            after.append(window)
            window += count - (short[total - 6] if total >= 6 else 0)
        short = after
        ways[dice] = (rolls - sum(short)) * 6 ** (points - dice)
    return Spread.of(ways.items())


def _left(health: Health) -> list[int]:
    """What each standing member can still take."""
    return [member.size - member.damage for member in health.members]


def chance_to_fell(hits: Spread, health: Health, *, quickly: bool = False) -> tuple[Fraction, bool]:
    """The chance that nobody of the target is left standing, and whether that is exact."""
    left = _left(health)
    if health.scale != "HP":
        return hits.at_least(math.ceil(sum(left) / health.unit)), hits.exact
    if max(hits.ways) < sum(math.ceil(points / 6) for points in left):
        return Fraction(0), hits.exact
    if sum(left) > (MOST_QUICK_HP if quickly else MOST_EXACT_HP):
        return _roughly(hits, left), False
    needed = sum(map(_hits_to_fell, left), Spread.certain(0))
    enough, ways = 0, 0
    for count in range(max(hits.ways) + 1):
        enough += needed.ways.get(count, 0)
        ways += enough * hits.ways.get(count, 0)
    return Fraction(ways, hits.total * needed.total), hits.exact


@singledispatch
def felled_by(plan: Plan, hits: Spread, health: Health, *, quickly: bool = False) -> tuple[Fraction, bool]:
    return chance_to_fell(hits, health, quickly=quickly)


@felled_by.register
def _outright(plan: TableCombat, hits: Spread, health: Health, *, quickly: bool = False) -> tuple[Fraction, bool]:
    return hits.at_least(health.standing), True


def _roughly(hits: Spread, left: list[int]) -> Fraction:
    """Over many hits, the number needed is close to normal. Past a few hit points its moments grow evenly."""
    mean = variance = 0.0
    for points in left:
        known = _moments(min(points, 30))
        beyond = max(points - 30, 0)
        mean, variance = mean + known[0] + beyond * 2 / 7, variance + known[1] + beyond * 10 / 147
    needed = NormalDist(mean, max(math.sqrt(variance), 1e-6))
    return Fraction(min(sum(share * needed.cdf(count + 0.5) for count, share in hits.shares.items()), 1))


@lru_cache(maxsize=32)
def _moments(points: int) -> tuple[float, float]:
    needed = _hits_to_fell(points)
    return float(needed.mean), float(needed.variance)


def mean_damage(hits: Spread, health: Health) -> Fraction:
    """In the target's own measure, counting what would be more than fells it."""
    return hits.mean * (MEAN_DAMAGE if health.scale == "HP" else 1)
