"""What may come of a parry, for each kind of plan."""

import random
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import singledispatch
from math import comb
from typing import NamedTuple

from bot.rules.book.throws import Throws, ThrowsRoll
from bot.rules.combat import Parry, Plan, Pool, Roll
from bot.rules.core import Dice
from bot.rules.odds import throws
from bot.rules.odds.spread import SAMPLES, SameFace, Spread, unpacked

Parrying = Callable[[Roll, Dice], Parry]
"""The ruleset's own parry, between two given fighters."""
QUICK, THOROUGH = 12_000, 90_000
"""The work allowed while a table waits on its attack, and when the odds were asked for."""
SAMPLED_DICE = 60_000


def work_of(attack_dice: int, parry_dice: int) -> int:
    """Roughly proportional to the time that `after_matching` takes."""
    steps = comb(attack_dice + 2, 2) * comb(parry_dice + 2, 2)
    cells = (attack_dice + 1) * (min(attack_dice, parry_dice) + 1)
    return steps * (1 + cells * (attack_dice + parry_dice) // 2_000)


def after_matching(plan: Pool, parry_dice: int) -> dict[tuple[int, int], int]:
    """The ways to each number of hits that land and of dice that pair. The bonus is on the highest die.

    Dice are dealt out to the faces from 6 down. A state is the dice of each side that are still to deal, and it holds
    the packed ways to every number of hits and pairs so far.
    """
    width = (6 ** (plan.dice + parry_dice)).bit_length()
    row = min(plan.dice, parry_dice) + 1
    choose = [[comb(n, k) for k in range(n + 1)] for n in range(max(plan.dice, parry_dice) + 1)]
    states = {(plan.dice, parry_dice): 1}
    for face in range(6, 0, -1):
        plain, boosted = plan.succeeds(face), plan.succeeds(face, with_bonus=True)
        after: dict[tuple[int, int], int] = {}
        for (attack, parry), packed in states.items():
            answers = list(enumerate(choose[parry]))[parry if face == 1 else 0 :]
            for struck in range(attack if face == 1 else 0, attack + 1):
                hitting = struck * plain + (boosted - plain if struck and attack == plan.dice else 0)
                dealt, rest = packed * choose[attack][struck], attack - struck
                for met, ways in answers:
                    landed = hitting - met if hitting > met else 0
                    shift = (landed * row + (met if met < struck else struck)) * width
                    key = rest, parry - met
                    after[key] = after.get(key, 0) + (dealt * ways << shift)
        states = after
    return {divmod(at, row): ways for at, ways in unpacked(states[0, 0], width)}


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
    if work_of(plan.dice, dice) > most_work:
        return None
    reuses_paired = all_paired.counter_dice == dice
    results = Counter[Parried]()
    for (hits, pairs), ways in after_matching(plan, dice).items():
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
