import pytest

from tests.support.random_player import GAMES, RandomPlayers, Tally
from tests.support.secrets import Leak


@pytest.mark.parametrize(("seed", "game"), list(enumerate(GAMES)))
async def test_random_players_break_nothing_and_learn_no_secret(table, seed, game):
    tally = Tally()
    await RandomPlayers(table, seed, tally).play(game, 60)
    assert tally.commands
    assert tally.controls
    assert tally.public


async def test_they_would_notice_a_secret(table):
    players = RandomPlayers(table, 1, Tally())
    await players.play("dragon", 0)
    players.look()
    await table.ref("/campaign note text:zqnote")
    with pytest.raises(Leak):
        players.look()
