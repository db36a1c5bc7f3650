"""No mix of mechanics crashes, names the hidden, obeys a stranger, acts twice on one button or undoes inexactly."""

import pytest

from bot.rules.ruleset import rulesets
from tests.support.random_game import RandomGame, random_post


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", rulesets())
async def test_a_random_game_of_every_mechanic_plays_to_its_end(rules, seed):
    game = RandomGame(rules, seed)
    for _ in range(400):
        await game.step()
    game.end()
    assert len({type(event) for _, _, events in game.undoable for event in events}) > 20


@pytest.mark.parametrize("rules", rulesets())
async def test_so_does_one_that_runs_itself(rules):
    game = RandomGame(rules, 1, random_post)
    for step in range(1_000):
        if step < 250 or game.encounter.header.turn <= 2:
            await game.step()
    assert game.encounter.header.turn > 2
    game.end()
