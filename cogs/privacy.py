"""/privacy, and erasing the servers that have removed the bot."""

import asyncio
import logging
from contextlib import suppress
from typing import cast

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.core import notice
from bot.display.privacy import WARNINGS, confirmation, dossier_page
from bot.game.core import Credentials, Right, Stale
from bot.service.privacy import DAY, KEPT_DAYS, Privacy
from bot.store.database import Conflict, Unavailable, Uncertain
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed
from cogs.runtime.recent import Recent

log = logging.getLogger(__name__)

CONFIRM_SECONDS = 900
FIRST_PURGE_SECONDS = 600
"""Not at start-up, which must not grow with what is stored."""
PURGE_SECONDS = 6 * 3_600


def privacy_of(app: App) -> Privacy:
    return Privacy(app.encounters)


class PrivacyCommand(commands.Cog):
    @app_commands.command(description="See what is stored about you, and erase it")
    async def privacy(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        dossier = await call.app.part(privacy_of).dossier(call.caller)
        await call.tell(dossier_page(dossier, KEPT_DAYS, manager=call.actor.manager))


def _require_scope(call: Call, scope: str) -> None:
    if scope not in WARNINGS:
        raise Stale("That button is out of date.")
    if scope == "server":
        Credentials(call.actor).require(Right.ERASE_SERVER)


@pressed("erase")
async def _ask(call: Call, scope: str) -> None:
    _require_scope(call, scope)
    await call.responder.replace(confirmation(scope, int(call.app.encounters.clock())))


@pressed("erased")
async def _erase(call: Call, scope: str, asked_at: str) -> None:
    _require_scope(call, scope)
    if call.app.encounters.clock() > int(asked_at) + CONFIRM_SECONDS:
        raise Stale("That button is out of date, and nothing was erased. Begin again with /privacy.")
    privacy, guild_id = call.app.part(privacy_of), call.caller.guild_id
    if scope == "server":
        await privacy.erase_server(guild_id)
        return await call.responder.replace(notice("This server's data is erased."))
    erasing = (
        privacy.erase_person(call.actor, guild_id) if scope == "me" else privacy.erase_person_everywhere(call.actor)
    )
    for channel_id in await erasing:
        if encounter := await call.app.encounters.current(channel_id):
            call.app.boards.touch(encounter)
    return await call.responder.replace(notice("What was stored about you is erased."))


class Purge:
    def __init__(self, app: App) -> None:
        self._app = app
        self._timer: asyncio.TimerHandle | None = None

    def schedule(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _ring(self) -> None:
        self.schedule(PURGE_SECONDS)
        self._app.background.start(self.run())

    async def run(self) -> None:
        app = self._app
        # Until Discord has listed the bot's servers, every one of them would seem to be gone.
        if not app.client.is_ready():
            return
        try:
            erased = await app.part(privacy_of).purge(app.shards.serves, lambda key: bool(app.client.get_guild(key)))
        except (Unavailable, Uncertain, Conflict) as error:
            log.warning("Servers that removed the bot could not be erased, and will be tried again: %s", error)
        else:
            log.log(logging.INFO if erased else logging.DEBUG, "Erased %d servers that had removed the bot", erased)


async def attach(app: App) -> None:
    async def on_guild_remove(guild: discord.Guild) -> None:
        await app.part(privacy_of).note_departure(guild.id)

    async def on_guild_join(guild: discord.Guild) -> None:
        await app.part(privacy_of).note_return(guild.id)

    used_on: Recent[int, int] = Recent()

    async def on_interaction(interaction: Interaction) -> None:
        """Commands can outlast the bot's membership of a server. Each day of use there puts off its erasure."""
        guild_id = interaction.guild_id
        if guild_id and not app.client.get_guild(guild_id):
            today = int(app.encounters.clock()) // DAY
            if used_on.get(guild_id) != today:
                with suppress(Unavailable, Uncertain, Conflict):
                    await app.part(privacy_of).note_departure(guild_id)
                    used_on[guild_id] = today

    for listener in (on_guild_remove, on_guild_join, on_interaction):
        cast(commands.Bot, app.client).add_listener(listener)
    purge = app.part(Purge)
    purge.schedule(FIRST_PURGE_SECONDS)
    app.closers.append(purge.stop)
