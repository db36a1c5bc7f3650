import pytest

from bot.game.core import Server
from bot.game.creatures.own_actions import OwnActions, action_for
from bot.game.creatures.server_bestiary import RankEdit, save_entry
from bot.game.encounter.combatants import Add
from bot.game.odds.simulation import Simulation, setup_for
from bot.rules.creatures import Entry, Wording, deck_tables, effect_of
from bot.rules.creatures.typed_actions import read_effect
from tests.support.game import ANN, REF, Fight


def fight_with(server, name):
    fight = Fight(Aldric="12 HD, sword")
    fight.server = server
    fight.do(Add(name))
    return fight


def slug(hits):
    wording = {"2": Wording(name="Xyzzy", hits=hits, save=0)}
    return Server(entries=(Entry(name="Slug", stats="9 HD, fantasy", deck=("A♣", "2♣"), wording=wording),))


def test_a_referees_simulation_follows_its_own_cards_and_a_players_knows_nothing_of_them():
    fights = [fight_with(slug(hits), "Slug") for hits in (0, 100)]
    wins = []
    for fight in fights:
        simulation = Simulation(setup_for(REF, fight.encounter, fight.server.without_secrets()), seed=1)
        for _ in range(40):
            simulation.fight()
        wins.append(simulation.tally.wins.get("Foes", 0))
    assert wins[0] + 10 < wins[1]
    harmless, deadly = (setup_for(ANN, fight.encounter, fight.server).as_json() for fight in fights)
    assert harmless == deadly
    assert "Xyzzy" not in deadly


def test_a_creature_that_took_no_actions_with_it_keeps_its_borrowed_words_and_yields_to_the_rank_table():
    server = save_entry(Server(), "Drake", "red dragon, 14 HD")
    drake = fight_with(server, "Drake")["Drake"].without(OwnActions)
    assert action_for(server, drake, "Q").name == "Dragonfire"
    assert action_for(RankEdit(name="Shared").applied(server, "Q"), drake, "Q").name == "Shared"


def test_its_own_cards_alone_are_a_secret_of_the_server():
    server = Server(entries=(slug(1).entries[0].but(deck=()),))
    assert server.has_secrets
    assert "Xyzzy" not in server.without_secrets().as_json()


@pytest.mark.parametrize("action", [*deck_tables().ranks.values(), *(row.action for row in deck_tables().d6)])
def test_an_effect_reads_back_as_it_is_shown(action):
    for each in (action, action.but(hits=10, save=None, at_once=True)):
        assert read_effect(effect_of(each), each.name, each.cues) == each
