"""Engines in play, assaults and their defense."""

from dataclasses import replace

import pytest

from bot.display.core.text import unformatted
from bot.display.core.wording import Reader
from bot.display.encounter import board
from bot.display.siege.buttons import packed, read_order
from bot.game.combat.attack import Attack
from bot.game.combat.overrides import Hit, SetCondition
from bot.game.core.sight import Sight, Stale
from bot.game.encounter.combatants import Add, Edit, Remove
from bot.game.magic import Cast
from bot.game.movement import Move
from bot.game.sequence import Sequence
from bot.game.siege.assault import Assault
from bot.game.siege.attack import SiegeAttack, SiegeOffered
from bot.game.siege.defense import Defend
from bot.game.siege.possible_orders import loose_shots, orders_for
from bot.game.turns.phases import Next
from bot.rules.core.refusal import Refusal
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, REF, Fight

TURN = Next(whole_turn=True)


def siege(wall="stone wall", rules="d6", **party):
    return Fight(rules, vs={"Wall": wall}, **{"Orcs": "12x, 1 HD, sword"} | party)


def board_of(fight):
    return unformatted("\n".join(panel.text for panel in board.board(fight.encounter).panels))


def sight_of(fight, actor=REF):
    return Sight(fight.encounter.header, fight.encounter.combatants, actor)


def refused(fight, action, cause, by=REF):
    with pytest.raises(Refusal, match=cause):
        fight.do(action, by=by)


@pytest.mark.parametrize(
    ("engine", "crew", "turns"),
    [("catapult", 4, 2), ("heavy catapult", 4, 3), ("bombard", 4, 3), ("catapult", 3, 3), ("bombard", 1, 6)],
)
def test_reloading_takes_a_turn_more_for_each_man_missing(engine, crew, turns):
    for wait, early in ((turns - 1, True), (turns, False)):
        fight = siege(rules="2d6", Gun=f"{engine}, crew {crew}")
        assert "reloading" not in fight.do(SiegeAttack("Wall", engine, "Gun"))
        assert f"reloading until turn {turns}" in board_of(fight)
        for _ in range(wait):
            fight.do(TURN)
        assert Sequence.needs["engine"](sight_of(fight), fight["Gun"]) is not early
        assert ("still reloading" in fight.do(SiegeAttack("Wall", "Gun"))) is early


def test_an_engine_off_the_board_reloads_too():
    fight = siege(rules="2d6")
    assert "next in turn 5" in fight.do(SiegeAttack("Wall", "bombard", crew=2))
    said = fight.do(SiegeAttack("Wall", "bombard"))
    assert "still reloading" in said
    assert "points 20/32" in said


def test_a_shot_that_scatters_does_no_harm_unless_the_referee_says_so():
    fight = siege(rules="2d6")
    fight.do(Edit("Orcs", player=ANN.user))
    assert "points 26/32" in fight.do(SiegeAttack("Wall", "bombard", scatter=True), "4 4")
    assert "5 inches short" in fight.do(SiegeAttack("Wall", "bombard", "Orcs", scatter=True), "2 5")
    assert fight.health("Wall") == "points 26/32"
    lands = replace(fight.event(SiegeOffered).attack, lands=True)
    refused(fight, lands, "referee", by=ANN)
    assert "points 20/32" in fight.do(lands)
    refused(fight, lands, "out of date")


def test_range_and_the_hit_area():
    fight = siege(rules="2d6")
    for inches in (14, 31):
        refused(fight, SiegeAttack("Wall", "catapult", distance=inches), "from 15 to 30")
    assert "9/12 left" in fight.do(SiegeAttack("Orcs", "catapult", distance=30, figures=3))


def test_defense_points_in_a_line_choose_the_book_in_any_ruleset():
    fight = siege("stone wall, defense 8")
    assert "collapsing" not in fight.do(SiegeAttack("Wall", "bombard"))
    assert "points 0/8 · breached" in fight.do(SiegeAttack("Wall", "ram"))


