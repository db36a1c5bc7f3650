import random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from bot.display.reference import rolled_sets
from bot.rules.core import Dice, Refusal
from bot.rules.core.expression import roll_expression, roll_sets
from tests.support.dice import LoadedDice


def roll(text, *faces):
    generator = LoadedDice()
    generator.load(*faces)
    return roll_sets(text, Dice(generator))


@pytest.mark.parametrize(
    ("text", "faces", "total", "label"),
    [
        *((f"4d6{drop}", (1, 6, 2, 5), 13, "") for drop in ("d1", " d1", "dl1", "dl", "-L", " k3")),
        *((f"4d6{drop}", (1, 6, 2, 5), 8, "") for drop in ("dh1", " - H", "kl3")),
        ("2d20kh", (4, 18), 18, ""),
        ("1d4 + -1", (3,), 2, ""),
        ("1d4 - -1", (3,), 4, ""),
        ("3d6t4", (4, 1, 6), 2, ""),
        ("(1d6+2)*10", (3,), 50, ""),
        ("(2d6+1)/2", (3, 3), 3, ""),
        ("10 - 1d6/2", (3,), 9, ""),
        ("2*1d6", (3,), 6, ""),
        ("1d6 × 1,000 gold", (3,), 3000, "gold"),
        ("[[1d8]]", (7,), 7, ""),
        ("1d8 [acid] + 1d4 [cold]", (7, 1), 8, ""),
        ("1d8 ! 2 darts", (7,), 7, "2 darts"),
        ("2d6 kobolds", (1, 2), 3, "kobolds"),
        ("2d6 damage # to Ann", (1, 2), 3, "damage to Ann"),
        ("1d6 # 2d6", (1,), 1, "2d6"),
    ],
)
def test_other_rollers_forms(text, faces, total, label):
    (rolled,) = roll(text, *faces)
    assert (rolled.total, rolled.label) == (total, label)


@pytest.mark.parametrize("text", ["3#2d6 # scores", "3 2d6 scores"])
def test_several_sets(text):
    assert [(each.total, each.label) for each in roll(text, 1, 2, 3, 4, 5, 6)] == [(n, "scores") for n in (3, 7, 11)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7", "no dice"),
        ("3-18", "roll 3d6[.]"),
        ("2–5", r"roll 1d4\+1"),
        ("1d6!", "Exploding"),
        ("4d6 e6", "Exploding"),
        ("4d6r1", "Rerolls"),
        ("1d4/1d4", "separate attacks"),
        ("1d6 x 1d8", "cannot multiply"),
        ("1d20 advantage", "2d20kh"),
        ("4d6 drop lowest", "4d6dl1"),
        ("1d20 swim +3", "cannot read"),
        ("1d6 3", "cannot read"),
        ("(1d6", "unfinished"),
        ("1d6/0", "divisor"),
        ("2d6 d8", "dropped"),
        ("21#1d6", "sets"),
        ("20#51d6", "1,000 dice"),
        ("(" * 200, "cannot read"),
    ],
)
def test_what_cannot_be_rolled_says_why(text, cause):
    with pytest.raises(Refusal, match=cause):
        roll(text)


def test_a_count_may_be_a_number_but_not_sets():
    assert roll_expression("12", Dice()).total == 12
    with pytest.raises(Refusal, match="several sets"):
        roll_expression("2#1d6", Dice())


@seed(1)
@given(st.lists(st.tuples(st.integers(1, 9), st.integers(-9, 9)), min_size=1, max_size=5), st.integers(1, 9))
def test_a_total_is_the_arithmetic_of_its_dice(parts, divisor):
    text = " + ".join(f"{count}d1 + {plus}" for count, plus in parts)
    assert roll(f"({text})*3/{divisor}")[0].total == sum(map(sum, parts)) * 3 // divisor


PIECES = st.one_of(
    st.sampled_from([*"d+-x*/()[]#!khlt%>= ", "2d6", "d20", "dl", "kh"]),
    st.integers(0, 30).map(str),
    st.text(max_size=2),
)


@seed(2)
@settings(max_examples=1000, deadline=None)
@given(st.lists(PIECES, max_size=9))
def test_any_text_rolls_dice_or_is_refused(pieces):
    try:
        sets = roll_sets("".join(pieces), Dice(random.Random(1)))
    except Refusal:
        return
    assert all(sum(term.dice for term in each.terms) for each in sets)
    assert rolled_sets(sets).panels
