"""Ends the encounter in a channel that has been deleted, so that its characters can fight elsewhere."""

from contextlib import suppress

import discord
from discord.ext import commands

from bot.game.core import Actor
from bot.game.encounter.start_and_end import End, SetReferee
from bot.game.privacy import SOMEONE
from bot.rules.core import Refusal
from bot.service.caller import Caller
from cogs.runtime.app import App


async def end_the_fight(app: App, channel_id: int) -> None:
    """With nobody asking, and so with no message."""
    if encounter := await app.encounters.current(channel_id):
        referees = encounter.header.referees
        referee = Caller(Actor(referees[0] if referees else SOMEONE, manager=True), encounter.guild_id, channel_id)
        with suppress(Refusal):  # another process has ended it
            if not referees:  # the last has erased themselves
                await app.encounters.act(referee, SetReferee(SOMEONE))
            await app.encounters.act(referee, End())


async def attach(app: App) -> None:
    def deleted(channel_id: int) -> None:
        app.background.before_stopping(end_the_fight(app, channel_id))

    async def on_guild_channel_delete(channel: discord.abc.GuildChannel) -> None:
        deleted(channel.id)

    async def on_raw_thread_delete(event: discord.RawThreadDeleteEvent) -> None:
        deleted(event.thread_id)

    assert isinstance(app.client, commands.Bot)
    app.client.add_listener(on_guild_channel_delete)
    app.client.add_listener(on_raw_thread_delete)
    app.outbox.access.deletion_watchers.append(deleted)
