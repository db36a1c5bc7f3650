"""/creature."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.game.creatures import server_bestiary
from bot.game.creatures.deck import Draw
from bot.game.creatures.nature import find_creature, nature_of
from bot.game.creatures.weaknesses import AddWeakness, Reveal, with_weakness
from bot.rules.core import Refusal
from bot.rules.creatures import Entry, read_weakness
from bot.rules.movement import Position
from cogs.bestiary import show_entry
from cogs.deck import CREATURE, complete_holder, complete_rank, is_present
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed


async def complete_weakness(interaction: Interaction, typed: str) -> complete.Choices:
    sight = await complete.sight_of(interaction)
    if sight is None or not sight.is_referee:
        return []
    try:
        creature = find_creature(sight, interaction.namespace.creature)
    except Refusal:
        return []
    return complete.among(
        typed, (weakness.name for weakness in nature_of(creature).weaknesses if not weakness.revealed)
    )


class Creatures(
    commands.GroupCog, group_name="creature", group_description="A great creature's actions and weaknesses"
):
    @app_commands.command(description="Roll a creature's action on the d6 table, in secret (referee)")
    @app_commands.describe(creature=CREATURE, rolled="Your own d6")
    @app_commands.autocomplete(creature=complete.creature)
    async def act(self, interaction: Interaction, creature: str | None = None, rolled: str | None = None) -> None:
        await Call.of(interaction).act(Draw(creature, from_table=True), rolled)

    @app_commands.command(description="Give a creature a secret weakness, or a strength (referee)")
    @app_commands.describe(
        name="What it is, such as: a missing scale",
        creature="Someone in the fight, or an entry of the bestiary",
        bonus="For those who attack it; below zero makes it a strength. +2 if it has no other effect",
        position="It holds only from this position",
        part="It holds only for an attack aimed at this part",
        during="It holds only while a card of this rank is face down",
        loses="A hit takes this rank out of its deck",
        grounds="A hit ends its flight for good",
        rumor="A hint that the players may hear",
    )
    @app_commands.autocomplete(creature=complete_holder, during=complete_rank, loses=complete_rank)
    async def weakness(
        self,
        interaction: Interaction,
        name: str,
        creature: str | None = None,
        bonus: int | None = None,
        position: Position | None = None,
        part: str | None = None,
        during: str | None = None,
        loses: str | None = None,
        grounds: bool = False,
        rumor: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        new = read_weakness(name, bonus, position, part, during, loses, rumor, grounds=grounds)
        if creature is None or await is_present(call, creature):
            return await call.act(AddWeakness(new, creature))

        def weaken(entry: Entry) -> Entry:
            return entry.but(weaknesses=with_weakness(entry.weaknesses, new))

        await call.keep(lambda server: server_bestiary.save_entry(server, creature, None, weaken))
        return await show_entry(call, creature)

    @app_commands.command(description="Make a weakness known, so that it counts (referee)")
    @app_commands.describe(weakness="Which; by default the next secret one", creature=CREATURE)
    @app_commands.autocomplete(weakness=complete_weakness, creature=complete.creature)
    async def reveal(self, interaction: Interaction, weakness: str | None = None, creature: str | None = None) -> None:
        await Call.of(interaction).act(Reveal(creature, weakness))

    @app_commands.command(description="Tell the table the rumor that hints at a weakness (referee)")
    @app_commands.describe(weakness="Which; by default the next whose rumor is untold", creature=CREATURE)
    @app_commands.autocomplete(weakness=complete_weakness, creature=complete.creature)
    async def rumor(self, interaction: Interaction, weakness: str | None = None, creature: str | None = None) -> None:
        await Call.of(interaction).act(Reveal(creature, weakness, rumor_only=True))


@pressed("reveal")
async def _reveal(call: Call, weakness: str, creature: str) -> None:
    await call.act(Reveal(int(creature), int(weakness)))


@pressed("rumor")
async def _rumor(call: Call, weakness: str, creature: str) -> None:
    await call.act(Reveal(int(creature), int(weakness), rumor_only=True))
