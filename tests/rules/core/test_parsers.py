"""Names, dice expressions, typed dice and cards."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.core import names
from bot.rules.core.dice import Dice, read_typed
from bot.rules.core.expression import roll_expression
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.cards import read_deck
from tests.support.dice import LoadedDice

PEOPLE = ["Dan", "Daniel", "Renée", "D'Arcy", "Søren", "Orc 1", "Orc 10", "Bob, the Brave"]


def find(typed):
    return names.match(typed, PEOPLE, str, "Nobody is called")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("DAN", "Dan"),
        ("dani", "Daniel"),
        ("renee", "Renée"),
        ("d’arcy", "D'Arcy"),
        ("soren", "Søren"),
        (" orc  1 ", "Orc 1"),
    ],
)
def test_a_name_matches_exactly_then_by_prefix(typed, name):
    assert find(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Da", "Dan or Daniel"), ("Danial", "Did you mean Daniel"), ("brave", "Did you mean Bob"), ("", "Nobody")],
)
def test_a_doubtful_name_is_refused_with_candidates(typed, cause):
    with pytest.raises(Refusal, match=cause):
        find(typed)


def test_a_list_may_hold_a_name_with_a_comma():
    assert list(map(find, names.split_list("Dan,bob,the brave , Orc 1,", PEOPLE))) == ["Dan", "Bob, the Brave", "Orc 1"]


def test_a_name_is_one_visible_line_of_at_most_fifty():
    assert names.clean("A\n\u202eB\0 ") == "A B"
    assert names.clean("x" * 50) == "x" * 50
    for bad, cause in (("x" * 51, "50"), ("\u200b", "empty")):
        with pytest.raises(Refusal, match=cause):
            names.clean(bad)


def roll(expression, *faces):
    generator = LoadedDice()
    generator.load(*faces)
    return roll_expression(expression, Dice(generator))


@pytest.mark.parametrize(
    ("expression", "faces", "total"),
    [
        ("2d6+1", (3, 4), 8),
        ("D20", (17,), 17),
        ("4d6kh3", (1, 6, 2, 5), 13),
        ("2d20kl1", (18, 4), 4),
        ("3d6x10", (1, 2, 3), 60),
        ("d%", (100,), 100),
        ("6d6>=5", (5, 6, 1, 4, 2, 5), 3),
        ("3d6 < 3", (1, 3, 2), 2),
        ("2d6 - 1d4 + 2 # a+b", (6, 6, 3), 11),
        ("5d1", (), 5),
    ],
)
def test_dice_expressions(expression, faces, total):
    assert roll(expression, *faces).total == total


@pytest.mark.parametrize(
    "expression",
    ["", "1 0d6", "2d6+1 2", "2d1 0", "d0", "0d6", "1001d6", "600d6+600d6", "2d6kh3", "2d6+", "2d6 e6", "1.5d6"],
)
def test_bad_expressions_are_refused(expression):
    with pytest.raises(Refusal):
        roll(expression)


def test_typed_dice_complete_the_first_pool_and_leave_none_over():
    dice = Dice(LoadedDice(), read_typed("5,4 3"))
    assert dice.roll(2) == (5, 4)
    assert dice.roll(3)[0] == 3
    dice.finish()
    with pytest.raises(Refusal, match="takes 3 dice"):
        Dice(typed=(1, 2)).roll(3)
    spare = Dice(typed=(1, 2))
    spare.roll(1)
    with pytest.raises(Refusal, match="left over"):
        spare.finish()


@pytest.mark.parametrize("typed", ["7", "0", "55", "5 x", " "])
def test_a_typed_die_is_one_to_six(typed):
    with pytest.raises(Refusal, match="1 to 6"):
        read_typed(typed)


def test_an_action_rolls_at_most_ten_thousand_dice():
    dice = Dice(LoadedDice())
    assert len(dice.roll(10_000)) == 10_000
    with pytest.raises(Refusal, match="10,000"):
        dice.roll(1)


def test_cards_as_people_write_them():
    assert read_deck("1S, 7h 10♦\ufe0f Queen of Clubs and jack spades;2♡") == ("A♠", "7♥", "10♦", "Q♣", "J♠", "2♥")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7h", "Ace"),
        ("AS king of hearts", "kings"),
        ("AS joker", "jokers"),
        ("AS 1♠", "repeated"),
        ("AS 11h", "not a card"),
    ],
)
def test_a_bad_deck_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_deck(typed)


@given(
    st.one_of(
        st.text("0123456789dDkhlx*%+-<>=# ", max_size=14),
        st.text("AKQJ1027hsdc♥ ,of", max_size=14),
        st.text(max_size=20),
    )
)
def test_the_parsers_give_a_result_or_a_refusal(text):
    for parse in (roll, read_deck, read_typed, find, names.clean):
        try:
            result = parse(text)
        except Refusal as refused:
            result = str(refused)
        assert result


def test_a_die_may_have_very_many_sides_and_the_limit_is_named():
    assert roll("d5000000000>=1").total == 1
    with pytest.raises(Refusal, match="1,000,000,000,000"):
        roll("d99999999999999")
