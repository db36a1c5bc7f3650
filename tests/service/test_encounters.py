import asyncio
from contextlib import suppress

import pytest

from bot.game.encounter.start_and_end import Start
from bot.rules.core.refusal import Refusal
from bot.service import encounters
from bot.service.encounters import Repeated
from bot.store.database import Unavailable, Uncertain
from tests.support.service import Service, referee


@pytest.fixture
async def service(database):
    service = Service(database)
    await service.begin()
    return service


async def test_simultaneous_commands_lose_nothing(service, database):
    for channel in (2, 3):
        await service.begin(channel)
    await asyncio.gather(*(service.hit(channel) for _ in range(30) for channel in (1, 2, 3)))
    for reader in (service, Service(database)):
        assert [await reader.losses(channel) for channel in (1, 2, 3)] == [30, 30, 30]


async def test_of_simultaneous_starts_one_opens(database):
    service = Service(database)
    results = await asyncio.gather(*(service.start(referee(), Start("d6")) for _ in range(5)), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 4
    assert await database.fetch("SELECT COUNT(*) FROM encounters") == [(1,)]


@pytest.mark.parametrize(("failure", "written"), [(Unavailable, 0), (Uncertain, 0), (Uncertain, 1)])
async def test_after_a_failed_commit_memory_agrees_with_the_disk(service, database, monkeypatch, failure, written):
    commit, counted = database.commit, []
    service.dice_watchers.append(lambda *told: counted.append(told))

    async def failing(change, meanwhile):
        if written:
            await commit(change, meanwhile)
        raise failure

    with monkeypatch.context() as broken:
        broken.setattr(database, "commit", failing)
        with pytest.raises(failure):
            await service.hit()
    assert (await service.losses(), counted) == (written, [])
    await service.hit()
    assert await Service(database).losses() == written + 1


async def test_after_a_cancelled_command_memory_agrees_with_the_disk(service, database):
    for turns in range(12):
        hitting = asyncio.create_task(service.hit())
        for _ in range(turns):
            await asyncio.sleep(0)
        hitting.cancel()
        with suppress(asyncio.CancelledError):
            await hitting
        assert await service.latest(1) == await Service(database).latest(1)


async def test_a_repeated_interaction_applies_once(service, database):
    caller = referee()
    results = await asyncio.gather(*(service.hit(caller=caller) for _ in range(3)), return_exceptions=True)
    assert sum(isinstance(result, Repeated) for result in results) == 2
    await service.hit()
    with pytest.raises(Repeated):
        await Service(database).hit(caller=caller)
    assert await service.losses() == await Service(database).losses() == 2


async def test_undo_goes_sixty_back_after_a_restart_and_redo_returns(service, database):
    states = []
    for _ in range(60):
        states.append(await service.latest(1))
        await service.hit()
    restarted = Service(database)
    for earlier in reversed(states):
        undone = (await restarted.reverse(referee(), redo=False)).encounter
        assert (undone.header.as_json(), undone.combatants) == (earlier.header.as_json(), earlier.combatants)
    for _ in states:
        await restarted.reverse(referee(), redo=True)
    assert await Service(database).losses() == 60


async def test_the_cache_is_bounded_and_what_it_drops_plays_on(database, monkeypatch):
    monkeypatch.setattr(encounters, "CACHED_COMBATANTS", 6)  # three encounters, of a header and a host each
    service, channels = Service(database), range(1, 11)
    for channel in channels:
        await service.begin(channel)
    assert [channel for channel in channels if channel in service._cache] == [8, 9, 10]
    await asyncio.gather(*(service.hit(channel) for channel in [*channels, *channels]))
    assert [await service.losses(channel) for channel in channels] == [2] * 10
