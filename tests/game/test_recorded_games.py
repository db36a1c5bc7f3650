"""Play is as it was recorded. After a change that is meant to alter it: python -m tests.support.recorded_games"""

import json

import pytest

from tests.support.recorded_games import RECORD, play_recorded

RECORDED = json.loads(RECORD.read_bytes())


@pytest.mark.parametrize("game", RECORDED)
async def test_a_seeded_game_has_the_recorded_events_state_and_dice(game):
    rules, seed = game.split()
    _, digests = await play_recorded(rules, int(seed))
    assert digests == RECORDED[game].split()
