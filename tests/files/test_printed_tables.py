"""Tables in other games' conventions, as rosters and as bestiaries."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.files.bestiary.importing import read_file
from bot.files.roster.reading import read_table
from bot.game.core import Server
from bot.rules.core import Refusal
from bot.rules.creatures import Bestiary

MARKDOWN = """\
Monsters of the fen

| Creature | Armour Class | Hit Dice | Movement | ML | Treasure |
|:--|--:|---|---|---|---|
| **Fen Lurker** | 4 | 3+1** | 90' (30') | 10 | a pearl |
| Mire Kite | 8 | 1d4 hp | 60'/180' fly | 6 | |
"""


def table(text):
    return read_table(text.encode(), Bestiary(), "d6")


def lines(text):
    return {row.name: Bestiary().read(row.stats, "d6").line() for row in table(text).rows}


def test_a_markdown_table_is_converted_and_says_so():
    assert lines(MARKDOWN) == {
        "Fen Lurker": "3+1 HD, AC 4, move 9, morale 4",
        "Mire Kite": "½ HD, AC 8, move 6, fly 18, morale 8",
    }
    assert any("ML 10" in remark and "morale 4" in remark for remark in table(MARKDOWN).remarks)


@pytest.mark.parametrize(
    ("text", "expected", "remark"),
    [
        ("name,hd,morale\nA,2,9", {"A": "2 HD, morale 9"}, "head the column ML"),
        ("type,ac,morale\nA,5,9\nB,6 [13],8", {"A": "1 HD, AC 5, morale 5", "B": "1 HD, AC 6, morale 6"}, "ML 9"),
        ("name,hd,thac0,morale\nA,2,18,9", {"A": "2 HD, morale 5"}, "ML 9"),
        ("name,hd,thac0,sz,ml\nA,2,19,M,11", {"A": "2 HD"}, "not a score on 2d6"),
        ("name,hd,Move in Inches\nA,2,6/18", {"A": "2 HD, move 6, fly 18"}, "fly 18"),
        ("name,AC,HD,#At,Mv\nA,14 (11),2,1,30'", {"A": "2 HD, AC 6, move 9"}, "Basic Fantasy"),
        ("name,hd,aac\nA,2,15", {"A": "2 HD, AC 4"}, "ascending"),
        ("name,AC,HD,#At,Mv\nA,15,2,1,30'", {"A": "2 HD, AC 5, move 9"}, "Basic Fantasy"),
        ("name,hd,armor\nA,2,3", {"A": "2 HD, AC 3"}, "descending"),
        ("name,stats\nA,AC 2 [17]; HD 5; ML 11", {"A": "5 HD, AC 2, morale 3"}, "ML 11"),
        ("troop type,qty\nCavalry\nLight Horse,8\nTotal,8", {"Light Horse": "8x, 1 HD, light horse"}, "Cavalry"),
    ],
)
def test_each_convention(text, expected, remark):
    assert lines(text) == expected
    assert remark in " ".join(table(text).remarks)


def test_dice_for_a_number_and_a_strange_class_are_notes():
    (row,) = table("monster,number,class,hd\nA,3d4,Ranger,2").rows
    assert (row.stats, row.notes) == ("2 HD", "number: 3d4; class: Ranger")


def test_hit_points_that_are_left_become_a_wound():
    (row,) = table("name,class,level,hp\nA,M-U,3,4/9").rows
    assert (Bestiary().read(row.stats, "d6").line(), row.wounds) == ("magic-user 3, HP 9", "HP 4/9")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,hd\nA,2–7", "range of hit dice"),
        ("name,hd,ac\nA,2,15", "ascending"),
        ("name,hd,move\nA,2,90", "feet"),
        ("name,class,level\nA,Paladin,3", "HD will do"),
        ("name,hd,hp\nA,3,12/5", "that are left"),
    ],
)
def test_an_ambiguity_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        table(text)


def test_an_exported_line_keeps_a_meaning_that_would_now_be_questioned():
    (row,) = table('name,stats,wounds\nA,"2 HD, move 60",unhurt').rows
    assert Bestiary().read(row.stats, "d6").numbers["move"] == 60


def test_a_table_amends_an_entry_and_keeps_its_deck():
    usual = Bestiary().find("red dragon")
    (entry,) = read_file("list.csv", b"monster,number,ac\nred dragon,3,0", Server())[0].entries
    stats = Bestiary().stats_of(entry, "d6")
    assert (entry.deck, stats.count, stats.numbers["AC"]) == (usual.deck, 1, 0)
    assert stats.hit_dice == Bestiary().stats_of(usual, "d6").hit_dice


@given(
    st.integers(1, 20), st.integers(-2, 9), st.integers(1, 12), st.integers(2, 12), st.randoms(use_true_random=False)
)
def test_columns_read_alike_in_any_order_and_separator(hd, ac, move, ml, chance):
    feet = f"{move * 30}' ({move * 10}')"
    columns = [("Name", "A"), ("HD", f"{hd}*"), ("AC", f"{ac} [{19 - ac}]"), ("MV", feet), ("Morale", str(ml))]
    chance.shuffle(columns)
    text = "\n".join(map(chance.choice(",;\t|").join, zip(*columns, strict=True)))
    assert set(lines(text)["A"].split(", ")) == {f"{hd} HD", f"AC {ac}", f"move {move * 3}", f"morale {14 - ml}"}


def test_a_mangled_table_is_read_or_refused():
    chance, outcomes = random.Random(1), set()
    for _ in range(400):
        text = list(MARKDOWN)
        for _ in range(chance.randint(1, 5)):
            text[chance.randrange(len(text))] = chance.choice([*"|/-+*'\"([d0½ \n", "999999999999", "٣"])
        try:
            outcomes.add(bool(read_file("list.md", "".join(text).encode(), Server())[0].entries))
        except Refusal:
            outcomes.add(False)
    assert outcomes == {True, False}
