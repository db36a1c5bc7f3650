import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.core import vocabulary
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import Bestiary


def read(line, base=None):
    return Bestiary().read(line, "d6", base and read(base))


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("sword", "1 HD, sword"),
        ("CHAINMAIL;Battle-Axe 3hd", "3 HD, battle axe, chain"),
        ("HD 4+1", "4+1 HD"),
        ("4 + 1 HD", "4+1 HD"),
        ("4 HD +1, mace", "4+1 HD, mace"),
        ("1-1 HD", "1-1 HD"),
        ("13x½ HD", "13x, ½ HD"),
        ("0,5 HD", "½ HD"),
        ("1/4 HD", "¼ HD"),
        ("heavy chain two-handed sword", "1 HD, two-handed sword, heavy chain"),
        ("two-handed, sword", "1 HD, sword, two-handed"),
        ("sword +1 2 HD plate+2 large shield +1", "2 HD, sword +1, plate +2, large shield +1"),
        ("3 HD +1 sword", "3 HD, sword +1"),
        ("AC 5 HD 3 HP 9", "3 HD, AC 5, HP 9"),
        ("level 4 fighter with a sword and shield", "fighter 4, sword, shield"),
        ("armoured foot morale 7 veteran", "1 HD, armored foot, morale 7, veteran"),
        ("3-HD: sword/chain+shield", "3 HD, sword, chain, shield"),
        ("3 HD. Sword +1. Plate.", "3 HD, sword +1, plate"),
        ("2 HDs - mace - leather", "2 HD, mace, leather"),
        ("hireling, sword", "½ HD, sword, hireling"),
        ("hireling, 2 HD", "2 HD, hireling"),
        ("fighter 3 HD", "fighter 1, 3 HD"),
        ("fighter 4 HD 5", "fighter 4, 5 HD"),
        ("studded leather, horse", "1 HD, leather, mounted"),
        ("8 squires", "8x, 1 HD, squire"),
    ],
)
def test_terms_in_any_order_and_spelling(typed, line):
    assert read(typed).line() == line


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("3 HD, sowrd", "“sowrd”.*Did you mean sword"),
        ("sword qqq chain", "“qqq”"),
        ("101 HD", "from 1 to 100"),
        ("0 HD", "from 1 to 100"),
        ("1/3 HD", "1/2 or 1/4"),
        ("2001x", "2,000"),
        ("3 HD, 4 HD", "hit dice: 3 HD and 4 HD"),
        ("fighter 1, cleric 1", "two classes: fighter 1 and cleric 1"),
        ("chain, plate", "chain and plate"),
        ("AC", "number"),
        ("sword, " * 50, "300"),
        (" , ", "empty"),
    ],
)
def test_a_refusal_names_the_term(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read(typed)


@pytest.mark.parametrize(
    ("change", "line"),
    [
        ("mace", "3 HD, short bow, mace, chain, shield, light horse"),
        ("AC 2, no shield", "3 HD, sword, short bow, light horse, AC 2"),
        ("dismounted, unarmed, unarmored", "3 HD, shield, light foot"),
        ("cleric 4", "cleric 4, sword, short bow, chain, shield, light horse"),
    ],
)
def test_an_amendment_changes_only_what_it_names(change, line):
    assert read(change, "3 HD, sword, short bow, chain, shield, light horse").line() == line


def test_other_terms_amend_a_bestiary_entry_wherever_it_stands():
    stats = read("plate, 12 ogres, 5 HD")
    assert (stats.kind, stats.count, stats.armor.name, stats.ac, str(stats.hit_dice)) == (
        "Ogre",
        12,
        "plate",
        None,
        "5 HD",
    )


@pytest.mark.parametrize(
    ("line", "hd"),
    [("fighter 1", "1+1"), ("fighter 5", "5+1"), ("magic-user 4", "2+1"), ("cleric 2", "2"), ("cleric 40", "8+2")],
)
def test_a_class_gives_hit_dice(line, hd):
    assert str(read(line).hit_dice) == f"{hd} HD"


PIECES = st.one_of(
    st.sampled_from([*vocabulary.by_phrase(), "HD", "x", "+", "-", "/", ",", "no", "½", "ogre"]),
    st.integers(0, 120).map(str),
    st.text(max_size=3),
)


@given(st.lists(PIECES, max_size=6), st.sampled_from([" ", "", ", "]))
def test_any_text_gives_stats_that_read_back_or_a_refusal(pieces, separator):
    try:
        stats = read(separator.join(pieces))
    except Refusal:
        return
    assert read(stats.line()).line() == stats.line()


@pytest.mark.parametrize("typed", ["wolf", "rapier", "lion"])
def test_a_word_from_another_game_is_not_taken_for_a_slip(typed):
    with pytest.raises(Refusal, match=f"“{typed}” in a stat line. One reads like"):
        read(typed)


def test_a_bare_number_is_asked_about():
    with pytest.raises(Refusal, match="5 HD, a class such as fighter 5, or 5x"):
        read("wizard 5")


@pytest.mark.parametrize(("base", "typed"), [("bireme", "3x"), ("3x orc", "stone wall")])
def test_no_amendment_makes_a_group_of_walls_or_ships(base, typed):
    with pytest.raises(Refusal, match="form no group"):
        read(typed, base)
