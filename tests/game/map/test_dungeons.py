"""Fights on a map where a square is 10 feet."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.magic import Cast
from bot.game.map.measuring import TooFar
from bot.game.map.moving import Marched
from bot.game.map.table import field_of, piece_of
from bot.game.movement import Move
from bot.game.turns.phases import Next
from bot.rules.core import Refusal
from tests.support.auto_play import on_auto, played_out
from tests.support.battlefields import laid_out

FIGHTER, TROLL = "fighter 4, sword, longbow, leather", "9 HD, HP 60"


def square_of(fight, name):
    return field_of(fight.encounter).name_at(piece_of(fight[name]).at)


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
def test_melee_reaches_the_next_square_and_no_farther(rules):
    fight = laid_out(rules, {"Bryn": (FIGHTER, "B2 E")}, {"Near": (TROLL, "C3 W"), "Far": (TROLL, "D2 W")})
    with pytest.raises(TooFar):
        fight.do(Attack("Far", "Bryn"))
    assert "Near" in fight.do(Attack("Near", "Bryn"))


def test_a_spear_reaches_past_a_friend():
    spear = ("fighter 2, spear", "B2 E")
    with pytest.raises(TooFar):
        laid_out("d6", {"Pike": spear}, {"Troll": (TROLL, "D2 W")}).do(Attack("Troll", "Pike"))
    fight = laid_out("d6", {"Pike": spear, "Bryn": (FIGHTER, "C2 E")}, {"Troll": (TROLL, "D2 W")})
    assert "Troll" in fight.do(Attack("Troll", "Pike"))


def test_a_move_goes_round_a_wall():
    fight = laid_out("odnd", {"Bryn": (FIGHTER, "B2 E")}, {"Troll": (TROLL, "P12 W")}, {"wall": "C1:C4"})
    fight.do(Move("Bryn", to="D2"))
    assert square_of(fight, "Bryn") == "D2"
    assert fight.event(Marched).inches > 6


def test_a_group_narrows_to_pass_between_walls():
    walls = {"wall": "D1:H5, D7:H12"}
    fight = laid_out("d6", {"Orcs": ("16x, 1 HD", "B6 E")}, {"Bryn": (FIGHTER, "P12 W")}, walls)
    fight.do(Move("Orcs", to="F6"))
    assert (square_of(fight, "Orcs"), piece_of(fight["Orcs"]).files) == ("F6", 2)


def test_a_fire_ball_catches_friends_and_spares_those_behind_a_wall():
    party = {"Mage": ("magic-user 9", "B5 E"), "Bryn": (FIGHTER, "G5 E")}
    foes = {"Troll": (TROLL, "H5 W"), "Beyond": (TROLL, "M5 W")}
    fight = laid_out("odnd", party, foes)
    fight.do(Cast("Fire ball", "Mage", "Troll"))
    fight.do(Next())
    assert [name for name in (*party, *foes) if fight[name].health.share_left < 1] == ["Bryn", "Troll"]
    with pytest.raises(Refusal, match="line of sight"):
        laid_out("odnd", party, foes, {"wall": "E1:E9"}).do(Cast("Fire ball", "Mage", "Troll"))


@pytest.mark.parametrize("rules", ["d6", "2d6", "odnd"])
def test_the_bot_finds_its_way_to_a_fight(rules):
    fighters = {"Bryn": ("fighter 4, sword", "B2 E")}
    fight = laid_out(rules, fighters, {"Orcs": ("3x, 1 HD, axe", "N2 W")}, {"wall": "H1:H9"})
    assert played_out(on_auto(fight), most=40).winner
