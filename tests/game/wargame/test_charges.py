"""Declared charges, the checks that they force, and melees that go on."""

import pytest

from bot.display.encounter.board import board
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.encounter.combatants import Edit
from bot.game.encounter.questions import open_questions
from bot.game.turns.phases import Next
from bot.game.wargame.charges import ChargeDeclared
from bot.game.wargame.engaging import Charge, ChargeHome, FaceCharge
from bot.game.wargame.melee import FightOn, Melee
from bot.game.wargame.melee_round import MeleeBlows, MeleeUndecided
from bot.rules.core import Refusal
from tests.support.game import ANN, BOB, Fight

FOOT = "10x heavy foot"


def blows(fight):
    return [(e.attacker.name, e.angle) for e in fight.events if isinstance(e, MeleeBlows)]


@pytest.fixture
def charged():
    fight = Fight("wargame", Pikes=FOOT, Axes=FOOT, Bows=FOOT, vs={"Militia": "40x heavy foot", "Levy": FOOT})
    fight.do(Next())
    fight.do(Charge("Pikes", "Militia", "rear"))
    fight.token = fight.event(ChargeDeclared).token
    fight.do(Charge("Axes", "Militia", "flank"))
    return fight


@pytest.mark.parametrize("how", ["melee", "attack", "button"])
def test_two_charges_on_one_unit_are_one_melee_at_their_own_angles(charged, how):
    home = ChargeHome(charged["Militia"].id, charged.token)
    charged.do({"melee": Melee("Pikes", "Militia"), "attack": Attack("Militia", "Pikes"), "button": home}[how])
    assert blows(charged) == [("Pikes", "rear"), ("Axes", "flank"), ("Militia", "front")]
    assert not [each for each in open_questions(charged.encounter) if isinstance(each.event, ChargeDeclared)]


def test_a_melee_by_someone_else_leaves_the_charges_to_fight(charged):
    charged.do(Melee("Bows", "Militia", 1, 1), "1 1")
    assert blows(charged) == [("Bows", "front"), ("Militia", "front")]
    charged.do(Melee("Axes", "Militia"))
    assert blows(charged)[:2] == [("Axes", "flank"), ("Pikes", "rear")]


def test_a_new_target_takes_the_place_of_the_old(charged):
    charged.do(Charge("Axes", "Levy"))
    charged.do(Melee("Pikes", "Militia"))
    assert blows(charged) == [("Pikes", "rear")]


def test_the_board_and_the_melee_phase_list_the_charges(charged):
    assert "**Axes** charge **Militia** from the flank" in board(charged.encounter).panels[1].text
    while charged.encounter.header.phase != "melee":
        told = charged.do(Next())
    assert "Pikes charge Militia in the rear\nAxes charge Militia in the flank" in told


def test_a_lone_figure_keeps_its_angle_for_the_first_blow_only():
    fight = Fight("wargame", Hugh="sword, chain", vs={"Guy": "sword, plate"}, options={"turns": "quick"})
    fight.do(Charge("Hugh", "Guy", "flank"))
    assert "from the flank" in fight.do(Attack("Guy", "Hugh"), "1 1")
    assert "from the flank" not in fight.do(Attack("Guy", "Hugh"), "1 1")


@pytest.mark.parametrize(
    ("charger", "due"),
    [("10x Swiss, pike", True), ("10x Landsknechte", True), ("9x Swiss, pike", False), ("10x Swiss, halberd", False)],
)
def test_a_wall_of_pikes_forces_a_check(charger, due):
    fight = Fight("wargame", Pikes=charger, vs={"Militia": FOOT})
    assert ("stand up to the pikes" in fight.do(Charge("Pikes", "Militia"))) == due


@pytest.mark.parametrize(("rolled", "stands"), [("3 4", True), ("3 3", False)])
def test_the_check_against_pikes_is_on_the_score_for_excess_casualties(rolled, stands):
    fight = Fight("wargame", Pikes="10x Swiss, pike", vs={"Militia": FOOT})
    fight.do(Charge("Pikes", "Militia", "flank"))
    told = fight.do(FaceCharge(fight["Militia"].id, fight.event(ChargeDeclared).token), rolled)
    assert (fight["Militia"].has("retreating"), "1½ moves" in told) == (not stands, not stands)
    with pytest.raises(Refusal, match="not horse"):
        fight.do(CheckMorale("Pikes", "charge", "Militia"))


def test_a_shot_into_a_melee_that_continues_is_noted():
    fight = Fight("wargame", Red=FOOT, Bows="10x light foot, longbow", vs={"Blue": FOOT}, options={"turns": "quick"})
    shot = Attack("Blue", "Bows", missile=True, figures=1)
    assert "forbids" not in fight.do(shot, "1")
    fight.do(Melee("Red", "Blue", 1, 1), "1 1")
    assert "shot into a melee, which the book forbids" in fight.do(shot, "1")


@pytest.mark.parametrize("kind", ["wight", "ghoul"])
def test_a_wight_may_hold_a_melee_to_one_round_a_turn(kind):
    options = {"melee_rounds": "until_decided", "turns": "quick", "post_melee": "survivors_by_die"}
    fight = Fight("wargame", Men=FOOT, vs={"Dead": f"10x {kind}"}, options=options)
    for name, player in (("Men", ANN), ("Dead", BOB)):
        fight.do(Edit(name, player=player.user))
    fight.dice.load(*[1] * 60)
    assert "may hold this melee to one round a turn" in fight.do(Melee("Men", "Dead"))
    again = FightOn(fight.event(MeleeUndecided).token)
    with pytest.raises(Refusal, match="Only their side"):
        fight.do(again, by=ANN)
    assert "round 2" in fight.do(again, by=BOB)
    assert "needs their consent" in fight.do(Melee("Men", "Dead"), by=ANN)
    fight.do(Next())
    assert all(question.event.holder is None for question in open_questions(fight.encounter))
