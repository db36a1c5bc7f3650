"""/add, /join, /show, /edit and /remove."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.encounter.sheet import sheet
from bot.game.core import ParryHabit
from bot.game.encounter.combatants import Add, Edit, Join, Remove
from bot.game.encounter.printed_attacks import TakeOffer
from cogs.room_key import ask_for_key
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

STATS = "Such as: 3 HD, sword, chain, shield. Or a stat block, as it is printed"


class Combatants(commands.Cog):
    @app_commands.command(description="Bring someone or something into the fight (referee)")
    @app_commands.describe(
        name="From the roster or bestiary, party, or your own with stats. Leave out to paste a room's key",
        stats=STATS,
        count="How many: a number, or dice such as 3d6",
        side="By default Party for a player's, else Foes",
        player="Who plays it",
        hidden="Keep it from the players until you reveal it with /edit",
        separate="Numbered individuals instead of one group",
    )
    @app_commands.autocomplete(name=complete.newcomer, stats=complete.stat_line, side=complete.side)
    async def add(
        self,
        interaction: Interaction,
        name: str | None = None,
        stats: str | None = None,
        count: str | None = None,
        side: str | None = None,
        player: discord.User | None = None,
        hidden: bool = False,
        separate: bool = False,
    ) -> None:
        call = Call.of(interaction)
        if name is None and stats is None and not (count or player or separate):
            await ask_for_key(call, side)
        else:
            await call.act(Add(name, stats, count, side, player.id if player else None, hidden, separate))

    @app_commands.command(description="Bring your character into the fight")
    @app_commands.describe(
        name="Your character's name; not needed with just one on the roster", stats=STATS, side="Party by default"
    )
    @app_commands.autocomplete(name=complete.own_to_join, stats=complete.stat_line, side=complete.side)
    async def join(
        self, interaction: Interaction, name: str | None = None, stats: str | None = None, side: str | None = None
    ) -> None:
        await Call.of(interaction).act(Join(name, stats, side))

    @app_commands.command(description="A combatant's health, stats and conditions")
    @app_commands.describe(name="Who")
    @app_commands.autocomplete(name=complete.anyone)
    async def show(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        _, sight = await call.look()
        await call.tell(sheet(sight, sight.find(name)))

    @app_commands.command(description="Change a combatant (referee), or how your own parries")
    @app_commands.describe(
        name="Who",
        stats="Terms to change, such as: plate, no shield",
        side="Their new side",
        player="Who plays them",
        hidden="Hide them from the players, or reveal them",
        parry="Whether to ask before each parry",
        rename="A new name",
        no_player="Hand them to the referee",
    )
    @app_commands.autocomplete(
        name=complete.combatants(lambda sight, c: sight.controls(c)), stats=complete.stat_line, side=complete.side
    )
    async def edit(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        side: str | None = None,
        player: discord.User | None = None,
        hidden: bool | None = None,
        parry: ParryHabit | None = None,
        rename: str | None = None,
        no_player: bool = False,
    ) -> None:
        await Call.of(interaction).act(
            Edit(name, stats, side, player.id if player else None, no_player, hidden, parry, rename)
        )

    @app_commands.command(description="Take combatants out of the encounter (referee)")
    @app_commands.describe(name="Who; separate several with commas")
    @app_commands.autocomplete(name=complete.several)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await Call.of(interaction).act(Remove(name))


@pressed("offer")
async def _take_offer(call: Call, first: str, last: str, key: str) -> None:
    await call.act(TakeOffer(int(first), int(last), key))
