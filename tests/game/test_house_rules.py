"""Play, odds and simulations follow house rules, and no accepted ones can break a game."""

import itertools
import random
from contextlib import suppress
from typing import get_args

import pytest

from bot.display.odds.rolls import odds_message
from bot.game.combat.attack import Attack
from bot.game.combat.morale import CheckMorale
from bot.game.combat.overrides import Hit
from bot.game.combat.parry import AnswerAttack
from bot.game.combat.saves import Save
from bot.game.core import Context, Scene, Server
from bot.game.core.events import HouseRuled
from bot.game.creatures.deck import Draw, Resolve
from bot.game.encounter.combatants import Add, Edit
from bot.game.joust import PickForRide, StartJoust
from bot.game.magic import Cast
from bot.game.magic.turning import TurnUndead
from bot.game.map.setting_up import PlacePiece, StartMap
from bot.game.movement import Move
from bot.game.odds.any_attack import AnyAttack
from bot.game.odds.morale import morale_odds
from bot.game.odds.questions import asking
from bot.game.odds.simulation import Setup, Simulation, setup_for
from bot.game.orders import tactic
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.vessels import Vessel
from bot.game.wargame.melee import Melee
from bot.rules.characters.rolling import Calling, best_trade, roll_character
from bot.rules.core import Dice, Refusal, rulebook
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.creatures import Bestiary
from bot.rules.dungeon.tables import chance_of
from bot.rules.dungeon.treasure import Hoard, roll_hoard
from bot.rules.dungeon.wanderers import roll_wanderers, stats_of
from bot.rules.house import figures_of, find_figure, house_rules
from bot.rules.reference import tables_of, topics
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, REF, Fight
from tests.support.house import GEAR, house_of, random_house, under
from tests.support.recorded_games import RecordedGame

BLOW, SHOT, NERVE = Attack("B", "A"), Attack("B", "A", missile=True), CheckMorale("A")
SWORD, BOW, FOOT = "2 HD, sword", "2 HD, longbow", "10x heavy foot"
CASES = [
    ("character dexterity missiles at 10", 3, "d6", f"{BOW}, DEX 10", "9 HD", SHOT),
    ("d6 mass light attacker against light", 2, "d6", "3x", "9x", BLOW),
    ("d6 melee sword against heavy armor", 6, "d6", SWORD, "9 HD, plate", BLOW),
    ("d6 missile composite bow against no armor", 6, "d6", BOW, "9 HD", SHOT),
    ("d6 melee row of staff", "dagger", "d6", "staff", "9 HD", BLOW),
    ("d6 armor heavy chain, plate column", 0, "d6", SWORD, "9 HD, plate", BLOW),
    ("d6 move in feet combat light", 10, "d6", SWORD, SWORD, Move("A")),
    ("d6 shield", -5, "d6", SWORD, "9 HD, shield", BLOW),
    ("morale score veteran", 3, "d6", "6x, veteran", SWORD, NERVE),
    ("combat hero above hd", 1, "d6", "fighter 3", SWORD, NERVE),
    ("terrain woods halves", "off", "d6", SWORD, SWORD, Move("A", terrain="woods")),
    ("turn d6 attacks per turn", 1, "d6", SWORD, "9 HD", BLOW),
    ("level fighter 2 fighting capability men", 9, "odnd", "fighter 2, sword", "9 HD", BLOW),
    ("man-to-man sword against plate", 2, "2d6", SWORD, "9 HD, plate", BLOW),
    ("man-to-man armor ac plate", 9, "2d6", SWORD, "9 HD, plate", BLOW),
    ("parry band 1 penalty", -9, "2d6", SWORD, "9 HD, sword", Attack("B", "A", parry=True)),
    ("shot longbow against no armor short", 12, "2d6", BOW, "3 HD", SHOT),
    ("book mounted charge", 5, "2d6", "lance, mounted", "3 HD", Attack("B", "A", charge=True)),
    ("mass melee heavy foot against heavy foot needs", 2, "wargame", FOOT, FOOT, BLOW),
    ("mass missiles unarmored row 5 hits on a high die", 9, "wargame", "10x longbow", "20x light foot", SHOT),
    ("fantasy combat hero against dragon", 3, "wargame", "hero", "red dragon", BLOW),
    ("movement heavy foot move", 3, "wargame", FOOT, FOOT, Move("A")),
    ("wargame morale heavy foot score", 11, "wargame", FOOT, FOOT, NERVE),
    ("wargame post-melee back ½ move least gap", 1, "wargame", "11x heavy foot", FOOT, Melee("A", "B", 1, 1)),
    ("wargame ogre men", 12, "wargame", "ogre", FOOT, BLOW),
    ("battle with commander", 5, "wargame", f"{FOOT}, commander", FOOT, NERVE),
    ("wizardry missile inches", 30, "wargame", "wizard", FOOT, Cast("fire ball", "A", "B")),
    ("map eighth turn", "1/2", "map", FOOT, FOOT, Move("A", to="H7", facing="S")),
    ("thirty move", 2, "thirty", SWORD, SWORD, Move("A")),
    ("siege palisade hit by catapult", 12, "d6", "catapult", "palisade", SiegeAttack("B", "catapult", "A")),
    ("siege creature needs", 2, "d6", "catapult", "9 HD", SiegeAttack("B", "catapult", "A")),
    ("ships sitting target", 9, "d6", "catapult", "bireme", SiegeAttack("B", "catapult", "A")),
    ("joust helm against steady seat", "U", "d6", SWORD, SWORD, PickForRide("helm", "steady seat", "B")),
    ("save fighter 1 against stone", 2, "odnd", SWORD, SWORD, Save("A", against="stone")),
    ("magic turning skeleton by level 1", "turned", "d6", "cleric 1", "skeleton", TurnUndead("A")),
    ("creatures flight die", 20, "d6", "9 HD, fantasy", SWORD, Resolve("A")),
    ("deck d6 special attack hits", 3, "d6", "9 HD, fantasy", "9 HD", Resolve("A")),
]


