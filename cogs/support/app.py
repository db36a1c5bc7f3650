"""The running bot's parts, as the cogs reach them."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Protocol, TypeVar, cast

import discord

from bot.game.state import Encounter
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from bot.settings import Settings
from bot.store.database import Database
from cogs.support.boards import Boards
from cogs.support.door import Door
from cogs.support.outbox import BACKGROUND_REQUESTS_A_SECOND, Outbox
from cogs.support.rounds import Rounds
from cogs.support.shards import Shards
from cogs.support.timeouts import Timeouts

log = logging.getLogger(__name__)
T = TypeVar("T")

BUSY = 50
"""Interactions in flight."""
DRAIN_SECONDS = 8
"""Docker kills a process ten seconds after SIGTERM."""


class App:
    def __init__(
        self, client: discord.Client, settings: Settings, database: Database, generator: random.Random | None
    ) -> None:
        self.client = client
        self.settings = settings
        self.database = database
        self.servers = Servers(database)
        self.encounters = Encounters(database, self.servers, generator)
        self.shards = Shards.of(settings)
        allowance = BACKGROUND_REQUESTS_A_SECOND * self.shards.share if settings.board_delay else None
        self.outbox = Outbox(client, allowance, lambda: len(self.door.inside) > BUSY)
        self.door: Door = Door(database, self.outbox, self.before_stopping)
        self.boards = Boards(self)
        self.timeouts = Timeouts(self)
        self._rounds = Rounds(self)
        self.closers: list[Callable[[], Awaitable[None]]] = []
        """Run at shutdown, while the database is still open."""
        self._parts: dict[object, object] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._owed: set[asyncio.Task[None]] = set()

    async def start(self) -> None:
        await self.timeouts.resume()
        if self.database.shared:
            self._rounds.start()

    def part(self, make: Callable[["App"], T]) -> T:
        """A feature's own long-lived object, made on first use."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(T, self._parts[make])

    def changed(self, encounter: Encounter) -> None:
        self.boards.touch(encounter)
        self.timeouts.set(encounter.channel_id, encounter.guild_id, encounter.header.due_at)

    def in_background(self, work: Coroutine[object, object, None]) -> None:
        """Its failure is logged, and fails no action."""
        self._spawn(work)

    def before_stopping(self, work: Coroutine[object, object, None]) -> None:
        """Background work that a clean stop waits for."""
        self._owed.add(self._spawn(work))

    def _spawn(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        self._owed.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    async def drain(self) -> None:
        """Takes no more interactions, and lets those in flight finish and answer."""
        self.door.closed = True
        self.timeouts.stop()
        self.boards.flush()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while unfinished := {*self.door.inside, *self._owed}:
                    await asyncio.wait(unfinished)

    async def close(self) -> None:
        self.door.closed = True
        for part in (self.timeouts, self.boards, self._rounds):
            part.stop()
        unfinished = {*self.door.inside, *self._tasks}
        for task in unfinished:
            task.cancel()
        await asyncio.gather(*unfinished, return_exceptions=True)
        for close in self.closers:
            await close()
        await self.database.close()


class _HasApp(Protocol):
    app: App


def app_of(client: discord.Client) -> App:
    return cast(_HasApp, client).app
