"""The connection to Discord."""

import logging
import random
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.discovery import modules_of
from bot.settings import Settings
from bot.store.database import Database
from cogs.runtime.access import invite_link
from cogs.runtime.app import App
from cogs.runtime.call import Call, adopt_house_rules, caller_of
from cogs.runtime.complete import drop_notes
from cogs.runtime.presses import AnyButton, AnyMenu, dispatch_form
from cogs.runtime.registration import register_commands
from cogs.runtime.shards import Shards

log = logging.getLogger(__name__)

_WITHOUT_RULES = ("roll", "help")
"""Commands that no house rule changes. They go on working while the database cannot be read."""


class Tree(app_commands.CommandTree["ChainmailBot"]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        completing = interaction.type is discord.InteractionType.autocomplete
        responder = None if completing else Call.of(interaction).responder  # starts the clock on the answer
        drop_notes(interaction)
        try:
            admitted = await self.client.app.admission.admit(interaction, responder)
            if admitted and not (interaction.command and interaction.command.qualified_name in _WITHOUT_RULES):
                caller = Call.of(interaction).caller if responder else caller_of(interaction)
                await adopt_house_rules(self.client.app, caller)
        except Exception as error:  # discord.py passes only its own kind to on_error
            raise app_commands.AppCommandError from error
        return admitted

    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        if interaction.type is not discord.InteractionType.autocomplete:
            await Call.of(interaction).fail(_cause(error))


def _cause(error: app_commands.AppCommandError) -> Exception:
    wraps = type(error) in (app_commands.AppCommandError, app_commands.CommandInvokeError)
    return error.__cause__ if wraps and isinstance(error.__cause__, Exception) else error


class ChainmailBot(commands.Bot):
    def __init__(
        self,
        settings: Settings,
        database: Database,
        generator: random.Random | None = None,
        **sharding: Any,  # noqa: ANN401
    ) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            **sharding,
        )
        self.app = App(self, settings, database, generator)

    async def setup_hook(self) -> None:
        await self.load_cogs()
        if self.app.shards.leads:
            await register_commands(self.tree)
        await self.app.start()
        log.info("Invite the bot with %s", invite_link(self))

    async def load_cogs(self) -> None:
        """A cog's module may also define `attach(app)`, for work that no command starts."""
        self.add_dynamic_items(AnyButton, AnyMenu)
        for module in modules_of("cogs"):
            for cog in vars(module).values():
                if isinstance(cog, type) and issubclass(cog, commands.Cog) and cog.__module__ == module.__name__:
                    await self.add_cog(cog())
            if hasattr(module, "attach"):
                await module.attach(self.app)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            await dispatch_form(interaction)

    async def on_ready(self) -> None:
        log.info("Ready as %s, on %d servers", self.user, len(self.guilds))


class ShardedBot(ChainmailBot, discord.AutoShardedClient):
    """One connection for each of this process's shards."""


def bot_for(settings: Settings, database: Database) -> ChainmailBot:
    shards = Shards.of(settings)
    if shards.count == 1:
        return ChainmailBot(settings, database)
    return ShardedBot(settings, database, shard_count=shards.count, shard_ids=list(shards.ids))