def staged(house, rules, one, other, action):
    options = {"thirty": "on"} if rules == "thirty" else None
    fight = Fight("wargame" if rules in ("thirty", "map") else rules, options=options)
    fight.encounter = under(house, fight.encounter)
    fight.do(Add("A", one, side="West"))
    fight.do(Add("B", other, side="East"))
    if rules == "map":
        fight.do(StartMap())
        fight.do(PlacePiece("A", "H9", "E"))
    elif isinstance(action, PickForRide):
        fight.do(StartJoust("A", "B"))
        fight.do(PickForRide("fess pale", "steady seat", "A"))
    elif isinstance(action, Resolve):
        fight.do(Draw("A", from_table=True), "6")
    elif other == "bireme":
        fight.encounter.combatants[fight["B"].id] = fight["B"].with_part(Vessel(anchored=True))
    return fight


def odds_of(fight, action):
    context = Context(REF, Dice(random.Random(1)), Server())
    with house_rules(fight.encounter.header.house_rules):
        if isinstance(action, CheckMorale):
            return odds_message([morale_odds(asking(["A"], fight.encounter, context)[0], action)])
        engine = action.engine if isinstance(action, SiegeAttack) else None
        attack = action if isinstance(action, Attack) else BLOW
        return odds_message(AnyAttack(attack, engine=engine).answer(fight.encounter, context)[0])


@pytest.mark.parametrize(("figure", "value", "rules", "one", "other", "action"), CASES, ids=[each[0] for each in CASES])
def test_play_and_odds_follow_one_changed_cell(figure, value, rules, one, other, action):
    usual, housed = (staged(house, rules, one, other, action) for house in (NO_HOUSE_RULES, house_of({figure: value})))
    if isinstance(action, Attack | CheckMorale | SiegeAttack) and not figure.startswith("turn"):
        assert odds_of(usual, action) != odds_of(housed, action)
    for fight in (usual, housed):
        fight.dice.load(*[3] * 23 * (not isinstance(action, Resolve)))
        fight.told_then = fight.do(action)
    assert "house rule" not in usual.told_then
    assert [event for event in housed.events if not isinstance(event, HouseRuled)] != list(usual.events)
    assert "house rule" in housed.told_then


def test_the_cases_reach_every_part_of_the_rulebook():
    figures = figures_of(rulebook())
    tried = {find_figure(case[0], figures).path[0] for case in CASES}
    assert tried | {"dungeon", "treasure"} == {figure.path[0] for figure in figures.values()}


def test_the_dungeon_and_its_treasure_follow_their_figures():
    house = house_of({"dungeon chance door": 5, "treasure type i gems percent": 100, "treasure type i gems sides": 1})
    with house_rules(house):
        gems = roll_hoard(rulebook().treasure.types["I"], Dice(random.Random(1))).lots[0]
        assert (chance_of("door"), gems.sort, gems.count) == (5, "gems", 2)


