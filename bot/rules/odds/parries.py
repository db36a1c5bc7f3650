"""What may come of a parry, for each kind of plan."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import singledispatch
from typing import NamedTuple

from bot.rules.book.throws import Throws, ThrowsRoll
from bot.rules.combat.attack import Parry, Plan, Roll
from bot.rules.combat.pool import Pool
from bot.rules.core import Dice
from bot.rules.odds import matching, throws
from bot.rules.odds.spread import SAMPLES, SameFace, Spread

Parrying = Callable[[Roll, Dice], Parry]
"""The ruleset's own parry, between two given fighters."""

QUICK, THOROUGH = 12_000, 90_000
"""The work allowed while a table waits on its attack, and when the odds were asked for."""
SAMPLED_DICE = 60_000


class Parried(NamedTuple):
    hits: int
    counter_dice: int
    weapon_breaks: bool = False

    @classmethod
    def of(cls, parry: Parry) -> "Parried":
        return cls(parry.roll.hits, parry.counter_dice, parry.weapon_breaks)


@dataclass(frozen=True)
class ParrySpread:
    ways: Mapping[Parried, int]
    exact: bool = True

    def spread(self, measure: Callable[[Parried], int]) -> Spread:
        return Spread.of(((measure(result), ways) for result, ways in self.ways.items()), exact=self.exact)


@singledispatch
def exact_parry(plan: Plan, parry: Parrying, most_work: int) -> ParrySpread | None:
    """None when it would take too long."""
    return None


def sampled_parry(plan: Plan, parry: Parrying, *, alone: bool = True) -> ParrySpread:
    """Unless it is `alone`, it is one of as many as two hundred in an answer."""
    effort = 1 if alone else 1 / 40
    generator, results, thrown = random.Random(0), Counter[Parried](), 0
    while thrown < SAMPLED_DICE * effort and results.total() < SAMPLES * effort:
        dice = Dice(generator)
        results[Parried.of(parry(plan.roll(dice), dice))] += 1
        thrown += dice.generated.total()
    return ParrySpread(results, exact=False)


@exact_parry.register
def _matching(plan: Pool, parry: Parrying, most_work: int) -> ParrySpread | None:
    all_paired = parry(plan.roll(SameFace(6)), SameFace(6))
    dice = len(all_paired.faces)
    if matching.work_of(plan.dice, dice) > most_work:
        return None
    reuses_paired = all_paired.counter_dice == dice
    results = Counter[Parried]()
    for (hits, pairs), ways in matching.after_matching(plan, dice).items():
        results[Parried(hits, dice if reuses_paired else dice - pairs)] += ways
    return ParrySpread(results)


@exact_parry.register
def _by_weapon_class(plan: Throws, parry: Parrying, most_work: int) -> ParrySpread | None:
    if throws.work_of(plan) > most_work:
        return None
    all_missed = parry(plan.but(needs=None).roll(SameFace(1)), SameFace(1))
    assert isinstance(all_missed.roll, ThrowsRoll)
    turned = all_missed.roll.plan.but(needs=plan.needs)
    results, hooves = Counter[Parried](), throws.hoof_hits(plan)
    for (successes, breaks), ways in throws.successes_and_breaks(turned).items():
        answer = 0 if successes or breaks else all_missed.counter_dice
        for kicks, kick_ways in hooves.ways.items():
            results[Parried((successes + kicks) * (plan.mark == "foe"), answer, breaks)] += ways * kick_ways
    return ParrySpread(results)
