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
from bot.store.encounters import BoardIds, BoardWrite, boards_of
from cogs.runtime.access import ARCHIVED
from cogs.runtime.background import Background
from cogs.runtime.outbox import Outbox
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
        self._unpinned: Recent[int, None] = Recent()
        """Boards that could not be pinned, which /encounter status tries again."""
        self._stopping = False

    def touch(self, encounter: Encounter) -> None:
        """A burst of changes becomes one edit."""
        self._schedule(encounter, self._delay)

    def adopt(self, encounter: Encounter, message_id: int) -> None:
        """This message, just posted, is kept up to date from now on, as the first board or as its one copy."""
        self._outbox.access.review(encounter.channel_id)
        self._note_posted(encounter, board(encounter), message_id)
        self._background.before_stopping(self._guarded(_light(encounter)))

    async def redraw(self, channel_id: int, message_id: int) -> bool:
        """Has this message edited even if nothing has changed, provided that it is a board. Returns whether it is."""
        encounter = await self._encounters.latest(channel_id)
        if encounter is None or message_id not in await boards_of(self._database, encounter.id):
            return False
        self._shown[message_id] = _Shown(encounter.header.open, 0)
        self.touch(encounter)
        return True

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
        await self._guarded(encounter)

    async def _guarded(self, encounter: Encounter) -> None:
        try:
            async with self._locks[encounter.id]:
                await self._take_over(encounter)
                if whole := await self._newest(encounter):
                    await self._edit(encounter := whole)
            # With several processes, another may have shown a later version before this edit landed.
            if self._database.shared:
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
        if self._outbox.access.is_shut(encounter.channel_id):
            return
        ids = await boards_of(self._database, encounter.id)
        if ids.pinned is None:
            return
        message, was, is_open = board(encounter), self._shown.get(ids.pinned), encounter.header.open
        kept = BoardIds(*[each if each and await self._show(encounter, message, each) else None for each in ids])
        if kept.pinned is None and is_open:
            await self._outbox.budget()
            ready = await self._outbox.prepare(message, encounter.guild_id)
            # Two processes that both replace this board get one message.
            fresh = await self._outbox.post(encounter.channel_id, ready, nonce=f"b{ids.pinned}")
            if fresh:
                self._shown[fresh] = _Shown(is_open, hash(repr(message)))
            kept = kept._replace(pinned=fresh)
        await self._store(encounter, ids, kept._replace(pinned=kept.pinned or ids.pinned))
        if kept.pinned == ids.pinned and is_open != (was.open if was else True):
            await self._pin(encounter, ids.pinned)

    async def _show(self, encounter: Encounter, message: Message, message_id: int) -> bool:
        """False if the message is gone, or takes no more edits."""
        now = _Shown(encounter.header.open, hash(repr(message)))
        if self._shown.get(message_id) == now and not self._database.shared:
            return True
        await self._outbox.space_edit(encounter.channel_id, message_id)
        ready = await self._outbox.prepare(message, encounter.guild_id)
        try:
            await self._messages(encounter)(message_id).edit(**ready.arguments(editing=True))
        except discord.HTTPException as error:
            if error.code not in (UNKNOWN_MESSAGE, TOO_MANY_EDITS):
                raise
            return False
        self._shown[message_id] = now
        return True

    def _note_posted(self, encounter: Encounter, message: Message, message_id: int) -> None:
        self._shown[message_id] = _Shown(encounter.header.open, hash(repr(message)))
        self._posted.setdefault(encounter.id, []).append(message_id)

    async def _take_over(self, encounter: Encounter) -> None:
        """Of the boards that have been posted, the first and the newest are kept, and the others deleted."""
        if encounter.id not in self._posted:
            return
        ids = await boards_of(self._database, encounter.id)
        posted = set(self._posted[encounter.id])
        pinned = ids.pinned or min(posted)
        now = BoardIds(pinned, max({*posted, ids.copy or pinned} - {pinned}, default=None))
        await self._store(encounter, ids, now)
        if later := [each for each in self._posted.pop(encounter.id) if each not in posted]:
            self._posted[encounter.id] = later
        await self._delete(encounter, posted - set(now))
        if pinned == ids.pinned and pinned in self._unpinned:
            await self._pin(encounter, pinned)

    async def _store(self, encounter: Encounter, was: BoardIds, now: BoardIds) -> None:
        if now != was:
            await self._database.commit([BoardWrite(encounter.id, now)])
            await self._delete(encounter, set(filter(None, was)) - set(now))
            if now.pinned and now.pinned != was.pinned:
                await self._pin(encounter, now.pinned)

    async def _delete(self, encounter: Encounter, message_ids: set[int]) -> None:
        for old in message_ids:
            await self._outbox.tidy(encounter.channel_id, self._messages(encounter)(old).delete)

    async def _pin(self, encounter: Encounter, message_id: int) -> None:
        posted = self._messages(encounter)(message_id)
        request = posted.pin if encounter.header.open else posted.unpin
        if self._outbox.access.may_pin(encounter.channel_id) and await self._outbox.tidy(encounter.channel_id, request):
            self._unpinned.pop(message_id, None)
        else:
            self._unpinned[message_id] = None
