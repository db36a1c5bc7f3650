from functools import partial

import pytest

from benchmarks import icepool_odds
from bot.rules.book import parry_bands
from bot.rules.book.throws import Hooves, Throws
from bot.rules.combat.attack import Strike, modifiers
from bot.rules.combat.pool import Pool
from bot.rules.d6.ruleset import parry_by_matching
from bot.rules.odds.parries import QUICK, THOROUGH, Parried, after_matching, exact_parry, sampled_parry
from tests.support.every_roll import chances, fractions
from tests.support.game import Fight


def pool(dice, needs, bonus):
    return Pool(why="", dice=dice, needs=needs, naturals=True, modifiers=modifiers(("bonus", bonus)))


def matching(parry_dice, roll, dice, *, bigger_shield=False):
    return parry_by_matching(roll, dice.roll(parry_dice), "", bigger_shield=bigger_shield)


def assert_exact(plan, parry):
    every = chances(lambda dice: Parried.of(parry(plan.roll(dice), dice)))
    assert fractions(exact_parry(plan, parry, THOROUGH).ways) == every


@pytest.mark.parametrize("bonus", [-2, 0, 2])
@pytest.mark.parametrize(
    ("dice", "parry_dice", "bigger_shield"), [(3, 1, False), (2, 2, True), (2, 2, False), (1, 3, False)]
)
def test_matching_is_every_roll(dice, parry_dice, bigger_shield, bonus):
    assert_exact(pool(dice, 4, bonus), partial(matching, parry_dice, bigger_shield=bigger_shield))


@pytest.mark.parametrize(("dice", "needs", "bonus", "parry_dice"), [(8, 4, 1, 8), (7, 5, -2, 4)])
def test_matching_agrees_with_icepool(dice, needs, bonus, parry_dice):
    theirs = icepool_odds.parried(dice, needs, bonus, parry_dice)
    assert fractions(after_matching(pool(dice, needs, bonus), parry_dice)) == fractions(theirs)


@pytest.mark.parametrize(
    ("weapon", "shape"),
    [
        ("sword", {"throws": 2, "modifiers": modifiers(("bonus", 1))}),
        ("spear", {"throws": 2, "modifiers": modifiers(("bonus", 2))}),
        ("spear", {"throws": 2, "modifiers": modifiers(("bonus", 3)), "placement": "best"}),
        ("spear", {"throws": 4, "modifiers": modifiers(("bonus", -1)), "paired": True}),
        ("spear", {"hooves": Hooves(blows=1, row="mace", needs=8)}),
        ("spear", {"feeble": True}),
        ("pike", {"throws": 2, "modifiers": modifiers(("bonus", -2))}),
        ("pike", {"throws": 3, "paired": True, "mark": "saddle"}),
    ],
)
def test_the_parry_by_weapon_class_is_every_roll(weapon, shape):
    fight = Fight("2d6", Aldric="mace", vs={"Orc": weapon})
    strike = Strike(mode="man-to-man", weapon=fight["Orc"].stats.weapons[0])
    assert_exact(
        Throws(why="", needs=8, **shape), lambda roll, _: parry_bands.parry(roll, fight["Orc"], fight["Aldric"], strike)
    )


def test_a_big_parry_is_too_slow_for_the_question_and_sampled_on_request():
    plan, parry = pool(13, 4, 0), partial(matching, 13)
    assert exact_parry(plan, parry, QUICK) is None
    exact, sampled = exact_parry(plan, parry, THOROUGH), sampled_parry(plan, parry)
    assert not sampled.exact
    assert abs(sampled.spread(lambda r: r.hits).mean - exact.spread(lambda r: r.hits).mean) < 0.1
