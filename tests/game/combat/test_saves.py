"""Saving throws by class and level, damage as dice, and the conditions that bind."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.saves import Save
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.rules.combat.saves import HAZARDS, save_needed
from bot.rules.core import Refusal
from bot.rules.core.fighter import HELPLESS
from bot.rules.creatures import Bestiary
from tests.support.game import Fight

TABLE = {
    "fighter": {3: "12 13 14 15 16", 6: "10 11 12 13 14", 9: "8 9 10 10 12", 12: "6 7 8 8 10", 20: "4 5 5 5 8"},
    "magic-user": {5: "13 14 13 16 15", 10: "11 12 11 14 12", 15: "8 9 8 11 8", 20: "5 6 5 8 3"},
    "cleric": {4: "11 12 14 16 15", 8: "9 10 12 14 12", 12: "6 7 9 11 9", 20: "3 5 7 8 7"},
}
"""By the last level of each band."""


def needed(line):
    return " ".join(str(save_needed(Bestiary().read(line, "odnd"), hazard)) for hazard in HAZARDS)


def fight_with(rules, foes, ours="fighter 4, sword, HP 60", **options):
    return Fight(rules, Vet=ours, vs={"Foes": foes}, options={"turns": "quick", **options})


@pytest.mark.parametrize("profession", TABLE)
def test_every_cell_of_the_table(profession):
    for level in range(1, 21):
        assert needed(f"{profession} {level}") == next(row for last, row in TABLE[profession].items() if level <= last)


@pytest.mark.parametrize(
    ("line", "saves_as"),
    [
        ("1/2 HD", "fighter 1"),
        ("3+3 HD", "fighter 3"),
        ("4 HD", "fighter 4"),
        ("thief 5", "cleric 5"),
        ("dwarf, fighter 3", "fighter 7"),
        ("halfling", "fighter 5"),
        ("elf, fighter 3", "fighter 3"),
    ],
)
def test_those_without_a_row_of_their_own(line, saves_as):
    assert needed(line) == needed(saves_as)


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd", "wargame"])
def test_a_d20_in_any_ruleset(rules):
    fight = fight_with(rules, "1 HD")
    assert "Vet saves" in fight.do(Save("Vet", against="poison"), "10")
    assert "fails" in fight.do(Save("Vet", against="breath"), "12")
    assert "Vet saves" in fight.do(Save("Vet", against="breath", bonus=1), "12")
    assert "fails" in fight.do(Save("Vet", needs=7), "6")


def test_each_member_saves_alone_and_keeps_their_own_wounds():
    fight = fight_with("odnd", "6x, 2 HD, HP 9")
    told = fight.do(Save("Foes", damage="10", against="spells", half=True), "16 20 15 1 1 1")
    assert "2 save and 4 fail, needing 16" in told
    assert [member.damage for member in fight["Foes"].health.members] == [5, 5]


def test_one_typed_die_stands_for_all_who_are_caught():
    fight = fight_with("d6", "30x, 1 HD")
    assert "12 of 30 caught: 12 fail" in fight.do(Save("Foes", damage="3"), "2")
    fight.do(Save("Foes", damage="3", figures=5), "2")
    assert fight["Foes"].health.standing == 13


def test_in_hit_dice_each_die_is_a_hit_and_a_save_halves_them():
    fight = fight_with("d6", "2x, 9 HD")
    fight.do(Save("Foes", damage="5d6", against="spells", half=True), "1 20")
    assert [member.damage // 4 for member in fight["Foes"].health.members] == [5, 2]


@pytest.mark.parametrize(
    ("action", "rolled", "cause"),
    [
        (Save("Vet"), "7", "not a face of a d6"),
        (Save("Vet", against="stone"), "21", "d20"),
        (Save("Vet", needs=21), None, "needs"),
        (Save("Vet", needs=12, against="stone"), None, "Leave out needs"),
        (Save("Vet", half=True), None, "give damage"),
        (Save("Foes"), "1 2", "takes 3 dice"),
        (Hit("Vet"), None, "either amount"),
        (Heal("Vet", 1, "1d6"), None, "either amount"),
    ],
)
def test_refusals(action, rolled, cause):
    with pytest.raises(Refusal, match=cause):
        fight_with("d6", "3x, 1 HD").do(action, rolled)


def test_dice_hurt_and_heal_in_the_targets_own_measure():
    in_hits, in_points = fight_with("d6", "9 HD"), fight_with("odnd", "9 HD, HP 40")
    for fight in (in_hits, in_points):
        fight.do(Hit("Foes", dice="4d1+6"))
        fight.do(Heal("Foes", dice="1d1+1"))
    assert (in_hits["Foes"].health.member_left, in_points["Foes"].health.member_left) == (6, 32)


@pytest.mark.parametrize("condition", HELPLESS)
def test_the_helpless_do_nothing(condition):
    fight = fight_with("odnd", "1 HD")
    fight.do(SetCondition("Vet", condition))
    for deed in (Attack("Foes", "Vet"), Grapple("Foes", "Vet"), Move("Vet"), Cast("light", "Vet")):
        with pytest.raises(Refusal, match=condition):
            fight.do(deed)


@pytest.mark.parametrize(
    ("rules", "foes", "before", "after"),
    [
        ("d6", "9 HD, sword, chain, shield", "shield", None),
        ("2d6", "9 HD, sword, plate, shield", "shield", "prone"),
        ("2d6", "9 HD, sword, AC 2, shield", "shield", "prone"),
    ],
)
def test_the_helpless_have_no_shield_and_count_as_prone(rules, foes, before, after):
    fight = fight_with(rules, foes)
    assert before in fight.do(Attack("Foes", "Vet", parry=False))
    fight.do(SetCondition("Foes", "held"))
    told = fight.do(Attack("Foes", "Vet"))
    assert before not in told
    assert after is None or after in told


def test_a_wound_wakes_only_the_sleeper_whom_it_does_not_fell():
    fight = fight_with("d6", "5x, 2 HD")
    assert "3 asleep" in fight.do(SetCondition("Foes", "sleeping", members=3))
    assert "1 woken" in fight.do(Hit("Foes", 3))
    assert (fight["Foes"].health.standing, fight["Foes"].able) == (4, 3)
    assert "1 woken" in fight.do(Save("Foes", damage="1", figures=1), "1")
    assert not fight["Foes"].conditions


def test_the_turned_only_flee_and_are_struck_last():
    fight = fight_with("d6", "5x, 1 HD")
    fight.do(SetCondition("Foes", "turned", members=3))
    fight.do(Hit("Foes", 2))
    fight.do(Move("Foes"))
    for deed in (Attack("Vet", "Foes"), Move("Foes", charge=True)):
        with pytest.raises(Refusal, match="can only flee"):
            fight.do(deed)


def test_a_group_that_is_bound_in_two_ways_cannot_move():
    fight = fight_with("d6", "4x, 1 HD")
    for condition in ("asleep", "webbed"):
        fight.do(SetCondition("Foes", condition, members=2))
    with pytest.raises(Refusal, match="asleep or webbed"):
        fight.do(Move("Foes"))


def test_any_other_word_is_said_to_be_a_label():
    fight = fight_with("d6", "1 HD")
    assert "label" in fight.do(SetCondition("Vet", "glowing"))
    assert "label" not in fight.do(SetCondition("Vet", "paralysed"))
