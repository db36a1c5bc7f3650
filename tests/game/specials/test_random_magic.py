import pytest

from tests.support.random_game import RandomGame, random_magic


@pytest.mark.parametrize("rules", ["odnd", "d6", "2d6"])
async def test_random_spells_and_specials_break_nothing_leak_nothing_and_can_be_undone(rules):
    game = RandomGame(rules, seed=3, actions=random_magic)
    for _ in range(500):
        await game.step()
    assert game.encounter.header.turn > 10
    game.end()
