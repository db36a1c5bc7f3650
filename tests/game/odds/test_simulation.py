import re
from fractions import Fraction

import pytest

from benchmarks import bestiary
from bot.display.odds.fights import fight_message
from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit
from bot.game.core.scenarios import built_in_scenarios
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import Start, blank
from bot.game.odds.simulation import Simulation, Tally, setup_for
from bot.rules.core.refusal import Refusal
from bot.rules.creatures.bestiary import built_in
from tests.support.game import ANN, REF, Fight
from tests.support.odds import ask, simulate


def test_a_fight_that_can_be_worked_by_hand():
    """Each fells the other with one hit, and either may go first in a turn."""
    fight = Fight(Knight="1 HD, plate", vs={"Serf": "1 HD"})
    ours, theirs = (ask(fight, *pair)[0].fells for pair in (("Serf", "Knight"), ("Knight", "Serf")))
    wins = (ours + (1 - theirs) * ours) / 2 / (1 - (1 - ours) * (1 - theirs))
    tally = simulate(fight, 500)
    assert Fraction(1, 2) < wins < 1
    assert abs(tally.wins["Party"] / 500 - wins) < tally.margin(tally.wins["Party"])
    assert tally.falls[fight["Knight"].id] == tally.wins["Foes"]


@pytest.mark.parametrize(
    ("rules", "strong", "weak"),
    [
        ("d6", "12x, 2 HD, sword, plate", "6x, short bow"),
        ("2d6", "fighter 8, flail, plate", "1 HD, spear"),
        ("2d6", "red dragon", "8x"),
        ("odnd", "fighter 7, battle axe, plate", "4x goblin"),
        ("wargame", "20x heavy horse", "10x light foot"),
        ("d6", "trebuchet", "palisade"),
        ("2d6", "hill giant", "palisade"),
        ("d6", "trireme", "bireme, 1 HD"),
    ],
)
def test_the_stronger_side_wins_under_any_rules(rules, strong, weak):
    fight = Fight(rules, Strong=strong, vs={"Weak": weak})
    before = fight.encounter
    assert simulate(fight, 20).wins["Party"] >= 16
    assert fight.encounter == before


@pytest.mark.parametrize("scenario", ["ice", "thirty"])
def test_the_sample_battles_come_to_an_end(scenario):
    fight = Fight()
    fight.encounter = blank(1, 1, 1, REF)
    fight.do(Start(scenario=built_in_scenarios()[scenario]))
    assert simulate(fight, 2).undecided == 0


def test_those_who_cannot_hurt_each_other_are_undecided():
    tally = simulate(Fight(Aldric="3 HD, sword", vs={"Wall": "stone wall"}), 2)
    assert (tally.undecided, tally.lengths) == (2, {})


def test_a_wall_does_not_keep_a_fallen_garrison_in_the_fight():
    assert simulate(Fight(Aldric="9 HD, sword", vs={"Wall": "stone wall", "Guard": "1 HD"}), 5).wins == {"Party": 5}


def test_morale_sends_some_away_before_they_fall():
    fight = Fight(Aldric="9 HD, plate", vs={"Orcs": "30x, morale 12"})
    tally = simulate(fight)
    assert tally.wins["Party"] > 10
    assert fight["Orcs"].id not in tally.falls


def test_the_referees_fight_has_the_hidden_in_it():
    fight = Fight(vs={"Goblin": "1/2 HD"})
    fight.do(Add("Aldric", "6 HD, sword, plate", player=ANN.user))
    fight.do(Add("Lurker", "40 HD, sword", hidden=True))
    assert simulate(fight, 10).wins == {"Foes": 10}
    assert simulate(fight, 10, by=ANN).wins == {"Party": 10}


def test_a_waiting_attack_lands_with_fresh_dice():
    fight = Fight(vs={"Orc": "9 HD, dagger"})
    fight.do(Add("Aldric", "2 HD, sword", player=ANN.user))
    fight.do(Attack("Aldric", "Orc"), "1 1 1 1 1 1 1 1 1")
    fight.do(Hit("Orc", 1))
    fight.do(Add("Ally", "30 HD, sword", side="Party"))
    assert simulate(fight, 20).falls[fight["Aldric"].id] >= 18


def test_one_side_is_no_fight():
    with pytest.raises(Refusal, match="two sides"):
        simulate(Fight(Aldric="3 HD"))


def test_a_fight_that_runs_out_of_time_counts_for_nothing():
    fight, looks = Fight(Aldric="3 HD, sword", vs={"Wall": "stone wall"}), iter([False, False, True])
    simulation = Simulation(setup_for(REF, fight.encounter, fight.server), 1)
    assert simulation.fight(lambda: next(looks)) is None
    assert simulation.tally == Tally()


def test_the_margin_is_wilsons():
    assert Tally(fights=2_000).margin(1_000) == pytest.approx(0.0219, abs=0.0001)
    assert Tally(fights=100).margin(100) == pytest.approx(0.037, abs=0.0001)


@pytest.mark.parametrize("name", ["Red Dragon", "Hill Giant", "Basilisk"])
def test_a_great_creature_yields_to_knowledge_and_not_to_ignorance(name):
    """The benchmark judges them all."""
    assert bestiary.judge(built_in()[name], fights=200, shuffles=2).holds


def test_those_who_retreat_in_good_order_fight_no_more():
    """After a third is lost, 2d6 + 9 levels - 4 HD or fewer is 7 or more, and the orcs can do no harm."""
    fight = Fight("odnd", Lord="fighter 9, dagger, plate +5, shield +2", vs={"Orcs": "6x, 1 HD, plate, HP 1"})
    tally = simulate(fight, 60)
    assert tally.wins == {"Party": 60}
    assert tally.falls.get(fight["Orcs"].id, 0) < 15


def test_the_report_has_the_players_allies_and_says_what_the_tactic_leaves_out():
    fight = Fight(Squire="1 HD", vs={"Orc": "1 HD"})
    fight.do(Add("Aldric", "3 HD", player=ANN.user))
    text = fight_message(setup_for(REF, fight.encounter, fight.server), simulate(fight, 5)).panels[0].text
    assert re.search(r"falling__\nAldric \S+\nSquire \S+\n-#", text)
    assert "Left out: spells that only protect, flanks" in text


@pytest.mark.parametrize("entry", bestiary.great_creatures(), ids=lambda entry: entry.name)
def test_a_fight_with_any_great_creature_is_played_to_its_end(entry):
    fight = Fight(Porter="2 HD, spear", Page="1 HD, sling", Squire="3 HD, sword, mounted", vs={"Wyrm": entry.name})
    simulation = Simulation(setup_for(REF, fight.encounter, fight.server), seed=1)
    assert all(len(simulation.fight().sides) <= 1 for _ in range(4))
