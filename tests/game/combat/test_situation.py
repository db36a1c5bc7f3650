"""Every kind of attack asks the same question about reach."""

import pytest

from bot.game.combat.attack import Attack
from bot.game.combat.grapple import Grapple
from bot.game.combat.overrides import SetCondition
from bot.game.core.scene import Context
from bot.game.movement import Move
from bot.game.odds.any_attack import AnyAttack
from bot.game.siege.sailing import Cross
from bot.game.wargame import contact
from bot.game.wargame.engaging import Charge
from bot.game.wargame.melee import FightOn, Melee
from bot.game.wargame.melee_round import MeleeJoined
from bot.rules.core.dice import Dice
from bot.rules.core.refusal import Refusal
from bot.rules.ruleset import rulesets
from tests.support.game import REF, Fight

BY_HAND = [Attack("Foes", "Ours"), Grapple("Foes", "Ours"), Grapple("Foes", "Reserve, Ours")]
IN_BATTLE = [Melee("Ours", "Foes"), Melee("Reserve", "Foes", flank="Ours"), Charge("Ours", "Foes")]
DEEDS = [*((rules, deed) for rules in rulesets() for deed in BY_HAND), *(("wargame", deed) for deed in IN_BATTLE)]


def field(rules):
    """The Reserve can always reach the Foes, so that a refusal is for the other unit."""
    troops = "10x heavy foot, sword, short bow"
    fight = Fight(rules, Ours=troops, Reserve=troops, Gull="bireme", vs={"Foes": troops, "Wolf": "bireme"})
    fight.do(SetCondition("Reserve", "flying"))
    return fight


def take_flight(fight):
    fight.do(SetCondition("Foes", "flying"))
    return "Foes are flying, out of reach"


def put_to_sea(fight):
    fight.do(Cross("embark", "Gull", "Ours"))
    fight.do(Cross("embark", "Wolf", "Foes"))
    return "Ours and Foes are not on the same deck"


@pytest.mark.parametrize("part", [take_flight, put_to_sea])
@pytest.mark.parametrize(("rules", "deed"), DEEDS)
def test_no_attack_by_hand_reaches_a_flier_or_another_ship(rules, deed, part):
    fight = field(rules)
    with pytest.raises(Refusal, match=part(fight)):
        fight.do(deed)
    assert "shoot" in fight.do(Attack("Foes", "Ours", missile=True))


@pytest.mark.parametrize("part", [take_flight, put_to_sea])
@pytest.mark.parametrize("way", [None, "grapple"])
@pytest.mark.parametrize("rules", rulesets())
def test_the_odds_refuse_what_the_attack_would(rules, way, part):
    fight = field(rules)
    with pytest.raises(Refusal, match=part(fight)):
        AnyAttack(Attack("Foes", "Ours"), way).answer(fight.encounter, Context(REF, Dice(), fight.server))


@pytest.mark.parametrize(("rules", "deed"), DEEDS)
@pytest.mark.parametrize("way_there", [SetCondition("Ours", "flying"), Cross("board", "Wolf", "Ours")])
def test_those_who_fly_too_or_who_board_can_reach(rules, deed, way_there):
    fight = field(rules)
    (put_to_sea if isinstance(way_there, Cross) else take_flight)(fight)
    fight.do(way_there)
    assert "Foes" in fight.do(deed)


def test_a_unit_strikes_back_at_fliers_who_fall_on_it():
    fight = field("wargame")
    fight.do(Melee("Reserve", "Foes"))
    assert fight.event(MeleeJoined).target.name == "Foes"
    assert [event.attacker.name for event in fight.events if hasattr(event, "roll")] == ["Reserve", "Foes"]


def test_a_melee_cannot_go_on_once_its_target_has_taken_flight():
    fight = field("wargame")
    fight.do(Melee("Ours", "Foes", figures=1, target_figures=1), "1 1")
    (lock,) = fight.encounter.header.part(contact.LockedMelees).locks
    with pytest.raises(Refusal, match=take_flight(fight)):
        fight.do(FightOn(lock.token))


@pytest.mark.parametrize("rules", rulesets())
def test_the_pinned_can_struggle_against_a_holder_who_flies(rules):
    fight = field(rules)
    take_flight(fight)
    fight.do(SetCondition("Ours", "pinned"))
    assert "Ours" in fight.do(Grapple("Foes", "Ours"))


def test_nobody_grapples_a_creature_from_afar():
    fight = Fight("2d6", Aldric="fighter 4, sword", vs={"Wyrm": "red dragon"})
    fight.do(Move("Aldric", "far"))
    with pytest.raises(Refusal, match="far from Wyrm, out of reach"):
        fight.do(Grapple("Wyrm", "Aldric"))
