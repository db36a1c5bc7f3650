"""Melees between units, and between single figures."""

import pytest

from bot.display.core import combatants
from bot.display.encounter import board
from bot.game.combat.attack import Attack
from bot.game.combat.duel import BeginRound
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.core.sight import Stale
from bot.game.encounter.combatants import Add, Edit
from bot.game.movement import Move
from bot.game.turns.initiative import Initiative
from bot.game.turns.phases import ChooseOrder, Next
from bot.game.wargame.charges import ChargeDeclared, ChargeMayCarryOn
from bot.game.wargame.engaging import Charge, ChargeHome, FaceCharge
from bot.game.wargame.melee import FightOn, LapRound, Melee
from bot.game.wargame.melee_round import MeleeUndecided, PostMelee
from bot.game.wargame.units import TakeRank
from bot.rules.core.refusal import Refusal
from tests.support.game import ANN, BOB, Fight

OUTCOMES = ("melee continues", "back ½ move", "back 1 move", "retreats", "routed", "surrenders")
ONE_EACH = Melee("Red", "Blue", 1, 1)
NEW_TURN = Next(whole_turn=True)


def battle(ours="30x heavy foot", theirs="30x heavy foot", **options):
    return Fight("wargame", Red=ours, vs={"Blue": theirs}, options=options)


def totals(fight):
    return [tally.total for tally in fight.event(PostMelee).reckoning.tallies]


# With no losses, each figure more is worth 5 for its rating and 1 for being a survivor.
@pytest.mark.parametrize(("more", "outcome"), list(zip((3, 4, 7, 10, 14, 17), OUTCOMES, strict=True)))
def test_each_band(more, outcome):
    fight = battle(f"{30 + more}x heavy foot")
    told = fight.do(ONE_EACH, "1 1")
    assert totals(fight) == [150 + 6 * more, 150]
    assert [word for word in OUTCOMES if word in told] == [outcome]
    assert fight["Blue"].in_fight == (outcome != "surrenders")
    assert fight["Blue"].has("retreating", "routing") == (outcome in ("retreats", "routed"))
    assert ("6 guards for 30 prisoners" in told) == (outcome == "surrenders")


def test_every_term_is_shown_and_the_attacker_can_lose():
    fight = battle()
    told = fight.do(Melee("Red", "Blue", 4, 4), "6 1 1 1  6 6 6 1  5")
    assert totals(fight) == [135, 157]
    assert "10 (2 fewer lost × die 5) + 2 (more survivors) + 145 (29 left × rating 5) makes 157" in told
    assert "Red back ½ move" in told
    assert "The losers go 4½ inches" in told


@pytest.mark.parametrize(("ours", "expected"), [(20, [202, 190]), (21, [107, 95])])
def test_small_melees_double(ours, expected):
    fight = battle(f"{ours}x heavy foot", "19x heavy foot")
    fight.do(ONE_EACH, "1 1")
    assert totals(fight) == expected


def test_no_morale_die_when_losses_are_equal():
    with pytest.raises(Refusal, match="left over"):
        battle().do(ONE_EACH, "6 6 4")


@pytest.mark.parametrize(
    ("theirs", "skipped"), [("30x heavy foot", True), ("29x heavy foot", False), ("40x heavy foot, elite", False)]
)
def test_post_melee_unequal(theirs, skipped):
    fight = battle("40x heavy foot", theirs, post_melee="unequal")
    told = fight.do(ONE_EACH, "1 1")
    assert ("melee continues" in told) == skipped == (not totals(fight))


@pytest.mark.parametrize(("theirs", "outcome"), [(7, "melee continues"), (10, "Blue retreats")])
def test_post_melee_survivors_by_die(theirs, outcome):
    fight = battle("10x heavy foot", f"{theirs}x heavy foot", post_melee="survivors_by_die")
    assert outcome in fight.do(ONE_EACH, f"1 1 3 {3 if theirs == 7 else 2}")
    assert totals(fight) == [30, 21 if theirs == 7 else 20]


@pytest.mark.parametrize(
    ("rounds", "offered"), [("one", [False] * 3), ("two", [True, False, False]), ("until_decided", [True] * 3)]
)
def test_melee_rounds(rounds, offered):
    fight, seen = battle(melee_rounds=rounds, fatigue="off"), []
    for _ in range(3):
        noted = "already fought" in fight.do(ONE_EACH, "1 1")
        assert noted == (bool(seen) and not seen[-1])
        seen.append(fight.event(MeleeUndecided).this_turn)
    assert seen == offered
    token = fight.event(MeleeUndecided).token
    fight.do(NEW_TURN)
    assert "already fought" not in fight.do(FightOn(token), "1 1")
    with pytest.raises(Stale):
        fight.do(FightOn(token))


