"""Timers for parry questions, reminders and deadlines."""

import asyncio
import logging

from bot.display.core import Reader
from bot.display.encounter.next_step import result
from bot.game.combat.parry import TimeOut
from bot.game.core import NOBODY
from bot.rules.core import Refusal
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.store.database import Conflict, Unavailable, Uncertain
from bot.store.encounters import deadlines
from cogs.runtime.alerts import alert_referees
from cogs.runtime.background import Background
from cogs.runtime.boards import Boards
from cogs.runtime.outbox import Outbox
from cogs.runtime.shards import Shards

log = logging.getLogger(__name__)

RETRY_SECONDS = 3
GRACE_SECONDS = 10
"""How long a deadline is left to the process that serves its server."""
NEAR_SECONDS = 600
"""Only what is due so soon has a timer. The rest stays in the database, with one timer for the next look at it."""


class Timeouts:
    """A timer is only ever brought forward, never cancelled. One that finds nothing due changes nothing."""

    def __init__(
        self, encounters: Encounters, shards: Shards, outbox: Outbox, boards: Boards, background: Background
    ) -> None:
        self._encounters = encounters
        self._shards = shards
        self._outbox = outbox
        self._boards = boards
        self._background = background
        self._timers: dict[int, tuple[float, asyncio.TimerHandle]] = {}
        self._next_look: tuple[float, asyncio.TimerHandle] | None = None
        self._stopped = False

    async def resume(self) -> None:
        """Sets this process's timers from the database."""
        near = int(self._encounters.clock()) + NEAR_SECONDS
        for channel_id, guild_id, due_at in await deadlines(self._encounters.database, near):
            if due_at > near:
                self._look_before(due_at)
            elif self._shards.serves(guild_id):
                self.set(channel_id, guild_id, due_at)
            elif self._shards.leads and self._encounters.database.shared:
                # A button in a DM reaches only shard 0, so the server's own process may not know of this one.
                self.set(channel_id, guild_id, due_at + GRACE_SECONDS)

    def set(self, channel_id: int, guild_id: int, due_at: float | None) -> None:
        if due_at is None or self._stopped:
            return
        if due_at > self._encounters.clock() + NEAR_SECONDS + GRACE_SECONDS:
            self._look_before(due_at)
            return
        if held := self._timers.get(channel_id):
            if held[0] <= due_at:
                return
            held[1].cancel()
        wait = max(due_at - self._encounters.clock(), 0)
        timer = asyncio.get_running_loop().call_later(wait, self._ring, Caller(NOBODY, guild_id, channel_id))
        self._timers[channel_id] = due_at, timer

    def _look_before(self, due_at: float) -> None:
        self._look_at(due_at - NEAR_SECONDS / 2)

    def _look_at(self, time: float) -> None:
        if self._stopped or (self._next_look and self._next_look[0] <= time):
            return
        if self._next_look:
            self._next_look[1].cancel()
        wait = max(time - self._encounters.clock(), 0)
        self._next_look = (
            time,
            asyncio.get_running_loop().call_later(wait, lambda: self._background.start(self._look())),
        )

    async def _look(self) -> None:
        self._next_look = None
        try:
            await self.resume()
        except (Unavailable, Uncertain, Conflict):
            log.warning("The deadlines could not be read, and will be tried again")
            self._look_at(self._encounters.clock() + RETRY_SECONDS)

    def stop(self) -> None:
        self._stopped = True
        if self._next_look:
            self._next_look[1].cancel()
        while self._timers:
            self._timers.popitem()[1][1].cancel()

    def _ring(self, caller: Caller) -> None:
        del self._timers[caller.channel_id]
        self._background.before_stopping(self._land(caller))

    async def _land(self, caller: Caller) -> None:
        try:
            outcome = await self._encounters.act(caller, TimeOut())
        except Refusal:
            return  # the encounter has ended
        except (Unavailable, Uncertain, Conflict):
            log.warning("A deadline in channel %s could not be met, and will be tried again", caller.channel_id)
            self.set(caller.channel_id, caller.guild_id, self._encounters.clock() + RETRY_SECONDS)
            return
        self.set(caller.channel_id, caller.guild_id, outcome.encounter.header.due_at)
        if message := result(outcome.events, Reader(encounter=outcome.encounter), outcome.encounter.version):
            await self._outbox.post(caller.channel_id, await self._outbox.prepare(message, caller.guild_id))
        await alert_referees(self._outbox, outcome, NOBODY.user)
        if outcome.recorded:
            self._boards.touch(outcome.encounter)  # after the post, which reopens an archived thread
