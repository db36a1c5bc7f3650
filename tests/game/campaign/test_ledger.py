from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.campaign import ledger
from bot.rules.core.refusal import Refusal
from tests.support.game import BOB


@given(st.integers(1, 10**9), st.lists(st.fractions(Fraction(1, 8), 100, max_denominator=8), min_size=1, max_size=9))
def test_each_part_is_within_a_coin_of_its_share(amount, shares):
    for share, part in zip(shares, ledger.divide(amount, shares), strict=True):
        assert 0 <= amount * share / sum(shares) - part < 1


@pytest.mark.parametrize(
    ("amount", "among", "new", "expected"),
    [
        (None, None, False, {"Aldric": 500, "Bryn": 500, "The party": -1000}),
        (100, "Aldric=2, Bryn, Watch=1/2", False, {"Aldric": 57, "Bryn": 28, "Watch": 14, "The party": -99}),
        (2001, None, True, {"Aldric": 1000, "Bryn": 1000, "The party": 1}),
    ],
)
async def test_a_split_loses_no_coin(marches, amount, among, new, expected):
    await marches.enrol("Bryn", "2 HD", BOB.user)
    await marches.enrol("Porters", "6x", BOB.user)
    postings = ledger.split(await marches.books(), {(0, "gold"): 1001}, amount, "gold", among, None, new=new)
    assert {posting.holder_name: posting.amount for posting in postings} == expected


@pytest.mark.parametrize(
    ("amount", "among", "cause"),
    [
        (11, None, "only 10 gold"),
        (5, "Aldric=0", "not a share"),
        (5, "Aldric, ald", "twice"),
        (1, "Aldric, Watch", "little"),
    ],
)
async def test_a_split_that_cannot_be_made_says_why(marches, amount, among, cause):
    with pytest.raises(Refusal, match=cause):
        ledger.split(await marches.books(), {(0, "gold"): 10}, amount, "gold", among, None, new=False)
