"""/lore."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.campaign.lore import lore_list, lore_page
from bot.game.campaign import lore, standing
from bot.game.campaign.state import Sighting
from bot.service.caller import Caller
from cogs.runtime import complete
from cogs.runtime.app import App, app_of
from cogs.runtime.call import Call, caller_of
from cogs.runtime.presses import pressed


async def _learned(app: App, caller: Caller) -> list[Sighting]:
    """In the campaign, and so far in this channel's fight."""
    books, encounter = await app.encounters.campaigns.books(caller), await app.encounters.current(caller.channel_id)
    present = encounter.combatants.values() if encounter else ()
    server = await app.servers.get(caller.guild_id)
    server = standing.server_for(encounter.header, server) if encounter else server
    fresh = lore.sightings_of(present, server, books.charter.day if books else 1)
    return [*(books.all(Sighting) if books else ()), *fresh]


async def complete_kind(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, lore.kinds_in(await _learned(app_of(interaction.client), caller_of(interaction))))


class Lore(commands.Cog):
    @app_commands.command(name="lore", description="What the party has learned: weaknesses, rumors and cards seen")
    @app_commands.describe(creature="Which kind of creature")
    @app_commands.autocomplete(creature=complete_kind)
    async def show(self, interaction: Interaction, creature: str | None = None) -> None:
        call = Call.of(interaction)
        sightings = await _learned(call.app, call.caller)
        kinds = lore.kinds_in(sightings)
        if creature is None and len(kinds) != 1:
            return await call.tell(lore_list(sightings, 0))
        kind = kinds[0] if creature is None else lore.kind_meant(sightings, creature)
        return await call.tell(lore_page(kind, lore.about(sightings, kind)))


@pressed("lore")
async def _page(call: Call, page: str) -> None:
    await call.responder.replace(lore_list(await _learned(call.app, call.caller), int(page)))
