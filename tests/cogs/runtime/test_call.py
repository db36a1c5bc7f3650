"""A reply is worded while its action is being stored, and must still tell only what was stored."""

import gc
import weakref
from unittest.mock import patch

import pytest

from bot.store.database import Conflict, Unavailable
from cogs.runtime.call import Call

ATTACK = "/attack attacker:Aldric target:Troll"


@pytest.fixture
async def fail_once(table):
    await table.play("""
        ref /encounter start
        ref /add name:Aldric stats:"1 HD, sword" side:Party
        ref /add name:Troll stats:"5 HD"
    """)
    database = table.bot.app.database
    commit, failures = database.commit, []

    async def failing(change, meanwhile=None):
        if meanwhile and failures:
            meanwhile()
            raise failures.pop()
        await commit(change)

    with patch.object(database, "commit", failing):
        yield failures.append


async def test_an_action_that_is_played_again_announces_its_second_roll(table, fail_once):
    fail_once(Conflict())
    table.dice.load(6, 1)
    assert "0 hits" in (await table.ref(ATTACK)).public
    assert "HD 5/5" in table.board


async def test_an_action_that_was_worded_but_not_stored_is_not_announced(table, fail_once):
    fail_once(Unavailable())
    with patch.object(table, "check_log"):
        assert "nothing was changed" in (await table.ref(ATTACK)).refusal


async def test_an_answered_call_keeps_no_encounter_in_memory(table):
    await table.ref("/encounter start")
    with patch.object(Call, "act", autospec=True, side_effect=Call.act) as calls:  # which keeps each one alive
        await table.ref("/add name:Troll")
    earlier = weakref.ref(await table.encounter())
    await table.play("ref /add name:Orc\nref /add name:Ogre")
    gc.collect()
    assert calls.call_count == 1
    assert earlier() is None
