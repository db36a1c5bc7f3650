"""Keeping each channel's board up to date, in the background."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import discord

from bot.display.core import Message
from bot.display.encounter.board import board
from bot.game.core import Encounter
from bot.service.encounters import Encounters
from bot.service.keyed import Locks
from bot.store.database import Unavailable, Uncertain
from bot.store.encounters import BoardWrite, board_of
from cogs.runtime.access import ARCHIVED
from cogs.runtime.background import Background
from cogs.runtime.outbox import Outbox
from cogs.runtime.payload import prepare
from cogs.runtime.recent import Recent
from cogs.runtime.retry import FAILURES, code_of, describe, may_pass

log = logging.getLogger(__name__)

UNKNOWN_MESSAGE, TOO_MANY_EDITS = 10008, 30046
FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 1, 120


class _Shown(NamedTuple):
    open: bool
    fingerprint: int


def _light(encounter: Encounter) -> Encounter:
    """What waits in the queue. An open encounter is read again at its turn; an ended one may be replaced by then."""
    return replace(encounter, combatants={}) if encounter.header.open else encounter


class Boards:
    def __init__(
        self, client: discord.Client, encounters: Encounters, outbox: Outbox, background: Background, delay: float
    ) -> None:
        self._client = client
        self._encounters = encounters
        self._outbox = outbox
        self._background = background
        self._delay = delay
        self._database = encounters.database
        self._due: dict[int, Encounter] = {}
        """By id, the encounters whose boards are behind."""
        self._posted: dict[int, list[int]] = {}
        """By encounter, new boards that the database does not yet know of."""
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._retry_after: dict[int, float] = {}
        self._locks = Locks()
        self._shown: Recent[int, _Shown] = Recent()
        self._stopping = False

    def touch(self, encounter: Encounter) -> None:
        """A burst of changes becomes one edit."""
        self._schedule(encounter, self._delay)

    def adopt(self, encounter: Encounter, message_id: int) -> None:
        """This message, just posted, is the board from now on."""
        self._outbox.access.review(encounter.channel_id)
        self._note_posted(encounter, board(encounter), message_id)
        self._background.before_stopping(self._guarded(_light(encounter), adopting=True))

    def flush(self) -> None:
        """Starts every edit that is waiting, since the process is about to stop."""
        self._stopping = True
        for encounter_id in list(self._timers):
            self._start(encounter_id)

    def stop(self) -> None:
        self._stopping = True
        while self._timers:
            self._timers.popitem()[1].cancel()

    def _schedule(self, encounter: Encounter, delay: float) -> None:
        waiting = self._due.get(encounter.id)
        if waiting is None or waiting.version < encounter.version:
            self._due[encounter.id] = _light(encounter)
        if waiting is None and delay and not self._stopping:
            self._timers[encounter.id] = asyncio.get_running_loop().call_later(delay, self._start, encounter.id)
        elif waiting is None:
            self._start(encounter.id)

    def _start(self, encounter_id: int) -> None:
        if timer := self._timers.pop(encounter_id, None):
            timer.cancel()
        self._background.before_stopping(self._refresh(encounter_id))

    async def _refresh(self, encounter_id: int) -> None:
        await self._outbox.budget()
        # It stays due while an earlier edit is held up, so that edits cannot pile up behind that one.
        async with self._locks[encounter_id]:
            encounter = self._due.pop(encounter_id)
        await self._guarded(encounter, adopting=False)

    async def _guarded(self, encounter: Encounter, *, adopting: bool) -> None:
        try:
            async with self._locks[encounter.id]:
                await self._take_over(encounter)
                if not adopting and (whole := await self._newest(encounter)):
                    await self._edit(encounter := whole)
            # With several processes, another may have shown a later version before this edit landed.
            if adopting or self._database.shared:
                newest = await self._newest(encounter)
                if newest and newest.version != encounter.version:
                    self.touch(newest)
        except (Unavailable, Uncertain, *FAILURES) as error:
            log.warning("The board in channel %s was not refreshed: %s", encounter.channel_id, describe(error))
            if may_pass(error) and not self._stopping:
                wait = self._retry_after.get(encounter.id, FIRST_RETRY_SECONDS)
                self._retry_after[encounter.id] = min(2 * wait, LAST_RETRY_SECONDS)
                return self._schedule(encounter, wait)
            if code_of(error) != ARCHIVED:  # the next result that is posted reopens the thread
                self._outbox.access.refused(encounter.channel_id, error)
        self._retry_after.pop(encounter.id, None)
        return None

    async def _newest(self, encounter: Encounter) -> Encounter | None:
        latest = await self._encounters.latest(encounter.channel_id)
        if latest and latest.id == encounter.id:
            return latest
        return None if encounter.header.open else encounter

    def _messages(self, encounter: Encounter) -> Callable[[int], discord.PartialMessage]:
        channel = self._client.get_partial_messageable(encounter.channel_id, guild_id=encounter.guild_id)
        return channel.get_partial_message

    async def _edit(self, encounter: Encounter) -> None:
        outbox, database = self._outbox, self._database
        if outbox.access.is_shut(encounter.channel_id) or not (message_id := await board_of(database, encounter.id)):
            return
        message, was = board(encounter), self._shown.get(message_id)
        now = _Shown(encounter.header.open, hash(repr(message)))
        if was == now and not database.shared:
            return
        posted = self._messages(encounter)(message_id)
        try:
            await posted.edit(**(await prepare(message)).arguments(editing=True))
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                raise
            if now.open:
                await self._repost(encounter, message, message_id)
                return
        self._shown[message_id] = now
        if not now.open or (was and not was.open):
            await self._pin(encounter, message_id)

    async def _repost(self, encounter: Encounter, message: Message, old_id: int) -> None:
        await self._outbox.budget()
        # Two processes that both replace this board get one message.
        if fresh := await self._outbox.post(encounter.channel_id, message, nonce=f"b{old_id}"):
            self._note_posted(encounter, message, fresh)
            await self._take_over(encounter)

    def _note_posted(self, encounter: Encounter, message: Message, message_id: int) -> None:
        self._shown[message_id] = _Shown(encounter.header.open, hash(repr(message)))
        self._posted.setdefault(encounter.id, []).append(message_id)

    async def _take_over(self, encounter: Encounter) -> None:
        """Stores the newest board that has been posted, pins it, and deletes the others."""
        if encounter.id not in self._posted:
            return
        boards = {await board_of(self._database, encounter.id) or 0, *self._posted[encounter.id]} - {0}
        newest = max(boards)
        await self._database.commit([BoardWrite(encounter.id, newest)])
        if later := [posted for posted in self._posted.pop(encounter.id) if posted not in boards]:
            self._posted[encounter.id] = later
        for old in boards - {newest}:
            await self._outbox.tidy(encounter.channel_id, self._messages(encounter)(old).delete)
        await self._pin(encounter, newest)

    async def _pin(self, encounter: Encounter, message_id: int) -> None:
        if self._outbox.access.may_pin(encounter.channel_id):
            posted = self._messages(encounter)(message_id)
            await self._outbox.tidy(encounter.channel_id, posted.pin if encounter.header.open else posted.unpin)
