"""The odds of pool against pool."""

import math
from fractions import Fraction
from statistics import NormalDist

from bot.rules.odds.spread import Spread

MOST_EXACT_DICE = 120
_VARIANCE = 35 / 12


def _ways_up_to(total: int, dice: int) -> int:
    """By inclusion and exclusion of the dice that would have to show more than 6."""
    overs = range(min((total - dice) // 6, dice) + 1)
    return sum((-1) ** over * math.comb(dice, over) * math.comb(total - 6 * over, dice) for over in overs)


def _contest(ours: int, theirs: int) -> tuple[Fraction, Fraction]:
    """The chances of a lower sum, and of one that is no higher. Turning their dice over makes it one sum of all."""
    dice, level = ours + theirs, 7 * theirs
    return Fraction(_ways_up_to(level - 1, dice), 6**dice), Fraction(_ways_up_to(level, dice), 6**dice)


def contest_odds(attackers: Spread, defender: int) -> tuple[list[Fraction], bool]:
    """The chances to win, tie and lose, and whether they are exact. `attackers` is their dice; none is no contest."""
    held = attackers.at_least(1)
    if exact := max(attackers.ways) + defender <= MOST_EXACT_DICE:
        lower = level = Fraction(0)
        for dice, ways in attackers.ways.items():
            if dice:
                under, up_to = _contest(dice, defender)
                lower, level = lower + under * ways / attackers.total, level + up_to * ways / attackers.total
    else:
        gaps = [
            (share, NormalDist(3.5 * (dice - defender), math.sqrt(_VARIANCE * (dice + defender))))
            for dice, share in attackers.shares.items()
            if dice and share
        ]
        lower, level = (min(Fraction(sum(s * gap.cdf(edge) for s, gap in gaps)), held) for edge in (-0.5, 0.5))
    return [held - level, level - lower, lower], exact and attackers.exact
