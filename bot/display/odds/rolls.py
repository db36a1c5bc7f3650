"""The odds of an attack or a check, and those in the parry question."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import singledispatch
from itertools import accumulate

from bot.display.core import Block, Message, Reader, bold, dice, document, plain, render, small
from bot.display.core.combatants import in_numbers
from bot.display.odds.figures import amount, chart, column, percent
from bot.game.odds.parrying import Cost, Dilemma, ParryWeighed
from bot.game.odds.questions import Odds
from bot.rules.book.fantasy_table import TableCombat
from bot.rules.book.mass_missiles import Volley
from bot.rules.book.throws import Throws
from bot.rules.combat import MoralePlan, Plan, Pool
from bot.rules.core import capitalized, counted, listed
from bot.rules.d6.fantasy import FantasyPlan
from bot.rules.odds.spread import Spread
from bot.rules.siege import MeasuredPlan, SiegePlan
from bot.rules.wargame.attacks import AllAtOnce

MOST_ROWS, SHORT_CHART = 26, 12
MOST_CHARTS = 3
RARE = 0.0005
NOTICEABLE = Fraction(1, 20)


@singledispatch
def dice_of(plan: object) -> str:
    """What a plan rolls, and what it needs."""
    return "2d6"


@dice_of.register
def _pool(plan: Pool) -> str:
    if not plan.dice:
        return "no dice"
    each = f", {plan.each:+} on every die" if plan.each else ""
    return (
        "one die, a natural 6" if plan.feeble else f"{counted(plan.dice, 'die', 'dice')}, {plan.needs}+ on each{each}"
    )


@dice_of.register
def _throws(plan: Throws) -> str:
    if plan.needs is None or plan.feeble:
        return "no throw can hit" if plan.needs is None else "one die, a natural 6"
    thrown = (
        f"{counted(plan.throws, 'die', 'dice')} in pairs" if plan.paired else f"{counted(plan.throws, 'throw')} of 2d6"
    )
    each = f", {dice.modifiers(plan.each)} on every throw" if plan.each else ""
    hooves = f", and {counted(plan.hooves.blows, 'throw')} by the horse" if plan.hooves else ""
    return f"{thrown}, {plan.needs}+ on each{each}{hooves}"


@dice_of.register
def _volley(plan: Volley) -> str:
    each = f", {plan.each:+} on every die" if plan.each else ""
    return counted(len(plan.groups), "die", "dice") + each + ", halved by cover" * plan.cover


@dice_of.register
def _fantasy(plan: FantasyPlan) -> str:
    return f"2d6 + {plan.hd} HD against {plan.target}"


@dice_of.register
def _table(plan: TableCombat) -> str:
    return f"2d6 against {plan.number}"


@dice_of.register
def _siege(plan: SiegePlan) -> str:
    ways = [f"{plan.needs}+"] * (plan.needs is not None) + ["a natural 12"] * plan.natural_twelve
    return f"2d6, {' or '.join(ways) or 'and no total will do'}"


@dice_of.register
def _measured(plan: MeasuredPlan) -> str:
    return "the over and under dice must tie" if plan.scatter else "no dice"


@dice_of.register
def _all_at_once(plan: AllAtOnce) -> str:
    return f"{dice_of(plan.attack)}; it takes {plan.needed} of them together to make a hit"


def odds_message(answers: Sequence[Odds], *, as_known: bool = False, brief: bool = False) -> Message:
    """`as_known`: a creature is involved, and the reader may not know all about it."""
    lines = [line for odds in answers for line in _lines(odds, brief=brief or len(answers) > MOST_CHARTS)]
    exact = all(odds.exact for odds in answers)
    notes = ["Exact odds" if exact else "An estimate: there are too many dice to count every roll"]
    notes += ["by what the table knows: secret strengths and face-down cards are not counted"] * as_known
    return document([*lines, small(", ".join(notes))], file_name="odds.txt")


def _lines(odds: Odds, *, brief: bool) -> Iterator[str]:
    yield (
        " ".join([bold(odds.doer), odds.deed, *([bold(odds.target)] if odds.target else [])])
        + ", who parries" * odds.parried
    )
    if odds.plan and not brief:
        yield _throw_of(odds.plan)
    for outcome, chance in odds.outcomes.items():
        yield f"{plain(outcome)} **{percent(chance)}** {column(chance)}"
    # A throw on the Fantasy Combat Table, or one that can do no harm, has said it all in its outcomes.
    if odds.hits and not isinstance(odds.plan, TableCombat) and not (odds.outcomes and max(odds.hits.ways) == 0):
        yield f"1+ hits **{percent(odds.hits.at_least(1))}**" if brief else chart(_hit_rows(odds.hits))
        yield f"Average **{amount(odds.hits.mean, 2)}** hits"
    if odds.health and odds.fells is not None and not (isinstance(odds.plan, Throws) and odds.plan.mark != "foe"):
        if odds.fells_one is not None:
            yield f"Fells at least one **{percent(odds.fells_one)}**"
        whom = "them all" if odds.health.standing > 1 else "the target"
        yield f"Fells {whom} **{percent(odds.fells)}** ({in_numbers(odds.health)})"
    yield from odds.remarks
    if odds.dilemma:
        yield from _dilemma(odds.dilemma)


def _throw_of(plan: Plan | MoralePlan) -> str:
    applied = dice.modifiers(plan.modifiers)
    if isinstance(plan, MoralePlan):
        return f"{f'2d6 {applied}'.strip()}, {plain(plan.why)}" if len(plan.bands) > 1 else plain(plan.why)
    return f"{plain(capitalized(plan.why))}: {dice_of(plan)}{f' · {applied}' * bool(applied)}"


def _hit_rows(hits: Spread) -> list[str]:
    """Each count while they are few. After that, the likely ones, in even steps."""
    low, high = 0, max(hits.ways)
    if high > SHORT_CHART:
        tails = dict(zip(hits.ways, accumulate(hits.shares.values()), strict=True))
        if high >= MOST_ROWS:
            low = next(count for count, tail in tails.items() if tail > RARE)
        high = next(count for count, tail in tails.items() if tail >= 1 - RARE)
    step = math.ceil((high - low + 1) / MOST_ROWS)
    starts = range(low, high + 1, step)
    within = [Fraction(sum(hits.ways.get(at + more, 0) for more in range(step)), hits.total) for at in starts]
    width, tallest = len(f"{high}+ hits"), max(within)
    rows = [f"{'':{width}} {'':>6} {'exactly' if step == 1 else 'to next'}"]
    at_least = hits.at_least(low)
    for start, share in zip(starts, within, strict=True):
        label, chance = ("0 hits", share) if start == 0 and step == 1 else (f"{start}+ hits", at_least)
        rows.append(f"{label:{width}} {percent(chance):>6} {percent(share):>7} {column(share / tallest)}")
        at_least -= share
    return rows


def _cost(cost: Cost, scale: str) -> str:
    risks = [f"is unhurt {percent(cost.unhurt, 0)} of the time"]
    risks += [f"falls {percent(cost.drops, 0)} of the time"] * bool(cost.drops)
    return listed([*risks, f"loses {amount(cost.loses)} {scale} on average"])


def _dilemma(dilemma: Dilemma) -> list[str]:
    """It uses none of the words that results use, for nothing has happened yet."""
    parried = [f"**With a parry**, the defender {_cost(dilemma.parried, dilemma.scale)}."]
    if dilemma.strikes_back:
        dealt = f"{amount(dilemma.deals)} {dilemma.scale}"
        parried.append(f"They strike back {percent(dilemma.strikes_back, 0)} of the time, for {dealt} on average.")
    parried += [f"They lose their weapon {percent(dilemma.weapon_lost, 0)} of the time."] * bool(dilemma.weapon_lost)
    parried += ["It uses up an attack."] * dilemma.spends_attack
    return [" ".join(parried), f"**Without one**, the defender {_cost(dilemma.taken, dilemma.scale)}."]


def _advice(dilemma: Dilemma) -> str:
    """One sentence, on the risk that a parry changes most."""
    taken, parried = dilemma.taken, dilemma.parried
    risks = {"falling": (taken.drops, parried.drops), "a wound": (1 - taken.unhurt, 1 - parried.unhurt)}
    risk = "falling" if taken.drops - parried.drops >= NOTICEABLE else "a wound"
    without, with_parry = (percent(chance, 0) for chance in risks[risk])
    if without != with_parry:
        gain = f"cuts the risk of {risk} from {without} to {with_parry}"
    else:
        gain = "softens the blow" if parried.loses < taken.loses else "makes you no safer"
    gain += ", and may earn a blow in return" * bool(dilemma.strikes_back)
    costs = ["uses up an attack"] * dilemma.spends_attack + ["risks your weapon"] * bool(dilemma.weapon_lost)
    return f"A parry {gain}{f', but it {listed(costs)}' * bool(costs)}."


@render.register
def _weighed(event: ParryWeighed, reader: Reader) -> Block:
    return Block("", [_advice(event.dilemma)], aside=True)
