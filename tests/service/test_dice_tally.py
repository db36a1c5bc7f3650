import asyncio
from unittest.mock import patch

from bot.rules.core.dice import Dice
from bot.service.dice_tally import DiceTally
from bot.store.database import Unavailable
from bot.store.dice_tally import load_tally
from tests.support.dice import LoadedDice


def rolled(*faces):
    generator = LoadedDice()
    generator.load(*faces)
    dice = Dice(generator)
    dice.roll(len(faces))
    return dice


async def test_many_rolls_are_one_commit_and_batches_add_up(database):
    tally = DiceTally(database, asyncio.ensure_future)
    with patch.object(database, "commit", wraps=database.commit) as commit:
        for server in (1, 2, 1):
            tally.count(server, rolled(6, 6, 1))
        assert await tally.faces(1) == {6: 4, 1: 2}
        assert not commit.called
        await tally.write()
        assert commit.call_count == 1
    tally.count(1, rolled(6))
    await tally.close()
    assert (await load_tally(database, 1), await load_tally(database, 2)) == ({6: 5, 1: 2}, {6: 2, 1: 1})


async def test_a_batch_that_cannot_be_written_joins_the_next(database):
    tally = DiceTally(database, asyncio.ensure_future)
    tally.count(1, rolled(3))
    with patch.object(database, "commit", side_effect=Unavailable("disk full")):
        await tally.write()
    tally.count(1, rolled(3))
    await tally.close()
    assert await load_tally(database, 1) == {3: 2}


async def test_an_erased_server_is_not_written_again(database):
    tally = DiceTally(database, asyncio.ensure_future)
    tally.count(1, rolled(3))
    tally.forget(1)
    await tally.close()
    assert not await load_tally(database, 1)
