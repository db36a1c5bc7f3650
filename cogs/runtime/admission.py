"""Lets each interaction in once, in fair turn, and sees it out."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.display.core import Tone, notice
from bot.store import claims
from bot.store.database import Database, Unavailable, Uncertain
from cogs.runtime.background import Background
from cogs.runtime.outbox import Outbox
from cogs.runtime.recent import Recent
from cogs.runtime.responder import Responder
from cogs.runtime.retry import FAILURES

AT_ONCE = 4
"""Commands of one person in one channel. More wait for these."""
MOST_WAITING = 1_000
"""Interactions of one person in all. More are dropped."""
YIELD_SECONDS = 1.2
FLOODING = "You have sent more commands than I can keep up with, so I am skipping some. Wait for the answers."
RESTARTING = "The bot is restarting, so nothing was changed. Try again in a moment."


@dataclass
class _Visitor:
    """One person's interactions that have not yet ended."""

    count: int = 0
    warned: bool = False
    turnstile: asyncio.Lock = field(default_factory=asyncio.Lock)
    seats: dict[int | None, asyncio.Semaphore] = field(default_factory=dict)


class Admission:
    def __init__(self, database: Database, outbox: Outbox, background: Background) -> None:
        self._database, self._outbox, self._background = database, outbox, background
        self._seen: Recent[int, None] = Recent(20_000)
        self._visitors: dict[int, _Visitor] = {}
        self.inside: set[asyncio.Task[object]] = set()
        self.closed = False

    async def admit(self, interaction: discord.Interaction, responder: Responder | None) -> bool:
        """Whether the current task should handle it. Autocomplete has no responder."""
        if interaction.id in self._seen or (self.closed and self._database.shared):
            return _ignore(responder)  # during a deploy, the new process takes it
        self._seen[interaction.id] = None
        visitor = self._visitors.get(interaction.user.id) or _Visitor()
        if self.closed or visitor.count >= MOST_WAITING:
            if responder and (self.closed or not visitor.warned):
                visitor.warned = True
                await responder.remark(notice(RESTARTING if self.closed else FLOODING, Tone.ASK))
            return _ignore(responder)
        task = self._enter(interaction, visitor)
        if responder and self._database.shared and not await self._claim(interaction):
            return _ignore(responder)
        self._outbox.access.note(interaction)
        self._outbox.people.note(interaction)
        task.add_done_callback(lambda _: self._see_out(interaction, responder))
        if responder:
            seats = visitor.seats.setdefault(interaction.channel_id, asyncio.Semaphore(AT_ONCE))
            await seats.acquire()
            task.add_done_callback(lambda _: seats.release())
        if visitor.count > 1:
            # One of a person's backlog starts in each round of the event loop, so others never wait for all of it.
            async with visitor.turnstile:
                await asyncio.sleep(0)
        return True

    def _enter(self, interaction: discord.Interaction, visitor: _Visitor) -> asyncio.Task[object]:
        def leave(task: asyncio.Task[object]) -> None:
            self.inside.discard(task)
            visitor.count -= 1
            if not visitor.count:
                del self._visitors[interaction.user.id]

        task = asyncio.current_task()
        assert task
        self._visitors[interaction.user.id] = visitor
        visitor.count += 1
        self.inside.add(task)
        task.add_done_callback(leave)
        return task

    async def _claim(self, interaction: discord.Interaction) -> bool:
        """Two processes on one shard both hear of it. Only one may act or answer."""
        try:
            return await claims.claim(self._database, interaction.id, int(time.time()))
        except (Unavailable, Uncertain) as error:
            # The database may be shutting out only this process, as it does an old one after an upgrade.
            await asyncio.sleep(YIELD_SECONDS)
            raise Unavailable from error

    def _see_out(self, interaction: discord.Interaction, responder: Responder | None) -> None:
        interaction.extras.clear()  # its call points back at it, and both would wait for the cycle collector
        if responder is None:
            if not interaction.response.is_done():
                self._background.before_stopping(_offer_nothing(interaction))
        elif responder.is_open:
            channel_id = interaction.channel_id or 0
            for message in self._outbox.take_held(interaction.user.id, channel_id):
                self._background.before_stopping(responder.remark(message))
            if advice := self._outbox.access.take_advice(channel_id):
                self._background.before_stopping(responder.remark(notice(advice, Tone.ASK)))


def _ignore(responder: Responder | None) -> bool:
    if responder:
        responder.abandon()
    return False


async def _offer_nothing(interaction: discord.Interaction) -> None:
    """discord.py only logs a failed autocomplete, and would leave the list loading."""
    with suppress(*FAILURES):
        await interaction.response.autocomplete([])
