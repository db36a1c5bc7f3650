"""Answering one interaction in time, and in private or in public as meant."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress

import discord

from bot.display.layout import notice
from bot.display.message import Message
from cogs.support.payload import payload

log = logging.getLogger(__name__)

DEFER_AFTER = 1.8
"""Seconds, of the three that Discord allows."""


class Responder:
    """A deferral is always private, so that a secret can never fill a public one."""

    def __init__(
        self, interaction: discord.Interaction, in_background: Callable[[Coroutine[object, object, None]], None]
    ) -> None:
        self._interaction = interaction
        self._turn = asyncio.Lock()
        self._thinking = False
        self.answered = False
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, lambda: in_background(self.defer()))

    def abandon(self) -> None:
        self._timer.cancel()

    async def defer(self) -> None:
        self._timer.cancel()
        async with self._turn:
            if not self._interaction.response.is_done():
                with suppress(discord.HTTPException):
                    await self._interaction.response.defer(ephemeral=True, thinking=True)
                    self._thinking = True

    async def send(self, message: Message, *, private: bool) -> int | None:
        """The message's id, or None if Discord would not take it."""
        arguments = await payload(message)
        self._timer.cancel()
        async with self._turn:
            self.answered = True
            try:
                if not self._interaction.response.is_done():
                    return (await self._interaction.response.send_message(**arguments, ephemeral=private)).message_id
                if self._thinking and not private:
                    await self._interaction.edit_original_response(**await payload(notice("Done."), editing=True))
                self._thinking = False
                sent: discord.WebhookMessage = await self._interaction.followup.send(
                    **arguments, ephemeral=private, wait=True
                )
            except discord.HTTPException as error:
                log.warning("A reply in channel %s failed: %s", self._interaction.channel_id, error)
                return None
            return sent.id

    async def publish(self, message: Message, channel_id: int) -> int | None:
        """A result that is already stored must reach the table, even when the reply cannot carry it."""
        if channel_id == self._interaction.channel_id and (sent := await self.send(message, private=False)):
            return sent
        try:
            return (
                await self._interaction.client.get_partial_messageable(channel_id).send(**await payload(message))
            ).id
        except discord.HTTPException as error:
            log.warning("A result did not reach channel %s: %s", channel_id, error)
            return None

    async def replace(self, message: Message) -> None:
        """Swaps the private message whose control was used. From any other, it sends a new private one."""
        pressed = self._interaction.message
        if pressed and pressed.flags.ephemeral:
            arguments = await payload(message, editing=True)
            self._timer.cancel()
            async with self._turn:
                if not self._interaction.response.is_done():
                    self.answered = True
                    await self._interaction.response.edit_message(**arguments)
                    return
        await self.send(message, private=True)
