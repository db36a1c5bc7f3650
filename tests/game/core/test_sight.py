"""A sight holds nothing that is secret from its reader."""

import re

import pytest

from bot.game.combat.attack import Attack
from bot.game.core.sight import Sight
from bot.game.core.state import Combatant, Header, Part
from bot.game.creatures.deck import BuildDeck, Draw
from bot.game.creatures.nature import is_creature, nature_of
from bot.game.creatures.weaknesses import AddWeakness, Reveal
from bot.game.encounter.combatants import Add, Edit
from bot.game.joust import PickForRide, StartJoust, jousts
from bot.game.magic import Cast
from bot.game.siege.possible_orders import orders_for
from bot.game.siege.sailing import Cross
from bot.game.turns.declarations import Declare
from bot.game.turns.phases import Next
from bot.rules.core.model import Tagged
from bot.rules.creatures.deck import Weakness
from bot.rules.ruleset import rulesets
from tests.support.game import ANN, BOB, REF, Fight
from tests.support.random_game import RandomGame

WHOLLY_PUBLIC = {
    "Copied",
    "FoughtAt",
    "JoustsRidden",
    "Posted",
    *("Mapped", "Trail", "Verdict"),
    "WizardsMagic",
    *("Concentrating", "Confused", "Drained", "Recovering", "SeenProof", "SpellsSpent"),
    *("Consent", "Lent", "Progress", "StudiedOut"),
    *("ChargeUnspent", "EarlierLosses", "Enrolled", "Exertion", "FacedCharge", "FatiguePoints", "Flight"),
    *("Finished", "LastingPart", "Part", "Reloading", "RumorsHeard", "Vessel"),
}


def sight_of(game, actor):
    return Sight(game.encounter.header, game.encounter.combatants, actor)


def all_held(game, actor):
    return repr(vars(sight_of(game, actor)))


def test_the_hidden_are_held_only_for_their_player_and_the_referee():
    fight = Fight(Aldric="3 HD")
    fight.do(Add("Lurker", "2 HD", hidden=True, player=ANN.user))
    assert ["Lurker" in all_held(fight, actor) for actor in (REF, ANN, BOB)] == [True, True, False]


def test_of_a_creature_only_its_cue_and_what_was_revealed_are_held():
    fight = Fight(Aldric="3 HD", vs={"Beast": "3 HD"})
    fight.do(BuildDeck("Beast", "AS 7H"))
    assert is_creature(sight_of(fight, BOB), sight_of(fight, BOB).find("Beast"))
    for name in ("Soft belly", "Blind eye"):
        fight.do(AddWeakness(Weakness(name=name, bonus=2), "Beast"))
    fight.do(Reveal("Beast", "Blind eye"))
    fight.do(Draw("Beast"))
    drawn, known = nature_of(fight["Beast"]).face_down, nature_of(sight_of(fight, BOB).find("Beast"))
    assert (known.face_down.cue, [each.name for each in known.weaknesses]) == (drawn.cue, ["Blind eye"])
    for secret in ("Soft belly", "A♠", "7♥", repr(drawn.action.name)):
        assert secret in all_held(fight, REF)
        assert secret not in all_held(fight, BOB)


def test_secret_weaknesses_alone_leave_no_trace():
    fight = Fight(Aldric="3 HD", vs={"Beast": "3 HD"})
    before = all_held(fight, BOB)
    fight.do(AddWeakness(Weakness(name="Soft belly", bonus=2), "Beast"))
    assert all_held(fight, BOB) == before


def test_the_dice_of_a_waiting_attack_are_not_held():
    def held(rolled):
        fight = Fight(Aldric="3 HD, sword", vs={"Rival": "2 HD, sword"})
        fight.do(Edit("Aldric", player=ANN.user))
        fight.do(Attack("Aldric", "Rival"), rolled)
        assert len(sight_of(fight, ANN).header.waiting) == 1
        return all_held(fight, ANN)

    assert held("6 6") == held("1 2")


def test_declarations_and_declared_spells_are_not_held():
    fight = Fight(Merlin="magic-user 5", vs={"Orc": "1 HD"}, options={"turns": "phases"})
    fight.do(Next())
    fight.do(Declare("Run for it", "Merlin"))
    fight.do(Cast("Sleep", "Merlin"))
    for secret in ("Run for it", "Sleep"):
        assert secret in all_held(fight, REF)
        assert secret not in all_held(fight, BOB)


@pytest.mark.parametrize("actor", [REF, BOB])
def test_not_even_a_referee_holds_a_pick_in_a_joust(actor):
    fight = Fight(Isolde="4 HD, lance", vs={"Bors": "4 HD, lance"})
    fight.do(StartJoust("Isolde", "Bors"))
    fight.do(PickForRide("helm", "shield high", "Isolde"))
    assert [bool(rider.pick) for rider in jousts(sight_of(fight, actor))[0].riders] == [True, False]
    assert "shield high" not in all_held(fight, actor)


@pytest.mark.parametrize("rules", rulesets())
async def test_in_a_random_game_no_sight_holds_the_id_of_anyone_hidden(rules):
    game, checked = RandomGame(rules, seed=7), 0
    for _ in range(400):
        await game.step()
        sight = sight_of(game, BOB)
        held = " ".join(each.as_json() for each in (sight.header, *sight.combatants.values()))
        for hidden in (c for c in game.encounter.combatants.values() if c.hidden):
            checked += 1
            assert not re.search(rf"\b{hidden.id}\b", held), held
    assert checked


def test_every_part_says_what_of_it_is_public():
    parts = [kind for kind in Tagged.classes.values() if issubclass(kind, Part) and kind.__module__.startswith("bot.")]
    assert {kind.__name__ for kind in parts if kind.public is Part.public} == WHOLLY_PUBLIC


def test_no_public_field_is_lost_on_the_way():
    """A new field reaches players only once `public` names it. This is where to decide."""
    fight = Fight(Aldric="3 HD")
    for whole, kind in ((fight["Aldric"].public({}, own=True), Combatant), (fight.encounter.header.public({}), Header)):
        assert whole.model_fields_set == kind.model_fields.keys()


def test_troops_on_a_hidden_ship_are_still_offered_the_way_ashore():
    fight = Fight(Marines="6x 1 HD", Gull="bireme")
    for action in (Edit("Marines", player=ANN.user), Cross("embark", "Gull", "Marines"), Edit("Gull", hidden=True)):
        fight.do(action)
    sight = sight_of(fight, ANN)
    assert Cross("disembark", troops=fight["Marines"].id) in orders_for(sight, sight.find("Marines"))