@pytest.mark.parametrize(
    ("attack", "cause"),
    [
        (SiegeAttack("Wall", "bombard", size=2), "only against a creature"),
        (SiegeAttack("Orcs", "bombard", size=1), "2, 0 or -2"),
        (SiegeAttack("Wall", "bombard", scatter=True), "Leave out scatter"),
        (SiegeAttack("Wall", "bombard", split=True), "for a ship"),
        (SiegeAttack("Orcs", "catapult", "Wall"), "cannot mount"),
        (SiegeAttack("Orcs", "bombard", "Keep"), "catapult and ballista"),
        (SiegeAttack("Keep", "catapult", "Keep"), "own target"),
        (Attack("Wall", "Orcs"), "/siege assault"),
        (Attack("Orcs", "Keep"), "engine: catapult"),
        (Move("Wall"), "stays where it is"),
        (Assault("ladders", "Orcs", "Orcs"), "not a structure"),
        (Assault("ladders", "Wall", "Keep"), "a character or a group"),
        (Assault("breach", "Wall", "Orcs"), "no gap"),
        (Defend("oil"), "Say which structure"),
        (Defend("stones", "Wall"), "Nobody is climbing"),
        (Defend("moat", "Keep"), "can have no moat"),
    ],
)
def test_refusals_name_their_cause(attack, cause):
    refused(siege(Keep="gatehouse"), attack, cause)


def test_an_engine_moves_but_not_into_a_marsh():
    fight = siege(rules="2d6", Gun="catapult")
    assert "9 inches" in fight.do(Move("Gun", terrain="road"))
    refused(fight, Move("Gun", terrain="marsh"), "marsh")


@pytest.mark.parametrize("rules", rulesets())
def test_a_spell_that_lands_on_a_wall_can_be_resolved_once(rules):
    fight = siege(rules=rules, Mage="magic-user 7")
    fight.do(TURN)
    fight.do(Cast("Fireball", "Mage", "Wall"))
    fight.do(TURN)
    offered = fight.event(SiegeOffered).attack
    assert ("HD 6/7" if rules == "d6" else "points 29/32") in fight.do(offered, "5 5")
    with pytest.raises(Stale):
        fight.do(offered)


def test_artillery_postpones_a_spell():
    fight = siege(Mage="magic-user 4")
    fight.do(Cast("Sleep", "Mage"))
    assert "postponed" in fight.do(SiegeAttack("Mage", "ballista"), "1 1")


@pytest.mark.parametrize(
    ("method", "count", "inside"), [("ladders", 1, [3, 6, 9]), ("ladders", 3, [9, 12]), ("tower", 1, [5, 10, 12])]
)
def test_climbers_get_in_turn_by_turn(method, count, inside):
    fight = siege()
    fight.do(Assault(method, attacker="Orcs", count=count))
    for total in inside:
        assert f"{total} inside in all" in fight.do(TURN)


def test_a_ladder_is_pushed_off_on_five():
    fight = siege()
    fight.do(Assault("ladders", attacker="Orcs"))
    assert "stays up" in fight.do(Defend("push ladder"), "4")
    said = fight.do(Defend("push ladder"), "5")
    assert "pushed off" in said
    assert "already" in said
    assert "inside" not in fight.do(TURN)


@pytest.mark.parametrize(("saves", "left"), [("3 5", 11), ("4 5", 10), ("3 6", 10), ("4 6", 9)])
@pytest.mark.parametrize("rules", ["d6", "odnd"])
def test_a_stone_kills_the_first_climber_and_the_others_save(rules, saves, left):
    fight = siege(rules=rules, Orcs="12x, 2 HD, sword")
    fight.do(Assault("ladders", attacker="Orcs"))
    assert f"{left}/12 left" in fight.do(Defend("stones"), saves)


def test_a_stone_only_wounds_a_hero():
    assert "HD 5/6" in siege(Aldric="6 HD, hero").do(Defend("stones", target="Aldric"))