def test_wings_lap_round_once_a_round_for_their_own_player():
    fight = battle(melee_rounds="two")
    fight.do(Edit("Blue", player=ANN.user))
    fight.do(Melee("Red", "Blue", 2, 2), "1 1 1 1")
    token = fight.event(MeleeUndecided).token
    with pytest.raises(Refusal, match="not yours"):
        fight.do(LapRound(token, fight["Red"].id, 3), by=ANN)
    assert "5 figures in contact" in fight.do(LapRound(token, fight["Blue"].id, 3), by=ANN)
    with pytest.raises(Stale):
        fight.do(LapRound(token, fight["Blue"].id, 3), by=ANN)
    with pytest.raises(Refusal, match="None of those"):
        fight.do(FightOn(token), by=BOB)
    assert "Blue (5) attack" in fight.do(FightOn(token), by=ANN)


def test_three_rounds_tire_after_their_morale():
    fight = battle(melee_rounds="until_decided")
    for _ in range(3):
        assert not fight["Red"].has("fatigued")
        fight.do(ONE_EACH, "1 1")
    assert totals(fight) == [150, 150]
    assert "Light foot against light foot" in fight.do(ONE_EACH, "1 1")
    assert totals(fight) == [120, 120]


def test_front_flank_and_rear_at_once():
    fight = battle("10x heavy foot")
    for name in ("Wing", "Back"):
        fight.do(Add(name, "10x heavy foot", side="Party"))
    melee = Melee("Red", "Blue", 1, 3, flank="Wing", flank_figures=1, rear="Back", rear_figures=1)
    told = fight.do(melee, "5 5 5  6 1  1  2")
    assert [fight[name].health.lost for name in ("Red", "Wing", "Back", "Blue")] == [1, 0, 0, 2]
    assert "attack Back" not in told
    assert totals(fight) == [2 + 1 + 145, 140]


def test_horse_is_standing_only_until_it_moves_or_has_fought():
    fight = battle("30x heavy horse", "30x heavy horse")
    assert "Medium horse against heavy horse" in fight.do(Melee("Red", "Blue", 2, 2), "1 1 1")
    assert "standing" not in fight.do(Melee("Red", "Blue", 2, 2), "1 1 1 1")
    fight.do(Move("Blue"))
    assert "standing" not in fight.do(Melee("Red", "Blue", 2, 2), "1 1 1 1")


def test_horse_that_has_charged_is_not_caught_standing_by_another_foe():
    fight = battle("30x heavy foot", "30x heavy horse")
    fight.do(Add("Reserve", "60x heavy foot", side="Party"))
    fight.do(Melee("Blue", "Red", 1, 4, charge=True), "1 1 1 1  1")
    assert "Heavy horse against heavy foot" in fight.do(Melee("Reserve", "Blue", 4, 1), "1  1 1 1")


def test_archers_pull_back_and_casualties_come_after_the_morale():
    fight = battle("12x heavy foot, bow, front archers 4", "12x heavy foot")
    told = fight.do(Melee("Red", "Blue"), "6 6 6 6 1 1 1 1 " + "6 6 6 6 " + "1 " * 8)
    assert "Red (8) attack" in told
    assert told.count("archers pull back") == 1
    assert told.index("Post-melee") < told.index("morale check due")


def test_a_unit_that_surrenders_owes_no_check():
    fight = battle("40x heavy foot", "8x light foot")
    assert "morale check due" not in fight.do(Melee("Red", "Blue", 2, 2), "6 6 1 3")


def test_a_charge_is_faced_fought_and_carried_on():
    fight = battle("6x heavy horse", "5x light foot")
    fight.do(Add("Reserve", "30x heavy foot", side="Foes"))
    assert "morale check due" in fight.do(Charge("Red", "Blue"))
    blue, token = fight["Blue"].id, fight.event(ChargeDeclared).token
    assert "holds" in fight.do(FaceCharge(blue, token), "5 5")
    with pytest.raises(Stale):
        fight.do(FaceCharge(blue, token))
    told = fight.do(ChargeHome(blue, token), "6 " * 30 + "1")
    assert "cut down" in told
    assert "had not checked" not in told
    onward = Charge("Red", "Reserve", token=fight.event(ChargeMayCarryOn).token)
    fight.do(onward)
    reserve, token = fight["Reserve"].id, fight.event(ChargeDeclared).token
    with pytest.raises(Stale):
        fight.do(onward)
    told = fight.do(ChargeHome(reserve, token))
    assert "Impetus on level ground +6 dice" in told
    assert "already fought" not in told


