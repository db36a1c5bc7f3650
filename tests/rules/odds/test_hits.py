"""Small plans against every roll of the rules themselves, and large ones against icepool."""

import random
from fractions import Fraction
from itertools import product

import icepool
import pytest

from benchmarks import icepool_odds
from bot.display.odds.rolls import dice_of
from bot.rules.book.fantasy_table import TableCombat
from bot.rules.book.mass_missiles import Volley, volley
from bot.rules.book.throws import Hooves, Throws
from bot.rules.combat.attack import Plan, modifiers
from bot.rules.combat.pool import Pool
from bot.rules.core.dice import Dice
from bot.rules.core.model import Tagged
from bot.rules.d6.fantasy import FantasyPlan
from bot.rules.odds.hits import hits_of, outcomes_of
from bot.rules.siege.shots import MeasuredPlan, SiegePlan
from bot.rules.wargame.attacks import AllAtOnce
from tests.support.every_roll import chances, fractions

PLACEMENTS = ("highest", "best")


def bonus(value):
    return modifiers(("bonus", value))


SMALL = {
    Pool: [
        Pool(why="", dice=dice, needs=needs, each=each, naturals=naturals, placement=place, modifiers=bonus(plus))
        for (dice, needs, each), naturals, place, plus in product(
            [(0, 4, 0), (1, 6, 0), (2, 2, 1), (2, 6, -1), (3, 5, 0)], (False, True), PLACEMENTS, (-5, -1, 0, 1, 4)
        )
    ]
    + [
        Pool(why="", dice=1, needs=3, feeble=True, modifiers=bonus(2)),
        Pool(why="", dice=5, needs=4, modifiers=bonus(-2)),
    ],
    Throws: [
        Throws(why="", throws=throws, paired=paired, needs=needs, placement=place, modifiers=bonus(plus))
        for (throws, paired, place), needs, plus in product(
            [
                (2, False, "highest"),
                (2, False, "best"),
                (1, True, "highest"),
                (3, True, "highest"),
                (4, True, "highest"),
            ],
            (5, 9),
            (-2, 3),
        )
    ]
    + [
        Throws(why="", needs=None),
        Throws(why="", needs=8, throws=0),
        Throws(why="", needs=8, feeble=True, modifiers=bonus(3)),
        Throws(why="", needs=8, each=bonus(-1), hooves=Hooves(blows=1, row="mace", needs=7)),
        Throws(why="", needs=8, mark="saddle"),
    ],
    Volley: [
        Volley(why="", groups=groups, armor=armor, cover=cover, placement=place, modifiers=bonus(plus))
        for (groups, armor, cover), place, plus in product(
            [((9, 8, 8), 0, False), ((7, 6), 1, True), ((17, 16, 16), 2, False)], PLACEMENTS, (-3, 0, 2)
        )
    ],
    FantasyPlan: [
        FantasyPlan(why="", hd=4, creature_hd=7, intent=intent, missile=missile, modifiers=bonus(1))
        for intent, missile in product(("kill", "subdue"), (False, True))
    ],
    TableCombat: [TableCombat(why="", number=9, modifiers=bonus(-1))],
    SiegePlan: [SiegePlan(why="", needs=9, modifiers=bonus(2)), SiegePlan(why="", needs=None, natural_twelve=True)],
    MeasuredPlan: [MeasuredPlan(why="", figures=3), MeasuredPlan(why="", scatter=True)],
    AllAtOnce: [AllAtOnce(why="", attack=Pool(why="", dice=4, needs=4), needed=2)],
}


def test_every_kind_of_plan_has_odds_and_words():
    kinds = {kind for kind in Tagged.classes.values() if issubclass(kind, Plan)} - {Plan}
    assert kinds == set(SMALL)
    assert all(dice_of.dispatch(kind) is not dice_of.dispatch(object) for kind in kinds)


@pytest.mark.parametrize("kind", SMALL, ids=lambda kind: kind.__name__)
def test_the_odds_are_those_of_every_roll(kind):
    for plan in SMALL[kind]:
        hits = hits_of(plan)
        assert hits.exact
        assert fractions(hits.ways) == chances(lambda dice, plan=plan: plan.roll(dice).hits), plan


@pytest.mark.parametrize(("dice", "needs", "plus"), [(20, 4, 1), (12, 6, 1), (25, 5, -2), (9, 6, 4)])
def test_large_pools_agree_with_icepool(dice, needs, plus):
    plan = Pool(why="", dice=dice, needs=needs, naturals=True, modifiers=bonus(plus))
    assert fractions(hits_of(plan).ways) == fractions(icepool_odds.attack(dice, needs, plus))


def test_many_throws_agree_with_icepool():
    throws = (2 @ icepool.d6).pool(6).expand()
    theirs = throws.map(lambda totals: sum(t >= 9 for t in totals[:-1]) + (totals[-1] + 2 >= 9), star=False)
    assert fractions(hits_of(Throws(why="", throws=6, needs=9, modifiers=bonus(2))).ways) == fractions(theirs)


def test_many_paired_dice_agree_with_icepool():
    def hits(rising):
        faces = rising[::-1]
        return sum(sum(faces[at : at + 2]) - 3 * (at == 0) >= 8 for at in range(0, len(faces), 2))

    plan = Throws(why="", throws=9, paired=True, needs=8, modifiers=bonus(-3))
    assert fractions(hits_of(plan).ways) == fractions(icepool.d6.pool(9).expand().map(hits, star=False))


@pytest.mark.parametrize(
    "plan",
    [
        Pool(why="", dice=2_400, needs=5, modifiers=bonus(-3)),
        Throws(why="", throws=90, paired=True, needs=8),
        volley(1_200, "light foot", applied=bonus(1)),
    ],
    ids=["pool", "paired", "volley"],
)
def test_estimates_are_marked_and_near_the_rules(plan):
    hits, generator = hits_of(plan), random.Random(1)
    rolled = [plan.roll(Dice(generator)).hits for _ in range(200)]
    mean = sum(rolled) / len(rolled)
    assert not hits.exact
    assert abs(hits.mean - mean) < 4 * (hits.variance / len(rolled)) ** 0.5
    assert 0.7 < hits.variance / (sum((each - mean) ** 2 for each in rolled) / len(rolled)) < 1.4


def test_outcomes_other_than_hits():
    assert outcomes_of(FantasyPlan(why="", hd=5, creature_hd=8)) == {
        "succeeds": Fraction(6, 36),
        "a tie": Fraction(4, 36),
        "fails": Fraction(26, 36),
    }
    assert outcomes_of(TableCombat(why="", number=11)) == {
        "killed": Fraction(1, 36),
        "falls back": Fraction(2, 36),
        "no effect": Fraction(33, 36),
    }
    assert outcomes_of(Throws(why="", needs=11, mark="saddle")) == {"brings the rider down": Fraction(3, 36)}