def test_oil_burns_for_three_turns():
    fight, ladders = siege("palisade"), Assault("ladders", attacker="Orcs")
    fight.do(ladders)
    assert "10/12 left" in fight.do(Defend("oil"), "3 4 1")
    refused(fight, SiegeAttack("Wall", "ram", "Orcs"), "oil")
    for _ in range(3):
        refused(fight, ladders, "oil")
        said = fight.do(TURN)
        assert "inside" not in said
    assert "burned out" in said
    assert "1 ladder" in fight.do(ladders)


def test_a_moat_keeps_off_rams_towers_and_mines_until_it_is_filled():
    fight = siege("palisade, moat")
    barred = [SiegeAttack("Wall", "ram"), Assault("tower", attacker="Orcs"), Assault("mine", attacker="Orcs")]
    fight.do(Assault("fill moat", attacker="Orcs"))
    for _ in range(3):
        for action in barred:
            refused(fight, action, "moat")
        said = fight.do(TURN)
    assert "filled" in said
    assert all(map(fight.do, barred))


def test_spikes_strike_a_climber_on_a_one():
    fight = siege()
    fight.do(Defend("spikes"))
    fight.do(Assault("ladders", attacker="Orcs"))
    fight.dice.load(1, 2, 6)
    assert "2 inside" in fight.do(TURN)
    assert fight.health("Orcs") == "11/12 left"


@pytest.mark.parametrize(
    ("rules", "face", "left"), [("d6", 2, "HD 3/7"), ("d6", 1, "HD 7/7"), ("2d6", 6, "points 16/32")]
)
def test_a_mine_takes_three_turns(rules, face, left):
    fight = siege(rules=rules)
    fight.do(Assault("mine", attacker="Orcs"))
    assert "mine" not in fight.do(TURN) + fight.do(TURN)
    fight.dice.load(face)
    assert "is fired" in fight.do(TURN)
    assert fight.health("Wall") == left


@pytest.mark.parametrize("end", [Defend("countermine"), Remove("Orcs"), Assault("withdraw", attacker="Orcs")])
def test_a_mine_can_be_stopped(end):
    fight = siege()
    fight.do(Assault("mine", attacker="Orcs"))
    assert "no sign" in fight.do(Defend("countermine"), "4")
    assert "mine" in board_of(fight)
    fight.dice.load(5)
    fight.do(end)
    assert "mine" not in board_of(fight)


def test_hidden_sappers_dig_unnoticed():
    fight = siege()
    fight.do(Edit("Orcs", hidden=True))
    fight.do(Add("Guard", "1 HD", side="Foes", player=ANN.user))
    assert not fight.do(Assault("mine", attacker="Orcs"))
    assert "mine" not in board_of(fight)
    assert Defend("countermine", fight["Wall"].id) not in orders_for(sight_of(fight, ANN), fight["Guard"])
    refused(fight, Defend("countermine"), "Nobody is digging", by=ANN)


@pytest.mark.parametrize("crew", [None, "Orcs"])
def test_a_ram_is_disabled_on_nine(crew):
    fight, ram = siege(rules="2d6"), SiegeAttack("Wall", "ram", crew)
    fight.do(ram)
    assert "disabled" not in fight.do(Defend("disable ram"), "4 4")
    assert "points 28/32" in fight.do(ram)
    assert "disabled" in fight.do(Defend("disable ram"), "4 5")
    refused(fight, ram, "disabled")
    fight.do(SetCondition(crew or "Wall", "ram disabled", off=True))
    assert "points 26/32" in fight.do(ram)


@pytest.mark.parametrize("rules", rulesets())
def test_blocking_and_clearing_a_breach_take_three_turns(rules):
    fight, storm = siege(rules=rules), Assault("breach", attacker="Orcs")
    fight.do(Hit("Wall", 99))
    fight.do(Defend("block breach"))
    assert ["blocked" in fight.do(TURN) for _ in range(3)] == [False, False, True]
    refused(fight, storm, "blocked")
    fight.do(Assault("clear breach", attacker="Orcs"))
    assert ["cleared" in fight.do(TURN) for _ in range(3)] == [False, False, True]
    assert "inside" in fight.do(storm)