def test_an_attack_between_units_is_a_melee_and_a_charging_button_offers_the_check():
    fight = battle("10x medium horse")
    fight.do(Move("Red", charge=True))
    button = Attack((fight["Blue"].id,), fight["Red"].id, seen=0)
    assert "morale check due" in fight.do(button)
    with pytest.raises(Stale):
        fight.do(button)
    assert "Post-melee morale" in fight.do(Attack("Blue", "Red", figures=1))


def test_a_player_with_an_army_says_who_attacks():
    fight = battle()
    fight.do(Edit("Red", player=ANN.user))
    fight.do(Add("Duke", "commander, sword", side="Party", player=ANN.user))
    with pytest.raises(Refusal, match="Red or Duke"):
        fight.do(Attack("Blue"), by=ANN)


@pytest.mark.parametrize(
    ("melee", "cause"),
    [
        (Melee("Red", "Red"), "twice"),
        (Melee("Red", "Blue", flank="Red"), "twice"),
        (Melee("Red", "Blue", 31), "from 1 to 30"),
        (Melee("Red", "Blue", target_figures=0), "from 1 to 30"),
    ],
)
def test_refusals(melee, cause):
    with pytest.raises(Refusal, match=cause):
        battle().do(melee)


def test_melee_belongs_to_the_wargame():
    with pytest.raises(Refusal, match="Use /attack"):
        Fight(Red="5x sword", vs={"Blue": "5x sword"}).do(ONE_EACH)


def test_veiled_numbers_stay_out_of_the_morale():
    fight = battle(theirs="33x heavy foot", enemy_health="words")
    fight.do(Edit("Red", player=ANN.user))
    told = fight.do(ONE_EACH, "1 1")
    assert "melee continues" in told
    assert "33" not in told
    assert "168" not in told


def test_creatures_on_the_field():
    fight = battle("10x heavy foot", "ogre")
    fight.do(Melee("Red", "Blue", 2), "6 6 " + "1 " * 6)
    assert fight.health("Blue") == "HD 4/6"
    fight = battle("10x heavy foot", "hero, chain")
    fight.do(Melee("Red", "Blue", 4), "6 6 6 1 1 1 1 1")
    assert fight.health("Blue") == "HD 1/1"
    assert "cut down" in fight.do(Melee("Red", "Blue", 4), "6 6 6 6 1 1 1 1")
    assert "never checks" in battle(theirs="red dragon").do(Melee("Red", "Blue"))


def test_both_throw_at_once_on_the_fantasy_table():
    fight = battle("hero, sword", "ogre")
    fight.do(Melee("Red", "Blue"), "5 5 4 5")
    assert fight["Red"].fallen
    assert fight["Blue"].fallen


def thirty(ours="knight, mace, plate", theirs="knight, spear, plate"):
    return battle(ours, theirs, thirty="on", fatigue="points")


def test_the_thirty_strike_longer_first_and_then_shorter():
    fight = thirty()
    told = fight.do(Melee("Red", "Blue"), "4 4  5 6")
    assert "Blue strikes first" in told
    assert "[4+4→6]" in told, "typed dice are the attacker's first, whoever has the first blow"
    assert "Red attacks Blue: 0 hits" in told, "a wounded knight's 8 is a 6, and a mace needs 7"
    fight.do(NEW_TURN)
    assert "Red strikes first" in fight.do(Melee("Red", "Blue"), "5 4 1 1")
    assert fight.health("Blue") == fight.health("Red") == "HD 1/2"


def test_a_squire_who_falls_to_the_first_blow_strikes_none():
    assert "Red attacks" not in thirty("squire, mace, plate").do(Melee("Red", "Blue"), "6 6  6 6")


def test_equal_weapons_go_to_the_winner_of_the_roll_who_moved_last():
    fight = thirty(theirs="knight, mace, plate")
    fight.do(Initiative(), "1 6")
    fight.do(ChooseOrder(first=False, token=fight.encounter.header.choice))
    assert "Blue strikes first" in fight.do(BeginRound("Blue", "Red"))


