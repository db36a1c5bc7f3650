"""The running bot's parts, as the cogs reach them."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol, TypeVar, cast

import discord
from discord.ext import commands

from bot.game.core import Encounter
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from bot.settings import Settings
from bot.store.database import Database
from cogs.runtime.admission import Admission
from cogs.runtime.background import Background
from cogs.runtime.boards import Boards
from cogs.runtime.outbox import BACKGROUND_REQUESTS_A_SECOND, Outbox
from cogs.runtime.polling import Polling
from cogs.runtime.shards import Shards
from cogs.runtime.timeouts import Timeouts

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
        self.background = Background()
        allowance = BACKGROUND_REQUESTS_A_SECOND * self.shards.share if settings.board_delay else None
        self.outbox = Outbox(client, database, allowance, lambda: len(self.admission.inside) > BUSY)
        self.admission: Admission = Admission(database, self.outbox, self.background)
        self.boards = Boards(client, self.encounters, self.outbox, self.background, settings.board_delay)
        self.timeouts = Timeouts(self.encounters, self.shards, self.outbox, self.boards, self.background)
        self._polling = Polling(self.encounters, self.timeouts, self.background)
        self.closers: list[Callable[[], Awaitable[None]]] = []
        """Run at shutdown, while the database is still open."""
        self.change_watchers: list[Callable[[Encounter], None]] = []
        """Told of an encounter once what someone did to it has been announced."""
        self._parts: dict[object, object] = {}

    async def start(self) -> None:
        await self.timeouts.resume()
        if self.database.shared:
            self._polling.wake()
            for event in ("on_connect", "on_interaction"):
                cast(commands.Bot, self.client).add_listener(self._stirred, event)

    async def _stirred(self, *_: object) -> None:
        self._polling.wake()

    def part(self, make: Callable[["App"], T]) -> T:
        """A feature's own long-lived object, made on first use."""
        if make not in self._parts:
            self._parts[make] = make(self)
        return cast(T, self._parts[make])

    def changed(self, encounter: Encounter) -> None:
        self.boards.touch(encounter)
        self.timeouts.set(encounter.channel_id, encounter.guild_id, encounter.header.due_at)
        for watcher in self.change_watchers:
            watcher(encounter)

    async def drain(self) -> None:
        """Takes no more interactions, and lets those in flight finish and answer."""
        self.admission.closed = True
        self.timeouts.stop()
        self.boards.flush()
        with suppress(TimeoutError):
            async with asyncio.timeout(DRAIN_SECONDS):
                while unfinished := {*self.admission.inside, *self.background.owed}:
                    await asyncio.wait(unfinished)

    async def close(self) -> None:
        self.admission.closed = True
        for part in (self.timeouts, self.boards, self._polling):
            part.stop()
        unfinished = {*self.admission.inside, *self.background.tasks}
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