def test_only_its_own_side_defends_a_wall():
    fight = siege()
    fight.do(Edit("Orcs", player=ANN.user))
    refused(fight, Defend("oil"), "not yours", by=ANN)
    fight.do(Edit("Orcs", side="Foes"))
    refused(fight, Defend("moat"), "referee", by=ANN)
    assert "Burning oil" in fight.do(Defend("oil"), by=ANN)


@pytest.mark.parametrize("rules", rulesets())
def test_every_order_on_offer_survives_a_button_and_is_accepted(rules):
    foes = {"Wall": "palisade, moat, spikes", "Keep": "gatehouse", "Gull": "dromon", "Kite": "airship", "Guards": "9x"}
    fight = Fight(
        rules, vs=foes, Orcs="9x, sword", Mage="magic-user 9", Ram="battering ram", Wolf="triere", Gun="bombard"
    )
    given = set()
    for step in range(120):
        sight = sight_of(fight)
        offered = [order for c in sight.visible() for order in orders_for(sight, c)]
        offered += loose_shots(sight, fight["Keep"]) if fight["Keep"].in_fight else ()
        order = fight.dice.choice(offered)
        assert read_order("7", packed(order)) == replace(order, seen=7)
        fight.do(order)
        given.add(getattr(order, "method", type(order).__name__))
        if step % 10 == 9:
            fight.do(TURN)
            assert board_of(fight)
    assert len(given) >= 8


@pytest.mark.parametrize("rules", rulesets())
def test_the_artillery_phase_waits_for_an_engine(rules):
    fight = Fight(rules, options={"turns": "phases"}, Gun="bombard", Guards="9x, heavy foot", vs={"Wall": "stone wall"})
    for _ in range(8):
        fight.do(Next())
        if "siege" in fight.encounter.header.current_phase.allows and "To act: Gun\n" in fight.told(Reader()):
            break
    else:
        pytest.fail("no phase called on the gun")
    assert "out of phase" not in fight.do(SiegeAttack("Wall", "Gun"))


@pytest.mark.parametrize("creature", ["red dragon", "wraith", "true troll", "balrog", "treant"])
def test_no_engine_fells_what_is_immune_on_the_battlefield(creature):
    shot = SiegeAttack("Foe", "catapult")
    with pytest.raises(Refusal, match="No engine can hurt Foe"):
        Fight("wargame", vs={"Foe": creature}).do(shot, "6 6")
    assert "1 hit" in Fight("d6", vs={"Foe": creature}).do(shot, "6 6")


def test_troops_fire_their_sides_engine_and_not_a_second_one():
    fight = Fight("wargame", Crew="5x light foot", Thumper="bombard", vs={"Wall": "stone wall"})
    fight.do(SiegeAttack("Wall", "bombard", "Crew"))
    assert "still reloading" in fight.do(SiegeAttack("Wall", "bombard", "Thumper"))


@pytest.mark.parametrize(("rules", "engine"), [("d6", "trebuchet"), ("wargame", "battering ram")])
def test_an_engine_off_the_board_is_noted_when_used_twice_in_a_turn(rules, engine):
    fight, shot = siege("gatehouse", rules), SiegeAttack("Wall", engine)
    assert "already" not in fight.do(shot)
    assert "had already been used in this turn" in fight.do(shot)
    assert "reloading" not in board_of(fight)
    fight.do(TURN)
    assert "already" not in fight.do(shot)


def test_climbers_whose_strength_is_in_words_are_not_counted_out():
    fight = Fight(Wall="stone wall", vs={"Orcs": "13x, 1 HD, sword"}, options={"enemy_health": "words"})
    fight.do(Assault("ladders", "Wall", "Orcs", count=3))
    assert "Orcs: some get over the top of Wall, and are inside" in fight.do(TURN)
    assert "9 inside in all" in fight.told(Reader(referee=True))
    assert "partly inside Wall" in board_of(fight)
    assert "9" not in board_of(fight)
    told = fight.do(TURN)
    assert "Orcs: the last get over the top of Wall, and all are inside" in told
    assert "13" not in told + board_of(fight)