def test_two_who_part_and_meet_again_begin_with_a_first_round():
    fight = thirty()
    assert "Blue strikes first" in fight.do(BeginRound("Blue", "Red"))
    fight.do(Move("Red"))
    assert "Blue strikes first" in fight.do(BeginRound("Blue", "Red"))


def test_a_leader_in_the_thirty_has_one_pip_and_mail_is_called_by_its_name():
    fight = thirty("knight, mace, commander", "squire, mace, reinforced mail")
    told = fight.do(Attack("Blue", "Red"), "3 3")
    assert "0 hits\nMace against reinforced mail, 8+" in told
    assert "1 hit" in fight.do(Attack("Blue", "Red"), "3 4")


def test_one_knights_wound_does_not_shake_his_whole_side():
    fight = thirty()
    fight.do(Add("Sound", "knight, mace, plate", side="Foes"))
    fight.do(Hit("Blue", 1))
    assert "holds" in fight.do(CheckMorale("Foes"), "3 3")
    assert "routed" in fight.do(CheckMorale("Blue"), "3 4")


def test_the_thirty_flank_rear_parry_and_second_rank():
    fight = thirty()
    assert "1 hit" in fight.do(Attack("Blue", "Red", angle="flank"), "3 3")
    for forbidden in (Attack("Blue", "Red", angle="rear"), Melee("Red", "Blue", angle="rear")):
        with pytest.raises(Refusal, match="rear"):
            fight.do(forbidden)
    with pytest.raises(Refusal, match="no parrying"):
        fight.do(Attack("Red", "Blue", parry=True))
    fight.do(TakeRank("Red, Blue"))
    with pytest.raises(Refusal, match="only a spear"):
        fight.do(Attack("Blue", "Red"))
    assert "0 hits" in fight.do(Attack("Red", "Blue"), "1 1")


def test_fatigue_points():
    fight = thirty(theirs="knight, mace, plate")
    fight.do(NEW_TURN)
    assert "6 inches" in fight.do(Move("Red"))
    fight.do(NEW_TURN)
    assert "6 inches" in fight.do(Move("Red", charge=True))
    assert not fight["Red"].has("fatigued")
    assert "Red: fatigued" in fight.do(Attack("Blue", "Red"), "1 1")
    assert "1 hit" in fight.do(Attack("Red", "Blue"), "3 3")
    fight.do(NEW_TURN)
    assert fight["Red"].has("fatigued")
    fight.do(SetCondition("Blue", "fatigued"))
    assert "0 hits" in fight.do(Attack("Blue", "Red"), "4 4"), "8, -2 wounded, -1 tired, +1 against the tired"
    fight.do(NEW_TURN)
    assert "Red: fresh again" in fight.do(NEW_TURN)


def test_striking_first_in_the_round_that_tires_both_is_no_handicap():
    fight = thirty()
    for _ in range(2):
        fight.do(Melee("Red", "Blue"), "1 1  1 1")
        fight.do(NEW_TURN)
    # The spear needs 11 against plate, and answers the mace with a 10.
    assert "1 hit" not in fight.do(Melee("Red", "Blue"), "1 1  5 5")
    assert fight["Red"].has("fatigued")
    assert fight["Blue"].has("fatigued")


@pytest.mark.parametrize(
    "charge",
    [
        Melee("Red", "Blue", charge=True),
        Melee("Blue", "Red", target_charge=True),
        Charge("Red", "Blue"),
        Move("Red", charge=True),
    ],
)
def test_a_unit_on_a_hill_cannot_charge(charge):
    fight = battle()
    fight.do(Move("Red", terrain="hill"))
    with pytest.raises(Refusal, match="hill"):
        fight.do(charge)
    fight.do(Move("Red", terrain="open"))
    assert "Red" in fight.do(charge)


def test_a_charge_that_comes_to_a_hill_loses_its_impetus():
    fight = battle()
    fight.do(Charge("Red", "Blue"))
    fight.do(Move("Red", terrain="downhill"))
    assert "Impetus" not in fight.do(ONE_EACH, "1 1")


@pytest.mark.parametrize("typed", ["routed", "routing"])
def test_the_board_says_routed_once_and_the_referee_can_end_it(typed):
    fight = battle("44x heavy foot")
    fight.do(ONE_EACH, "1 1")
    assert board.line(combatants.public_sight(fight.encounter), fight["Blue"]).endswith("left · routed · must rally")
    fight.do(SetCondition("Blue", typed, off=True))
    assert not fight["Blue"].conditions
