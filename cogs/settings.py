"""/settings."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.privacy import settings_page
from bot.game.core import USUAL, DefaultsEdit, every_option
from bot.rules.core import Refusal, find_option
from cogs.encounter import RULES
from cogs.runtime import complete
from cogs.runtime.call import Call


async def complete_option(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.options(typed, every_option((await complete.server_of(interaction)).rules))


async def complete_value(interaction: Interaction, typed: str) -> complete.Choices:
    offered = every_option((await complete.server_of(interaction)).rules)
    try:
        return complete.among(typed, [*offered[find_option(offered, interaction.namespace.option or "")].values, USUAL])
    except Refusal:
        return []


class ServerSettings(commands.Cog):
    @app_commands.command(description="See this server's defaults, or as a manager change them")
    @app_commands.describe(
        rules="The ruleset for new campaigns, and for encounters and rolls outside one",
        option="An option for every new encounter",
        value="Its value, or default",
        referee_role="Its members keep the server's monsters, and may begin campaigns",
        no_referee_role="Have no such role",
    )
    @app_commands.choices(rules=RULES)
    @app_commands.autocomplete(option=complete_option, value=complete_value)
    async def settings(
        self,
        interaction: Interaction,
        rules: str | None = None,
        option: str | None = None,
        value: str | None = None,
        referee_role: discord.Role | None = None,
        no_referee_role: bool = False,
    ) -> None:
        call = Call.of(interaction)
        edit = DefaultsEdit(rules, option, value, referee_role.id if referee_role else None, no_referee_role)
        if edit != DefaultsEdit():
            await call.app.servers.change(
                call.caller.guild_id, lambda server: edit.applied(server, call.actor), caller=call.caller
            )
        directory = await call.campaigns.directory(call.caller.guild_id)
        await call.tell(settings_page(await call.server(), directory.campaigns))