@pytest.mark.parametrize("seed", range(6))
def test_no_accepted_rulebook_breaks_an_expedition(seed):
    chance = random.Random(seed)
    with house_rules(random_house(chance)):
        for kind in (*rulebook().treasure.types.values(), *rulebook().treasure.unguarded):
            hoard = roll_hoard(kind, Dice(chance))
            assert Hoard.model_validate_json(hoard.as_json()) == hoard
        for depth in range(1, 15):
            if met := roll_wanderers(depth, 2_000, Dice(chance), can_be_surprised=True):
                assert stats_of(met.creature, Bestiary(), "odnd").count == 1
        for calling in get_args(Calling):
            rolled = roll_character(calling, Dice(chance))
            assert Bestiary().read(rolled.line(), "odnd") == rolled
            assert all(3 <= score <= 18 for score in best_trade(rolled).values())


def test_a_result_that_used_no_changed_figure_does_not_say_so():
    fight = staged(house_of({"d6 sword heavy": 6}), "d6", SWORD, "9 HD, leather", BLOW)
    assert "house rule" not in fight.do(BLOW) + fight.do(Hit("A", 1))


def test_an_attack_that_waits_says_so_as_it_lands():
    fight = staged(house_of({"d6 sword heavy": 6}), "d6", SWORD, "9 HD, sword, plate", BLOW)
    fight.do(Edit("B", player=ANN.user))
    fight.do(BLOW)
    assert "house rule" in fight.do(AnswerAttack("B", parries=False), by=ANN)


def test_a_house_rule_that_only_the_hidden_met_is_not_told_to_the_table():
    fight = staged(house_of({"d6 move in feet combat light": 10}), "d6", SWORD, SWORD, BLOW)
    fight.do(Edit("A", hidden=True))
    assert fight.do(Move("A")) == ""
    assert fight.event(HouseRuled).audience == "referee"


def test_a_simulation_in_another_process_follows_them():
    deadly = house_of({"d6 mass light attacker against heavy": 2, "d6 mass heavy attacker against light": 6})
    wins = []
    for house in (NO_HOUSE_RULES, deadly):
        fight = staged(house, "d6", "6x", "6x, plate", BLOW)
        simulation = Simulation(Setup.model_validate_json(setup_for(REF, fight.encounter, Server()).as_json()), seed=1)
        for _ in range(40):
            simulation.fight()
        wins.append(simulation.tally.wins.get("West", 0))
    assert wins[0] < 10 < 30 < wins[1]


@pytest.mark.parametrize("rules", rulesets())
@pytest.mark.parametrize(("own", "like"), [("falchion", "sword"), ("yumi", "longbow"), ("francisca", "hand axe")])
def test_new_gear_fights_as_what_it_is_like(rules, own, like):
    def outcome(weapon, armor, count, action):
        fight = staged(HouseRules(gear=GEAR), rules, f"{count}x, 3 HD, {weapon}", f"{count}x, 3 HD, {armor}", action)
        try:
            fight.do(action)
        except Refusal:
            return None
        return fight["A"].health, fight["B"].health

    for count, action in itertools.product((1, 10), (BLOW, SHOT)):
        assert outcome(own, "brigandine", count, action) == outcome(like, "chain", count, action)


async def play_under_generated_rules(rules, seed, steps=120):
    house = random_house(random.Random(f"{rules}{seed}"))
    with house_rules(house):
        assert all(table.rows for topic in topics(rules) for table in tables_of(topic))
        game = RecordedGame(rules, seed)
        game.encounter, game.undoable = under(house, game.encounter), []
        for at, line in enumerate(("fighter 3, falchion, brigandine", "8x, yumi", "ogre")):
            game.attempt(Add(f"Guest{at}", line), REF)
        for _ in range(steps):
            await game.step()
        with suppress(Refusal):
            Simulation(setup_for(REF, game.encounter, Server()), seed).fight()
        game.end()
    return game


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", rulesets())
async def test_no_accepted_rulebook_breaks_a_game(rules, seed):
    assert not (await play_under_generated_rules(rules, seed)).encounter.header.open


def test_what_the_bot_expects_of_an_attack_under_house_rules_is_not_carried_to_another_table():
    def expected(house):
        fight = staged(house, "wargame", "10x longbow", "20x light foot", SHOT)
        with house_rules(house):
            scene = Scene(fight.encounter, Context(REF, Dice(random.Random(1)), Server()))
            return tactic._expected_hits(scene, fight["A"], SHOT, fight["B"])

    assert expected(house_of({"mass missiles unarmored row 5 hits on a high die": 9})) > expected(NO_HOUSE_RULES)
