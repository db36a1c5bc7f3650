"""Several shards in one process, and several processes on one PostgreSQL."""

import asyncio
import re
from contextlib import AsyncExitStack

import pytest

from tests.support.loopback import Discord, Process, User, until
from tests.support.loopback.fights import BLOW, CARD, HIT, set_table

SYNC = "PUT /applications/.*/commands"


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
async def start(discord, postgres_url, tmp_path):
    async with AsyncExitStack() as running:
        started = []

        async def start(**settings):
            process = Process(discord, tmp_path, DATABASE_URL=postgres_url, **settings)
            started.append(await running.enter_async_context(process))
            return process

        yield start
        assert not [process.log for process in started if "Traceback" in process.log]


async def test_one_process_serves_all_its_shards(discord, tmp_path):
    bot = Process(discord, tmp_path, CHAINMAIL_SHARD_COUNT=2)
    try:
        await bot.start(shards=2)
        for server in (0, 1):
            fight = await set_table(discord.channel(server))
            assert "HD 99/100" in (await fight.ref(HIT)).public
        assert await bot.stop() == 0
    finally:
        await bot.kill()
    assert "Traceback" not in bot.log


async def test_two_processes_serve_their_own_servers_and_share_dm_buttons(discord, start):
    await start(CHAINMAIL_SHARD_COUNT=2, CHAINMAIL_SHARD_IDS=1)
    assert not discord.requests(SYNC)
    first = await start(CHAINMAIL_SHARD_COUNT=2, CHAINMAIL_SHARD_IDS=0)
    assert discord.requests(SYNC) == [200]
    near, far = await set_table(discord.channel(0)), await set_table(discord.channel(1))
    assert "HD 99/100" in (await near.ref(HIT)).public

    await far.add_wyrm()
    await far.ref("/deck draw")
    dm = discord.dm(far.referee)
    button = await until(lambda: dm.button("Resolve"))
    card = re.search(CARD, button[0].text)[0]
    # The press goes to shard 0, while shard 1 keeps changing the same encounter.
    hits = [await far.send(HIT) for _ in range(20)]
    presses = [await dm.press(far.referee, button) for _ in range(2)]
    await asyncio.gather(*(exchange.wait() for exchange in (*hits, *presses)))
    await far.board_shows("HD 80/100")
    await discord.quiet()
    assert len(far.channel.said(f"plays {card}")) == 1

    assert await first.stop() == 0
    assert await far.health() == 80
    assert card not in (await far.ref("/deck resolve")).public


async def test_an_old_and_a_new_process_overlap_without_losing_or_doubling(discord, start):
    old = await start()
    fight, timed = await set_table(discord.channel()), await set_table(discord.channel())
    await timed.ref("/encounter set option:parry_timeout value:1h")
    await start()
    assert discord.requests(SYNC) == [200]

    async def play(rounds):
        player = User(discord.new_id(), "player")
        return [
            exchange
            for _ in range(rounds)
            for exchange in await asyncio.gather(fight.ref(HIT), fight.channel.use(player, "/roll expression:1d6"))
        ]

    exchanges = [exchange for played in await asyncio.gather(*(play(10) for _ in range(4))) for exchange in played]
    await fight.board_shows("HD 60/100")
    await timed.ref("/encounter set option:parry_timeout value:2s")
    await timed.ref(BLOW)
    during = asyncio.gather(*(play(10) for _ in range(4)))
    assert await old.stop() == 0
    exchanges += [exchange for played in await during for exchange in played]

    await fight.board_shows("HD 20/100")
    await until(lambda: timed.channel.said("No answer came in time"))
    await discord.quiet()
    assert all(len(fight.channel.said(f"HD {left}/100")) == 1 for left in range(20, 100))
    assert len(fight.channel.said("1d6")) == 80
    assert all(len(exchange.posts) == 1 for exchange in exchanges)
    assert len(timed.channel.said("No answer came in time")) == 1
    assert (await fight.health(), await timed.health("Aldric")) == (20, 7)
