"""The odds of throws of 2d6, separate or paired from sorted dice."""

import math
import random
from collections import Counter

from bot.rules.book.throws import Throws
from bot.rules.odds.one_bonus import Step, in_order_of_claim, with_no_break, with_one_bonus
from bot.rules.odds.spread import FACES, SAMPLES, Spread, binomial, unpacked

TWO_DICE = {total: 6 - abs(total - 7) for total in range(2, 13)}
MOST_EXACT_PAIRED = 60
Steps = dict[int, Step]


def _step(plan: Throws, total: int, ways: int) -> Step:
    breaks = [
        plan.can_break and not plan.feeble and plan.value(total, with_bonus=lucky) == plan.needs
        for lucky in (False, True)
    ]
    return Step(ways, plan.succeeds(total), plan.succeeds(total, with_bonus=True), *breaks)


def _separate(plan: Throws) -> list[Step]:
    totals = dict.fromkeys(FACES, 1) if plan.feeble else TWO_DICE
    return in_order_of_claim([_step(plan, total, ways) for total, ways in totals.items()], plan.placement)


def _is_paired(plan: Throws) -> bool:
    return plan.paired and not plan.feeble and plan.throws > 0


def work_of(plan: Throws) -> int:
    """Of `successes_and_breaks`, in the measure of `parries.work_of`."""
    return 25 * plan.throws**2 if _is_paired(plan) else 100 * plan.throws


def successes(plan: Throws) -> Spread:
    if not _is_paired(plan):
        return with_one_bonus(plan.throws, _separate(plan))
    if plan.throws > MOST_EXACT_PAIRED:
        return _sampled_pairs(plan)
    return Spread.of((hits, ways) for (hits, _), ways in _paired(plan).items())


def hoof_hits(plan: Throws) -> Spread:
    if plan.hooves is None:
        return Spread.certain(0)
    good = sum(ways for total, ways in TWO_DICE.items() if total >= plan.hooves.needs)
    return Spread.of(binomial(plan.hooves.blows, good, 36 - good))


def successes_and_breaks(plan: Throws) -> dict[tuple[int, bool], int]:
    if _is_paired(plan):
        return _paired(plan)
    every = successes(plan).ways
    whole = Spread.of(with_no_break(plan.throws, _separate(plan))).ways if plan.throws else every
    broken = {(hits, True): ways - whole.get(hits, 0) for hits, ways in every.items() if ways != whole.get(hits)}
    return {(hits, False): ways for hits, ways in whole.items()} | broken


def _deal(steps: Steps, face: int, count: int, spare: int, *, first: bool) -> tuple[int, bool, int]:
    """Pairs off so many dice of a face, after a `spare` higher one or 0: their hits, a break, and the new spare.

    The `first` throw of all is the highest, and takes the bonus. Dice run out at 1, where a spare stands alone.
    """
    made = []
    if spare and count:
        made, count, spare = [(spare + face, 1)], count - 1, 0
    made.append((2 * face, count // 2))
    spare = face if count % 2 else spare
    if face == 1 and spare:
        made, spare = [*made, (spare, 1)], 0
    hits, breaks = 0, False
    for total, times in made:
        step = steps[total]
        if first and times:
            hits, breaks, times, first = step.hits_with_bonus, step.breaks_with_bonus, times - 1, False
        hits, breaks = hits + times * step.hits, breaks or (times > 0 and step.breaks)
    return hits, breaks, spare


def _totals(plan: Throws) -> Steps:
    return {total: _step(plan, total, 1) for total in range(1, 13)}


def _paired(plan: Throws) -> dict[tuple[int, bool], int]:
    steps, width = _totals(plan), (6**plan.throws).bit_length()
    states = {(plan.throws, 0, False): 1}
    for face in reversed(FACES):
        after = Counter[tuple[int, int, bool]]()
        for (left, spare, broken), packed in states.items():
            for count in range(left if face == 1 else 0, left + 1):
                hits, breaks, odd = _deal(steps, face, count, spare, first=left >= plan.throws - 1)
                after[left - count, odd, broken or breaks] += packed * math.comb(left, count) << hits * width
        states = after
    return {(hits, key[2]): ways for key, packed in states.items() for hits, ways in unpacked(packed, width)}


def _sampled_pairs(plan: Throws) -> Spread:
    """Only the number of dice on each face matters, and among so many that is close to normal."""
    steps, generator = _totals(plan), random.Random(0)

    def sample() -> int:
        left, spare, total = plan.throws, 0, 0
        for face in reversed(FACES):
            count = min(max(round(generator.gauss(left / face, math.sqrt(left * (face - 1)) / face)), 0), left)
            hits, _, spare = _deal(steps, face, count, spare, first=left >= plan.throws - 1)
            left, total = left - count, total + hits
        return total

    return Spread.sampled(sample() for _ in range(SAMPLES))
