"""When a process looks at a database that others share. The clock and its timers are the test's."""

import asyncio
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.client import ChainmailBot
from bot.settings import Settings
from bot.store import claims
from bot.store.database import Unavailable
from cogs.runtime import polling, timeouts
from tests.support.store import Sql, fill

HOUR = 3_600
ON_SHARD_0, ON_SHARD_1 = 2 << 22, 1 << 22


class Watched:
    shared = True

    def __init__(self, database):
        self._database, self.queries, self.down = database, 0, False

    def __getattr__(self, name):
        self.queries += 1
        if self.down:
            raise Unavailable
        return getattr(self._database, name)


class Running:
    def __init__(self, database):
        self.database, self.now, self.timers, self.landed = Watched(database), 0, [], []

    async def start(self, **settings):
        self.bot = ChainmailBot(Settings.model_construct(**settings), self.database)
        self.bot.loop = asyncio.get_running_loop()
        self.app = self.bot.app
        self.app.encounters.clock = lambda: self.now
        self.app.timeouts._land = self._land
        await self.app.start()

    async def _land(self, caller):
        self.landed.append(self.now)
        await self.database.commit([Sql("UPDATE encounters SET due_at = NULL")])

    def call_later(self, seconds, ring, *arguments):
        timer = Mock(due=self.now + seconds, ring=lambda: ring(*arguments))
        self.timers.append(timer)
        return timer

    async def hear(self, event="interaction"):
        self.bot.dispatch(event, *([Mock()] if event == "interaction" else []))
        await asyncio.sleep(0)

    async def wait(self, seconds):
        """Returns the number of queries made meanwhile."""
        end, before = self.now + seconds, self.database.queries
        while due := [timer for timer in self.timers if timer.due <= end and not timer.cancel.called]:
            self.timers.remove(timer := min(due, key=lambda timer: timer.due))
            self.now = timer.due
            timer.ring()
            await asyncio.gather(*self.app.background.tasks)
        self.now = end
        return self.database.queries - before


@pytest.fixture
async def running(database, monkeypatch):
    running = Running(database)
    monkeypatch.setattr(polling, "EVERY_SECONDS", 5)
    for module in (polling, timeouts):
        monkeypatch.setattr(module, "asyncio", SimpleNamespace(get_running_loop=lambda: running))
    await fill(database, 1)
    await database.commit([Sql("UPDATE encounters SET due_at = NULL"), Sql("DELETE FROM claims")])
    return running


def deadline(at, guild_id=ON_SHARD_0):
    return [Sql("UPDATE encounters SET due_at = ?, guild_id = ?", at, guild_id)]


async def test_an_idle_bot_makes_no_queries(running):
    await running.start()
    await running.hear()
    assert await running.wait(60)
    assert await running.wait(claims.KEPT_SECONDS - 1) == 0
    assert await running.wait(1)
    assert await running.wait(HOUR) == 0
    assert all(timer.cancel.called for timer in running.timers)


async def test_a_deadline_set_just_after_the_start_lands_with_no_queries_meanwhile(running, database):
    await running.start()
    await database.commit(deadline(2 * HOUR))
    await running.wait(HOUR)
    assert await running.wait(HOUR - timeouts.NEAR_SECONDS) == 0
    await running.wait(timeouts.NEAR_SECONDS)
    assert running.landed == [2 * HOUR]


@pytest.mark.parametrize(("shard", "landed"), [(1, [48 * HOUR]), (0, [48 * HOUR + timeouts.GRACE_SECONDS])])
async def test_a_far_deadline_is_found_after_a_restart_and_holds_no_timer_of_its_own(running, database, shard, landed):
    await database.commit(deadline(48 * HOUR, ON_SHARD_1))
    await running.start(shard_count=2, shard_ids=[shard])
    await running.wait(HOUR)
    assert not running.app.timeouts._timers
    assert await running.wait(46 * HOUR) == 0
    await running.wait(2 * HOUR)
    assert running.landed == landed


@pytest.mark.parametrize("event", ["interaction", "connect"])
@pytest.mark.parametrize("idle", [100, HOUR])
async def test_a_deadline_that_another_process_was_slow_to_store_lands(running, database, event, idle):
    await running.start()
    await running.wait(idle)
    await running.hear(event)
    await running.wait(30)
    await database.commit(deadline(idle + 40))
    await running.wait(10)
    assert running.landed == [idle + 40]


async def test_steady_play_does_not_put_the_looks_off(running, database):
    await running.start()
    await database.commit(deadline(8))
    for _ in range(10):
        await running.hear()
        await running.wait(1)
    assert running.landed == [8]


async def test_a_deadline_outlasts_an_outage(running, database):
    await running.start()
    await database.commit(deadline(10))
    running.database.down = True
    await running.wait(HOUR)
    running.database.down = False
    await running.wait(5)
    assert running.landed == [HOUR + 5]


@pytest.mark.parametrize(
    ("shard", "server", "landed"),
    [(1, ON_SHARD_1, [20]), (1, ON_SHARD_0, []), (0, ON_SHARD_1, [20 + timeouts.GRACE_SECONDS])],
)
async def test_shard_0_lands_what_a_servers_own_process_leaves(running, database, shard, server, landed):
    await database.commit(deadline(20, server))
    await running.start(shard_count=2, shard_ids=[shard])
    await running.wait(60)
    assert running.landed == landed


@pytest.mark.parametrize("shard", [0, 1])
async def test_the_last_claim_is_deleted_once_it_is_old(running, database, shard):
    await running.start(shard_count=2, shard_ids=[shard])
    await running.wait(HOUR)
    await running.hear()
    assert await claims.claim(database, 7, running.now)
    await running.wait(claims.KEPT_SECONDS)
    assert await database.fetch("SELECT interaction_id FROM claims") == [(7,)]
    await running.wait(60)
    assert await database.fetch("SELECT interaction_id FROM claims") == []


async def test_nothing_wakes_it_once_it_has_stopped(running):
    await running.start()
    await running.wait(HOUR)
    running.app._polling.stop()
    await running.hear()
    assert await running.wait(HOUR) == 0
