"""The running bot's parts, as the cogs reach them."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Coroutine
from typing import Protocol, TypeVar, cast

import discord

from bot.game.state import Encounter
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from bot.settings import Settings
from bot.store.database import Database
from cogs.support.boards import Boards
from cogs.support.timeouts import Timeouts

log = logging.getLogger(__name__)
T = TypeVar("T")


class App:
    def __init__(
        self, client: discord.Client, settings: Settings, database: Database, generator: random.Random | None
    ) -> None:
        self.client = client
        self.settings = settings
        self.database = database
        self.servers = Servers(database)
        self.encounters = Encounters(database, self.servers, generator)
        self.boards = Boards(client, self.encounters, settings.board_delay, self.in_background)
        self.timeouts = Timeouts(client, self.encounters, self.changed, self.in_background)
        self.closers: list[Callable[[], Awaitable[None]]] = []
        """Run at shutdown, while the database is still open."""
        self._parts: dict[object, object] = {}
        self._tasks: set[asyncio.Task[None]] = set()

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
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)

    async def close(self) -> None:
        self.timeouts.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for close in self.closers:
            await close()
        await self.database.close()


class _HasApp(Protocol):
    app: App


def app_of(client: discord.Client) -> App:
    return cast(_HasApp, client).app
