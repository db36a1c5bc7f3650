"""The chance of each number of hits, for each kind of plan."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import singledispatch
from typing import TypeVar

from bot.rules.book.fantasy_table import TableCombat
from bot.rules.book.mass_missiles import Volley
from bot.rules.book.throws import Throws
from bot.rules.combat import MoralePlan, Plan, Pool
from bot.rules.d6.fantasy import FantasyPlan
from bot.rules.odds import throws
from bot.rules.odds.one_bonus import Step, in_order_of_claim, with_one_bonus
from bot.rules.odds.spread import FACES, Spread, every_roll, unpacked
from bot.rules.siege import MeasuredPlan, SiegePlan
from bot.rules.wargame.attacks import AllAtOnce

MOST_EXACT_GROUPS = 100
T = TypeVar("T")
Outcomes = dict[str, Fraction]


def volley_hits(plan: Volley) -> Spread:
    total = _exact_volley(plan) if len(plan.groups) <= MOST_EXACT_GROUPS else _rough_volley(plan)
    return total.map(lambda hits: hits // 2) if plan.cover else total


def _exact_volley(plan: Volley) -> Spread:
    """A state is the strongest claim to the bonus so far, and what the bonus would gain there."""
    width, by_gain = (6 ** len(plan.groups)).bit_length(), plan.placement == "best" and plan.bonus > 0
    states = {(-1, 0): 1}
    for at in range(len(plan.groups)):
        after = Counter[tuple[int, int]]()
        for face in FACES:
            hits = plan.group_hits(at, face)
            gain = plan.group_hits(at, face, with_bonus=True) - hits
            claim = gain if by_gain else face
            for best, packed in states.items():
                after[(claim, gain) if claim > best[0] else best] += packed << hits * width
        states = after
    return Spread.of((hits + gain, ways) for (_, gain), all_ in states.items() for hits, ways in unpacked(all_, width))


def _rough_volley(plan: Volley) -> Spread:
    mean = variance = 0.0
    for size, count in Counter(plan.groups).items():
        one = Spread.of((plan.group_hits(plan.groups.index(size), face), 1) for face in FACES)
        mean, variance = mean + count * float(one.mean), variance + count * float(one.variance)
    # Among so many dice every face comes up, so the bonus gains what it does on one of each.
    six = plan.but(groups=plan.groups[:1] * 6, cover=False)
    return Spread.bell(mean + six.hits_for(tuple(FACES)) - six.but(modifiers=()).hits_for(tuple(FACES)), variance)


@singledispatch
def hits_of(plan: Plan) -> Spread:
    raise NotImplementedError(f"{type(plan).__name__} has no odds")


@singledispatch
def outcomes_of(plan: Plan) -> Outcomes:
    """What else may come of an attack, where hits are not the whole story."""
    return {}


def shares_of(results: list[T], name: Callable[[T], str]) -> Outcomes:
    return {outcome: Fraction(ways, len(results)) for outcome, ways in Counter(map(name, results)).items()}


@hits_of.register
def _pool(plan: Pool) -> Spread:
    steps = [Step(1, plan.succeeds(face), plan.succeeds(face, with_bonus=True)) for face in FACES]
    return with_one_bonus(plan.dice, in_order_of_claim(steps, plan.placement))


@hits_of.register
def _throws(plan: Throws) -> Spread:
    return throws.successes(plan) + throws.hoof_hits(plan) if plan.mark == "foe" else Spread.certain(0)


@outcomes_of.register
def _unhorsing(plan: Throws) -> Outcomes:
    return {} if plan.mark == "foe" else {"brings the rider down": throws.successes(plan).at_least(1)}


hits_of.register(Volley, volley_hits)


@hits_of.register
def _all_at_once(plan: AllAtOnce) -> Spread:
    return hits_of(plan.attack).map(lambda hits: hits // plan.needed)


@hits_of.register
def _one_throw(plan: FantasyPlan | TableCombat | SiegePlan | MeasuredPlan) -> Spread:
    return Spread.of((hits, 1) for hits in every_roll(lambda dice: plan.roll(dice).hits, 2))


@outcomes_of.register
def _table_outcomes(plan: TableCombat) -> Outcomes:
    return {"killed": Fraction(0)} | shares_of(every_roll(plan.roll, 2)[::-1], lambda roll: roll.fate)


@outcomes_of.register
def _fantasy_outcomes(plan: FantasyPlan) -> Outcomes:
    margins = sorted((roll.margin for roll in every_roll(plan.roll, 2)), reverse=True)
    shares = shares_of(margins, lambda margin: "succeeds" if margin > 0 else "fails" if margin < 0 else "a tie")
    return {"succeeds": Fraction(0)} | shares


def morale_outcomes(plan: MoralePlan) -> Outcomes:
    """Every outcome, in the plan's order, with those that cannot happen."""
    shares = shares_of([plan.band(sum(faces)) for faces in every_roll(lambda d: d.roll(2), 2)], lambda b: b.outcome)
    return {band.outcome: shares.get(band.outcome, Fraction(0)) for band in plan.bands}
