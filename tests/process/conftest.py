"""The tests of a module share one process, each in a channel and with a referee of its own."""

import re

import pytest_asyncio

from tests.support.loopback import Discord, Process
from tests.support.loopback.fights import set_table


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def running(tmp_path_factory):
    async with (
        Discord() as discord,
        Process(discord, tmp_path_factory.mktemp("bot"), CHAINMAIL_LOG_LEVEL="DEBUG") as bot,
    ):
        yield bot


@pytest_asyncio.fixture(loop_scope="module")
async def bot(running):
    """A test that expects an error in the log clears it."""
    running.log = ""
    yield running
    running.discord.rest.faults.clear()
    assert not re.search("Traceback| ERROR ", running.log), running.log


@pytest_asyncio.fixture(loop_scope="module")
async def discord(bot):
    return bot.discord


@pytest_asyncio.fixture(loop_scope="module")
async def fight(discord):
    return await set_table(discord.channel())
