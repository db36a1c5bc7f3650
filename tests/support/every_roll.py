"""Every way that the dice of some deed can fall, however many it goes on to roll."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

from bot.rules.core.dice import Dice


class _NeedsDice(BaseException):
    pass


class _Scripted(Dice):
    def __init__(self, faces):
        super().__init__(random.Random(0))
        self.coming = faces

    def roll(self, count, sides=6):
        assert sides == 6
        if count > len(self.coming):
            raise _NeedsDice(count)
        thrown, self.coming = self.coming[:count], self.coming[count:]
        return thrown


def chances(deed):
    """The exact chance of each thing that `deed(dice)` returns."""
    ways, scripts = Counter(), [()]
    while scripts:
        faces = scripts.pop()
        try:
            ways[deed(_Scripted(faces)), len(faces)] += 1
        except _NeedsDice as more:
            scripts += [faces + thrown for thrown in product(range(1, 7), repeat=more.args[0])]
    found = Counter()
    for (result, dice), count in ways.items():
        found[result] += Fraction(count, 6**dice)
    return dict(found)


def fractions(ways):
    total = sum(ways.values())
    return {result: Fraction(count, total) for result, count in ways.items() if count}


def chance_that(found, holds):
    return sum(chance for result, chance in found.items() if holds(result))
