"""Two services, each with its own caches and connections, on one PostgreSQL."""

import asyncio

import pytest

from bot.game.encounter.start_and_end import Start
from bot.rules.core.refusal import Refusal
from bot.service.encounters import Repeated
from bot.store.postgres import Postgres
from tests.support.service import Service, referee
from tests.support.store import opened


@pytest.fixture
async def pair(postgres_url):
    async with opened(Postgres.open(postgres_url)) as one, opened(Postgres.open(postgres_url)) as other:
        services = Service(one), Service(other)
        await services[0].begin()
        yield services


async def test_no_update_is_lost(pair):
    await asyncio.gather(*(service.hit() for _ in range(50) for service in pair))
    assert [await service.losses() for service in pair] == [100, 100]


async def test_a_slow_process_is_not_starved_by_a_quick_one(pair, monkeypatch):
    slow, quick = pair
    commit, rivals = slow.database.commit, []

    async def overtaken(change, meanwhile):
        """The other process gets a hit in between each read and its commit, unless the row is locked."""
        rivals.append(asyncio.create_task(quick.hit()))
        await asyncio.wait(rivals, timeout=30 if len(rivals) == 1 else 0.3)
        await commit(change, meanwhile)

    monkeypatch.setattr(slow.database, "commit", overtaken)
    await slow.hit()
    await asyncio.gather(*rivals)
    assert len(rivals) == 2
    assert await quick.losses() == 3


async def test_an_interaction_that_reaches_both_applies_once(pair):
    caller = referee()
    results = await asyncio.gather(*(service.hit(caller=caller) for service in pair), return_exceptions=True)
    assert sum(isinstance(result, Repeated) for result in results) == 1
    assert [await service.losses() for service in pair] == [1, 1]


async def test_only_one_opens_a_channel(pair):
    starts = (service.start(referee(2), Start("d6")) for service in pair)
    results = await asyncio.gather(*starts, return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 1
    assert await pair[0].latest(2) == await pair[1].latest(2)


async def test_one_undoes_what_the_other_did(pair):
    await pair[0].hit()
    await pair[1].reverse(referee(), redo=False)
    assert await pair[0].losses() == 0


async def test_server_settings_from_both_are_kept(pair):
    def setting(name):
        return lambda server: server.but(options={**server.options, name: "on"})

    await asyncio.gather(*(pair[n % 2].servers.change(1, setting(str(n))) for n in range(100)))
    assert [len((await service.servers.get(1)).options) for service in pair] == [100, 100]
