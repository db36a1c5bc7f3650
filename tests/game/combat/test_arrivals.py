"""Newcomers' names, which must not betray the hidden, and who counts as a player's character."""

import re

import pytest

from bot.display.core.wording import Reader
from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add, Edit, Join
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, Fight


def present(fight, *, hidden):
    return [c.name for c in fight.encounter.combatants.values() if c.hidden == hidden]


@pytest.mark.parametrize(
    "secret",
    [
        Add("orc", hidden=True),
        Add("orc", count="3", separate=True, hidden=True),
        Add("Orc 7", "1 HD", hidden=True),
        Add("Spy", "1 HD", side="AMBUSH", hidden=True),
    ],
)
def test_the_table_hears_the_same_with_or_without_a_hidden_namesake(secret):
    def heard(fight):
        return [
            fight.do(Add("orc")),
            fight.do(Add("orc")),
            fight.do(Add("orc", count="2", separate=True)),
            fight.do(Join("orc 7", "1 HD", "Ambush"), by=ANN),
        ]

    fight = Fight()
    fight.do(secret)
    assert heard(fight) == heard(Fight())
    everyone = fight.encounter.combatants.values()
    assert len({c.name.lower() for c in everyone}) == len(everyone)
    assert {c.side for c in everyone} == {"Foes", "Ambush"}


def test_the_referee_is_told_the_new_numbers_of_the_hidden():
    fight = Fight()
    fight.do(Add("orc", count="3", separate=True, hidden=True))
    fight.do(Add("orc", count="2", separate=True))
    assert "Orc 1 is now Orc 4 and Orc 2 is now Orc 5" in fight.told(Reader(referee=True))
    fight.do(Add("orc", count="2", separate=True, hidden=True))
    assert present(fight, hidden=False) == ["Orc 1", "Orc 2"]
    assert present(fight, hidden=True) == ["Orc 4", "Orc 5", "Orc 3", "Orc 6", "Orc 7"]


def test_a_hidden_name_of_full_length_can_still_give_way():
    fight = Fight()
    fight.do(Add("x" * 50, "1 HD", hidden=True))
    fight.do(Join("x" * 50, "1 HD"), by=ANN)
    assert present(fight, hidden=True) == ["x" * 42 + " 2"]


@pytest.mark.parametrize("action", [Add("spy", "2 HD"), Edit("Ann", rename="spy")])
def test_the_referee_is_refused_a_name_that_they_have_given_the_hidden(action):
    fight = Fight(Ann="1 HD")
    fight.do(Add("Spy", "1 HD", hidden=True))
    with pytest.raises(Refusal, match="Spy is already here"):
        fight.do(action)


def test_the_character_whom_a_player_brought_acts_before_a_stronger_follower():
    fight = Fight(vs={"Orc": "9 HD"})
    fight.do(Add("Sergeant", "2 HD", player=ANN.user))
    fight.do(Join("Ann", "1 HD"), by=ANN)
    assert "Ann attacks" in fight.do(Attack("Orc"), by=ANN)


@pytest.mark.parametrize(
    ("typed", "stats", "called"),
    [("orc", None, "Orcs"), ("dwarf", None, "Dwarves"), ("Orc", "1 HD", "Orc"), ("Town watch", "1 HD", "Town watch")],
)
def test_only_a_group_of_a_bestiary_entry_is_made_plural(typed, stats, called):
    fight = Fight()
    fight.do(Add(typed, stats, count="6"))
    assert fight[called].health.standing == 6


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("orc", "Orcs"),
        ("wolves", "Wolf"),
        ("captain", "Cult captain"),
        ("dragons", "Red Dragon"),
        ("chief", "Orc chief"),
    ],
)
def test_either_number_finds_a_combatant_and_so_does_any_word_of_the_name(typed, meant):
    fight = Fight(vs=dict.fromkeys(("Orcs", "Orc chief", "Wolf", "Cult captain", "Red Dragon"), "3 HD"))
    assert f"damage to {meant}\n" in fight.do(Hit(typed, 1))


def test_each_of_several_who_come_separately_shows_its_hit_points():
    fight = Fight("odnd")
    told = fight.do(Add("gnoll", count="4", separate=True))
    for gnoll in fight.encounter.combatants.values():
        assert re.search(f"{gnoll.name} .* {fight.health(gnoll.name)}", told)
