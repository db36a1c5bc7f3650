"""Lands the attacks whose parry question has run out of time."""

import asyncio
import logging
from collections.abc import Callable, Coroutine

import discord

from bot.display.compose import compose
from bot.display.render import Reader
from bot.game.actions.parry import TimeOut
from bot.game.server import NOBODY
from bot.game.state import Encounter
from bot.rules.refusal import Refusal
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.store.encounters import deadlines
from cogs.support.payload import payload

log = logging.getLogger(__name__)


class Timeouts:
    def __init__(
        self,
        client: discord.Client,
        encounters: Encounters,
        changed: Callable[[Encounter], None],
        in_background: Callable[[Coroutine[object, object, None]], None],
    ) -> None:
        self._client, self._encounters, self._changed, self._in_background = client, encounters, changed, in_background
        self._timers: dict[int, asyncio.TimerHandle] = {}

    async def resume(self) -> None:
        for channel_id, guild_id, due_at in await deadlines(self._encounters.database):
            self.set(channel_id, guild_id, due_at)

    def set(self, channel_id: int, guild_id: int, due_at: int | None) -> None:
        if timer := self._timers.pop(channel_id, None):
            timer.cancel()
        if due_at is not None:
            caller, wait = Caller(NOBODY, guild_id, channel_id), max(due_at - self._encounters.clock(), 0)
            self._timers[channel_id] = asyncio.get_running_loop().call_later(
                wait, lambda: self._in_background(self._land(caller))
            )

    def stop(self) -> None:
        for channel_id in list(self._timers):
            self.set(channel_id, 0, None)

    async def _land(self, caller: Caller) -> None:
        try:
            outcome = await self._encounters.act(caller, TimeOut())
        except Refusal:
            return  # the encounter has ended
        self._changed(outcome.encounter)
        if message := compose(outcome.events, Reader(encounter=outcome.encounter)):
            try:
                await self._client.get_partial_messageable(caller.channel_id).send(**await payload(message))
            except discord.HTTPException as error:
                log.warning("A result did not reach channel %s: %s", caller.channel_id, error)
