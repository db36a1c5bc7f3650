"""Answering one interaction in time, once, and in private or in public as meant."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, TypeVar

import discord

from bot.display.core import Message, Tone, notice
from cogs.runtime.background import Background
from cogs.runtime.outbox import Outbox
from cogs.runtime.payload import Prepared, laid_out, unchanged
from cogs.runtime.retry import BRIEFLY, FAILURES, code_of, describe, persist

log = logging.getLogger(__name__)
T = TypeVar("T")

DEFER_AFTER = 1.8
"""Seconds, of the three that Discord allows."""
REPLY_SECONDS = 30
NOT_TAKEN = "Discord would not take my answer. `/encounter log` shows whether anything was recorded."
ALREADY_ANSWERED = 40060
EXPIRED = (10062, 10015, 50027)
"""An unknown interaction, an unknown webhook, and a token that has run out."""


class Responder:
    """A deferral is always private, so that a secret can never fill a public one."""

    def __init__(self, interaction: discord.Interaction, outbox: Outbox, background: Background) -> None:
        self._interaction = interaction
        self._outbox = outbox
        self._turn = asyncio.Lock()
        self._acknowledged = self._thinking = self._expired = self._panel_is_original = False
        self._expected: tuple[Message | None, Prepared | None] = None, None
        self.answered = False
        self.holds_a_pick = False
        """A menu was used. Discord shows it as picked, and lets nobody pick that again, until its message is edited."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, lambda: background.start(self.defer()))

    def abandon(self) -> None:
        self._timer.cancel()

    async def defer(self) -> None:
        self._timer.cancel()
        async with self._turn:
            await self._clear_private_pick()
            if self._is_fresh:
                response = self._interaction.response
                await self._respond(lambda: response.defer(ephemeral=True, thinking=True), thinking=True)

    async def send(self, message: Message, *, private: bool) -> int | None:
        """The id of the reply. A private message that no reply can carry goes by DM, or else waits for its reader."""
        if not private:
            return await self.publish(message, self._channel_id)
        ready = await self._prepare(message)
        sent = await self._reply(ready, private=True)
        if sent is None and await self._dm(ready):
            await self.remark(notice("Sent to your DMs."))
        elif sent is None:
            await self.remark(notice(NOT_TAKEN, Tone.ASK))
            self._outbox.hold(self.user, self._channel_id, message)
        return sent

    async def remark(self, message: Message) -> None:
        """Privately, for what is of no use once the moment has passed."""
        await self._reply(await self._prepare(message), private=True)

    async def send_by_dm(self, message: Message) -> None:
        """Where DMs are closed, it goes privately to the channel."""
        if not (self._interaction.guild_id and await self._dm(await self._prepare(message))):
            await self.send(message, private=True)

    async def publish(self, message: Message, channel_id: int) -> int | None:
        """A result that is already stored must reach the table, even when the reply cannot carry it."""
        ready, here = await self._prepare(message), channel_id == self._channel_id
        if here and (sent := await self._first_reply(ready, private=False)) is not None:
            return sent
        # A post comes before a follow-up, because its nonce makes it safe to repeat.
        may_post = self._outbox.access.may_post(channel_id)
        sent = await self._outbox.post(channel_id, ready) if may_post else None
        if here:
            await self._stop_thinking()
            sent = sent or await self._reply(ready, private=False)
        if sent is None and not may_post:
            sent = await self._outbox.post(channel_id, ready)
        if sent and here and self._is_fresh:
            await self.remark(notice("Done."))  # or Discord would call it failed, and it would be tried again
        if sent is None:
            advice = self._outbox.access.advice(channel_id)
            await self.send(notice(f"This counts, but the table has not seen it. {advice}", Tone.ASK), private=True)
            await self.send(replace(message, pings=()), private=True)
        return sent

    async def replace(self, message: Message) -> None:
        """Swaps the private message whose control was used. From any other, it sends a new private one."""
        if not await self.redraw(message):
            await self.remark(message)

    async def redraw(self, message: Message, *, public: bool = False) -> bool:
        """Swaps the message whose control was used, if it is private or public as meant. Returns whether it did."""
        if self._interaction.message is None or self.is_from_a_panel == public:
            return False
        ready, interaction = await self._prepare(message), self._interaction
        self._timer.cancel()
        async with self._turn:
            if self._is_fresh:
                await self._respond(lambda: interaction.response.edit_message(**ready.arguments(editing=True)))
                done = self._panel_is_original = self._acknowledged and not self._thinking
            else:
                done = self._panel_is_original and await self._edit_original(ready) is not None
            self.answered |= done
            self.holds_a_pick &= not done
            return done

    async def open_form(self, form: discord.ui.Modal) -> bool:
        """A form can only be the first response. Returns whether it still could be."""
        self._timer.cancel()
        async with self._turn:
            if not self._is_fresh:
                return False
            self.answered = True
            await self._respond(lambda: self._interaction.response.send_modal(form))
            return True

    async def show_progress(self, message: Message) -> None:
        """Privately, in place of whatever this has shown before."""
        if self.answered:
            await self._edit_original(await self._prepare(message))
        else:
            await self.send(message, private=True)

    @property
    def user(self) -> int:
        return self._interaction.user.id

    @property
    def is_open(self) -> bool:
        """Whether it has been answered, and can carry more."""
        return self.answered and not self._expired and not self._is_fresh

    @property
    def _channel_id(self) -> int:
        return self._interaction.channel_id or 0

    @property
    def _is_fresh(self) -> bool:
        return not (self._acknowledged or self._expired or self._interaction.response.is_done())

    @property
    def is_from_a_panel(self) -> bool:
        return self._interaction.message is not None and self._interaction.message.flags.ephemeral

    def expect(self, message: Message) -> None:
        """Does now the work of sending a message that will probably be sent."""
        self._expected = message, laid_out(self._outbox.people.named_in(message, self._interaction.guild_id))

    async def _prepare(self, message: Message) -> Prepared:
        (expected, ready), self._expected = self._expected, (None, None)
        return (
            ready if ready and message is expected else await self._outbox.prepare(message, self._interaction.guild_id)
        )

    async def _clear_private_pick(self) -> None:
        """Only the first response can edit a private message, so that comes before whatever else is said."""
        pressed = self._interaction.message
        if self.holds_a_pick and pressed and self.is_from_a_panel and self._is_fresh:
            await self._respond(lambda: self._interaction.response.edit_message(**unchanged(pressed)))
            self.holds_a_pick, self._panel_is_original = False, self._acknowledged and not self._thinking

    async def _edit_original(self, ready: Prepared) -> int | None:
        message = await self._request(lambda: self._interaction.edit_original_response(**ready.arguments(editing=True)))
        self._thinking = self._thinking and message is None
        return message.id if message else None

    async def _dm(self, ready: Prepared) -> bool:
        return await self._outbox.dm(self.user, ready)

    async def _reply(self, ready: Prepared, *, private: bool) -> int | None:
        if (sent := await self._first_reply(ready, private=private)) is not None:
            return sent
        if not private:
            await self._stop_thinking()
        async with self._turn:
            if self._expired or self._is_fresh:
                return None
            if self._thinking:
                # Until the deferral is filled, Discord would put a follow-up in its place, and keep that private.
                return await self._edit_original(ready) if private else None
            followup = self._interaction.followup
            message = await self._request(lambda: followup.send(**ready.arguments(), ephemeral=private, wait=True))
            return message.id if message else None

    async def _first_reply(self, ready: Prepared, *, private: bool) -> int | None:
        self._timer.cancel()
        async with self._turn:
            self.answered = True
            await self._clear_private_pick()
            if not self._is_fresh:
                return None
            response = self._interaction.response
            return await self._respond(
                lambda: response.send_message(**ready.arguments(), ephemeral=private), public=not private
            )

    async def _stop_thinking(self) -> None:
        async with self._turn:
            if self._thinking:
                await self._edit_original(Prepared(notice("Done."), {}))

    async def _respond(
        self,
        request: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]],
        *,
        thinking: bool = False,
        public: bool = False,
    ) -> int | None:
        """The first response. Returns the id of the message that answers it, or 0 if there is one of unknown id."""
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                response = await persist(request, BRIEFLY)
        except FAILURES as error:
            log.warning("A reply in channel %s failed: %s", self._channel_id, describe(error))
            # An attempt may have landed although its receipt did not come back.
            original = await self._request(self._interaction.original_response)
            if original is None and code_of(error) != ALREADY_ANSWERED:
                self._expired = code_of(error) in EXPIRED
                return None
            self._acknowledged, self._expired = True, False
            self._thinking = original.flags.loading if original else thinking
            if self._thinking or (original and public and original.flags.ephemeral):
                return None  # what stands there is not this message
            return original.id if original else 0
        self._acknowledged, self._thinking = True, thinking
        return (response and response.message_id) or 0

    async def _request(self, request: Callable[[], Awaitable[T]]) -> T | None:
        try:
            async with asyncio.timeout(REPLY_SECONDS):
                return await persist(request, BRIEFLY)
        except FAILURES as error:
            log.debug("A follow-up in channel %s failed: %s", self._channel_id, describe(error))
            self._expired = code_of(error) in EXPIRED
            return None
