from fractions import Fraction

import icepool
import pytest

from bot.rules.core.health import Health
from bot.rules.odds.fairness import chance_so_uneven
from bot.rules.odds.felling import chance_to_fell
from bot.rules.odds.spread import Spread, binomial, sum_of
from bot.rules.odds.wrestling import contest_odds
from tests.support.every_roll import chances


@pytest.mark.parametrize(
    "health",
    [
        Health(sizes=(12,), damage=4),
        Health(count=5, sizes=(2,), lost=2),
        Health(scale="HP", sizes=(14,), damage=3),
        Health(scale="HP", count=3, sizes=(9, 7, 2), lost=1, damage=2),
        Health(scale="points", sizes=(3,)),
    ],
)
def test_felling_is_every_roll_of_damage(health):
    for hits in range(5):
        fells = chances(lambda dice, hits=hits: not health.struck(hits, dice)[0].standing).get(True, 0)
        assert chance_to_fell(Spread.certain(hits), health) == (fells, True)


@pytest.mark.parametrize("health", [Health(scale="HP", sizes=(140,)), Health(scale="HP", count=25, sizes=(4,))])
def test_the_estimate_of_felling_is_marked_and_close(health):
    hits = Spread.of(binomial(80, 1, 1))
    (exact, _), (rough, is_exact) = chance_to_fell(hits, health), chance_to_fell(hits, health, quickly=True)
    assert not is_exact
    assert 0.2 < exact < 0.8
    assert abs(rough - exact) < 0.01


@pytest.mark.parametrize(("ours", "theirs", "is_exact"), [(1, 1, True), (7, 9, True), (30, 28, True), (62, 60, False)])
def test_pool_against_pool_agrees_with_icepool(ours, theirs, is_exact):
    gap = (ours @ icepool.d6 - theirs @ icepool.d6).sign()
    odds, exact = contest_odds(Spread.certain(ours), theirs)
    assert exact == is_exact
    assert all(
        abs(chance - gap.probability(sign)) <= (0 if exact else 0.001)
        for chance, sign in zip(odds, (1, 0, -1), strict=True)
    )


def test_a_long_sum_is_sampled():
    coin = Spread.of([(0, 1), (1, 1)])
    assert sum_of([coin] * 3).at_least(2) == Fraction(1, 2)
    long = sum_of([Spread.of(binomial(60, 1, 1))] * 50)
    assert not long.exact
    assert abs(long.mean - 1_500) < 3


def test_unevenness_matches_the_chi_squared_table():
    assert chance_so_uneven(dict.fromkeys(range(1, 7), 10)) == 1
    # The statistic is 11.06, and the table's 5% point for five degrees of freedom is 11.07.
    assert chance_so_uneven({1: 123, 2: 77, 3: 104, 4: 96, 5: 102, 6: 98}) == pytest.approx(0.05, abs=0.002)
