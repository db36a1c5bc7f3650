"""Chances over whole numbers. They are counts of equally likely rolls, so that no rounding creeps in."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from statistics import NormalDist
from typing import TypeVar

from bot.rules.core import Dice, Faces

T = TypeVar("T")
FACES = range(1, 7)
MOST_PAIRS = 200_000
SAMPLES = 2_000


@dataclass(frozen=True)
class Spread:
    ways: Mapping[int, int]
    """Only what can happen."""
    total: int
    exact: bool = True

    @classmethod
    def of(cls, weighted: Iterable[tuple[int, int]], *, exact: bool = True) -> "Spread":
        ways: dict[int, int] = {}
        for value, weight in weighted:
            ways[value] = ways.get(value, 0) + weight
        return cls({value: ways[value] for value in sorted(ways) if ways[value]}, sum(ways.values()), exact)

    @classmethod
    def certain(cls, value: int) -> "Spread":
        return cls({value: 1}, 1)

    @classmethod
    def sampled(cls, values: Iterable[int]) -> "Spread":
        return cls.of(Counter(values).items(), exact=False)

    @classmethod
    def bell(cls, mean: float, variance: float) -> "Spread":
        """An estimate, for the sum of very many small rolls."""
        curve, reach = NormalDist(mean, math.sqrt(variance) or 1e-6), 5 * math.sqrt(variance) + 1
        values = range(max(math.floor(mean - reach), 0), math.ceil(mean + reach))
        return cls.of(((v, round(1e9 * (curve.cdf(v + 0.5) - curve.cdf(v - 0.5)))) for v in values), exact=False)

    def chance(self, holds: Callable[[int], object]) -> Fraction:
        return Fraction(sum(weight for value, weight in self.ways.items() if holds(value)), self.total)

    def at_least(self, least: int) -> Fraction:
        return self.chance(lambda value: value >= least)

    @property
    def mean(self) -> Fraction:
        return Fraction(sum(value * weight for value, weight in self.ways.items()), self.total)

    @property
    def variance(self) -> Fraction:
        return self.map(lambda value: value * value).mean - self.mean**2

    @property
    def shares(self) -> dict[int, float]:
        return {value: weight / self.total for value, weight in self.ways.items()}

    def map(self, change: Callable[[int], int]) -> "Spread":
        return Spread.of(((change(value), weight) for value, weight in self.ways.items()), exact=self.exact)

    def __add__(self, other: "Spread") -> "Spread":
        """The sum of two independent rolls."""
        pairs = product(self.ways.items(), other.ways.items())
        return Spread.of(((a + b, x * y) for (a, x), (b, y) in pairs), exact=self.exact and other.exact)


def sum_of(spreads: Sequence[Spread]) -> Spread:
    """Of independent rolls: exact where that is quick, and otherwise sampled."""
    if len(spreads) == 1:
        return spreads[0]
    total, work = Spread.certain(0), 0
    for spread in spreads:
        work += len(total.ways) * len(spread.ways) * (1 + (total.total.bit_length() + spread.total.bit_length()) // 200)
        if work > MOST_PAIRS:
            generator = random.Random(0)
            draws = (generator.choices(list(s.ways), list(s.shares.values()), k=SAMPLES) for s in spreads)
            return Spread.sampled(map(sum, zip(*draws, strict=True)))
        total += spread
    return total


def binomial(tries: int, good: int, bad: int) -> Iterator[tuple[int, int]]:
    """The ways to each number of successes, when a try can go well in `good` ways and badly in `bad`."""
    if not good or not bad:
        yield (tries if good else 0), (good + bad) ** tries
        return
    ways = bad**tries
    for successes in range(tries + 1):
        yield successes, ways
        ways = ways * ((tries - successes) * good) // ((successes + 1) * bad)


def unpacked(packed: int, width: int) -> Iterator[tuple[int, int]]:
    """Ways that were kept side by side in one integer, `width` bits each, so that one shift could move them all."""
    mask = (1 << width) - 1
    for at in range(packed.bit_length() // width + 1):
        if ways := packed >> at * width & mask:
            yield at, ways


def every_roll(roll: Callable[[Dice], T], dice: int) -> list[T]:
    """What the rules themselves make of each throw of a few dice."""
    return [roll(Dice(random.Random(0), faces)) for faces in product(FACES, repeat=dice)]


class SameFace(Dice):
    """Dice that all show one face, for asking the rules how many they roll and what they then do."""

    def __init__(self, face: int) -> None:
        super().__init__(random.Random(0))
        self._face = face

    def roll(self, count: int, sides: int = 6) -> Faces:
        return (min(self._face, sides),) * count


class Middling(Dice):
    """Dice that come as near to their average as they can, so that a stat line gets ordinary hit points."""

    def roll(self, count: int, sides: int = 6) -> Faces:
        return tuple((sides + 2 - at % 2) // 2 for at in range(count))
