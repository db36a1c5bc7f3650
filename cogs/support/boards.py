"""Keeping each channel's board up to date, in the background."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress

import discord

from bot.display.board import board
from bot.display.message import Message
from bot.game.state import Encounter
from bot.service.encounters import Encounters
from bot.service.keyed import Cache, Locks
from bot.store.encounters import BoardWrite, board_of
from cogs.support.payload import payload

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 25
"""Half of what Discord allows, which leaves room for cards and results."""
UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10008, 30046


class Boards:
    def __init__(
        self,
        client: discord.Client,
        encounters: Encounters,
        delay: float,
        in_background: Callable[[Coroutine[object, object, None]], None],
    ) -> None:
        self._client, self._encounters, self._delay, self._in_background = client, encounters, delay, in_background
        self._due: set[int] = set()
        self._locks = Locks()
        self._shown: Cache[tuple[int, int]] = Cache(5_000)
        self._next_slot = 0.0

    def touch(self, encounter: Encounter) -> None:
        """A burst of changes becomes one edit."""
        if encounter.channel_id not in self._due:
            self._due.add(encounter.channel_id)
            self._in_background(self._refresh(encounter))

    def adopt(self, encounter: Encounter, message_id: int) -> None:
        """This message, just posted, is the board from now on."""
        self._in_background(self._adopt_and_catch_up(encounter, message_id))

    async def budget(self) -> None:
        """Waits for a turn at the one allowance of background requests."""
        now = asyncio.get_running_loop().time()
        slot = max(self._next_slot, now)
        self._next_slot = slot + (1 / REQUESTS_A_SECOND if self._delay else 0)
        await asyncio.sleep(slot - now)

    def _channel(self, encounter: Encounter) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(encounter.channel_id, guild_id=encounter.guild_id)

    async def _refresh(self, touched: Encounter) -> None:
        try:
            await asyncio.sleep(self._delay)
            await self.budget()
        finally:
            self._due.discard(touched.channel_id)
        async with self._locks[touched.channel_id]:
            latest = await self._encounters.latest(touched.channel_id)
            for encounter in filter(None, [touched if latest and latest.id != touched.id else None, latest]):
                try:
                    await self._edit(encounter)
                except discord.HTTPException as error:
                    log.warning("The board in channel %s was not refreshed: %s", encounter.channel_id, error)

    async def _edit(self, encounter: Encounter) -> None:
        message_id = await board_of(self._encounters.database, encounter.id)
        if message_id is None:
            return
        message = board(encounter)
        was = await self._shown.get(message_id, _unknown)
        if was == (now := _fingerprint(encounter, message)):
            return
        posted = self._channel(encounter).get_partial_message(message_id)
        try:
            await posted.edit(**await payload(message, editing=True))
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, TOO_MANY_EDITS) or not encounter.header.open:
                raise
            await self.budget()
            fresh = await self._channel(encounter).send(**await payload(message))
            await self._adopt(encounter, fresh.id)
            return
        self._shown.put(message_id, now)
        if not encounter.header.open or was[0] == 0:
            await self._try(posted.pin() if encounter.header.open else posted.unpin())

    async def _adopt_and_catch_up(self, encounter: Encounter, message_id: int) -> None:
        async with self._locks[encounter.channel_id]:
            await self._adopt(encounter, message_id)
        latest = await self._encounters.latest(encounter.channel_id)
        if latest and latest.version != encounter.version:
            self.touch(latest)

    async def _adopt(self, encounter: Encounter, message_id: int) -> None:
        old = await board_of(self._encounters.database, encounter.id)
        await self._encounters.database.commit([BoardWrite(encounter.id, message_id)])
        self._shown.put(message_id, _fingerprint(encounter, board(encounter)))
        if old:
            await self._try(self._channel(encounter).get_partial_message(old).delete())
        await self._try(self._channel(encounter).get_partial_message(message_id).pin())

    async def _try(self, request: Coroutine[object, object, None]) -> None:
        """Pinning and tidying are done where they are allowed."""
        try:
            await self.budget()
            with suppress(discord.HTTPException):
                await request
        finally:
            request.close()


def _fingerprint(encounter: Encounter, message: Message) -> tuple[int, int]:
    return int(encounter.header.open), hash(repr(message))


async def _unknown() -> tuple[int, int]:
    return -1, 0
