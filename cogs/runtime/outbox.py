"""Everything that the bot sends other than in reply to an interaction."""

import asyncio
import functools
import logging
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta

import discord

from bot.display.core import Message
from bot.store.database import Database
from bot.store.pictures import load_picture
from cogs.runtime.access import Access
from cogs.runtime.payload import Prepared, prepare
from cogs.runtime.people import People
from cogs.runtime.recent import Recent
from cogs.runtime.retry import BRIEFLY, FAILURES, PATIENTLY, code_of, describe, persist

log = logging.getLogger(__name__)

BACKGROUND_REQUESTS_A_SECOND = 25
"""Half of what Discord allows a bot, which leaves room for cards and results."""
SLOWER_WHEN_BUSY = 4
"""An answer has a deadline, and a board has none."""
DMS_TOO_FAST = 40003
CLOSED_DMS_SECONDS = 60
MOST_HELD = 3
OLD_MESSAGE = timedelta(hours=1)
OLD_EDIT_SECONDS = 2.5
"""Discord allows a channel about three edits of old messages in six seconds."""


class Outbox:
    def __init__(
        self, client: discord.Client, database: Database, requests_a_second: float | None, is_busy: Callable[[], bool]
    ) -> None:
        self._database = database
        self.access = Access(client)
        self.people = People()
        self._client = client
        self._gap = 1 / requests_a_second if requests_a_second else 0
        self._is_busy = is_busy
        self._queue = asyncio.Lock()
        self._next_slot = 0.0
        self._next_old_edit: Recent[int, float] = Recent()
        self._closed_dms: Recent[int, float] = Recent()
        self._held: Recent[tuple[int, int], list[Message]] = Recent(200)

    async def budget(self) -> None:
        """Waits for a turn at the one allowance of background requests."""
        async with self._queue:
            await asyncio.sleep(self._next_slot - time.monotonic())
            self._next_slot = time.monotonic() + self._gap * (SLOWER_WHEN_BUSY if self._is_busy() else 1)

    async def space_edit(self, channel_id: int, message_id: int) -> None:
        """Waits until a message may be edited. Only an old one has to wait."""
        if self._gap and discord.utils.utcnow() - discord.utils.snowflake_time(message_id) > OLD_MESSAGE:
            turn = max(self._next_old_edit.get(channel_id, 0), time.monotonic())
            self._next_old_edit[channel_id] = turn + OLD_EDIT_SECONDS
            await asyncio.sleep(turn - time.monotonic())

    async def prepare(self, message: Message, guild_id: int | None) -> Prepared:
        backdrops = functools.partial(load_picture, self._database, guild_id or 0)
        return await prepare(self.people.named_in(message, guild_id), backdrops)

    async def post(self, channel_id: int, message: Prepared, *, nonce: str | None = None) -> int | None:
        """The message's id, or None if the channel would not take it. Discord posts one message for one nonce."""
        if self.access.is_shut(channel_id):
            return None
        try:
            return await _send(self._client.get_partial_messageable(channel_id), message, PATIENTLY, nonce)
        except FAILURES as error:
            log.warning("A message did not reach channel %s: %s", channel_id, describe(error))
            self.access.refused(channel_id, error)
            return None

    async def dm(self, user_id: int, message: Prepared) -> bool:
        if time.monotonic() < self._closed_dms.get(user_id, 0):
            return False
        try:
            channel = await persist(lambda: self._client.create_dm(discord.Object(user_id)), BRIEFLY)
            await _send(channel, message, BRIEFLY)
        except FAILURES as error:
            log.debug("A DM failed: %s", describe(error))
            if isinstance(error, discord.Forbidden) or code_of(error) == DMS_TOO_FAST:
                self._closed_dms[user_id] = time.monotonic() + CLOSED_DMS_SECONDS
            return False
        return True

    async def tidy(self, channel_id: int, request: Callable[[], Awaitable[object]]) -> bool:
        """Pinning, and taking away what is spent, are done where they are allowed. Returns whether it was done."""
        if not self.access.is_shut(channel_id):
            await self.budget()
            try:
                await persist(request, BRIEFLY)
            except FAILURES as error:
                log.debug("Channel %s was not tidied: %s", channel_id, describe(error))
            else:
                return True
        return False

    def hold(self, user_id: int, channel_id: int, message: Message) -> None:
        """Keeps a private message that could not be delivered, until its reader next uses the bot there."""
        self._held[user_id, channel_id] = [*self._held.get((user_id, channel_id), []), message][-MOST_HELD:]

    def take_held(self, user_id: int, channel_id: int) -> list[Message]:
        return self._held.pop((user_id, channel_id), [])


async def _send(
    place: discord.abc.Messageable, ready: Prepared, pauses: Sequence[float], nonce: str | None = None
) -> int:
    once = nonce or secrets.token_hex(12)
    sent: discord.Message = await persist(lambda: place.send(**ready.arguments(), nonce=once), pauses)
    return sent.id
