"""/creature and /bestiary."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.core import bold
from bot.display.creatures.bestiary import entry_list, entry_page
from bot.game.creatures import server_bestiary
from bot.game.creatures.deck import Draw
from bot.game.creatures.nature import find_creature, nature_of
from bot.game.creatures.weaknesses import AddWeakness, Reveal, with_weakness
from bot.rules.core import Refusal, limits, names
from bot.rules.creatures import Entry, read_deck, read_weakness
from bot.rules.movement import Position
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


async def complete_own_entry(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, (entry.name for entry in (await complete.server_of(interaction)).entries))


async def _show_entry(call: Call, name: str) -> None:
    server = await call.server()
    entry = server.bestiary.find(name)
    await call.tell(entry_page(server, entry, await call.rules(), with_secrets=await call.is_keeper()))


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
        return await _show_entry(call, creature)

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


class BestiaryCommands(commands.GroupCog, group_name="bestiary", group_description="Monsters and folk, ready to /add"):
    @app_commands.command(description="One entry; its secrets go only to those who keep the bestiary")
    @app_commands.describe(name="Which entry")
    @app_commands.autocomplete(name=complete.entry)
    async def show(self, interaction: Interaction, name: str) -> None:
        await _show_entry(Call.of(interaction), name)

    @app_commands.command(name="list", description="Every entry, built in and this server's")
    async def list_entries(self, interaction: Interaction) -> None:
        await _page(Call.of(interaction), "0")

    @app_commands.command(description="Save an entry for this server, or amend one")
    @app_commands.describe(
        name="A new name, or an entry to amend",
        stats="Such as: 7 HD, hide, fantasy. It may start from another entry",
        cards="Its deck, such as: AS 7h 10d",
        about="A line of description, which players can read",
        without="A weakness to take away",
    )
    @app_commands.autocomplete(name=complete.entry, stats=complete.stat_line)
    async def save(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        cards: str | None = None,
        about: str | None = None,
        without: str | None = None,
    ) -> None:
        def amend(entry: Entry) -> Entry:
            dropped = without and names.match(
                without, entry.weaknesses, lambda w: w.name, f"{entry.name} has no weakness"
            )
            return entry.but(
                deck=entry.deck if cards is None else read_deck(cards),
                about=entry.about if about is None else names.clean(about, "A description", limits.NOTE),
                weaknesses=tuple(weakness for weakness in entry.weaknesses if weakness != dropped),
            )

        call = Call.of(interaction)
        await call.keep(lambda server: server_bestiary.save_entry(server, name, stats, amend))
        await _show_entry(call, names.clean(name))

    @app_commands.command(description="Delete one of this server's entries")
    @app_commands.describe(name="Which entry")
    @app_commands.autocomplete(name=complete_own_entry)
    async def delete(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        found = (await call.server()).bestiary.find(name).name
        await call.keep(lambda server: server_bestiary.delete_entry(server, found))
        await call.tell(f"This server's {bold(found)} is deleted. Any that are in a fight stay there.")


@pressed("bestiary")
async def _page(call: Call, page: str) -> None:
    await call.responder.replace(entry_list(await call.server(), await call.rules(), int(page)))


@pressed("reveal")
async def _reveal(call: Call, weakness: str, creature: str) -> None:
    await call.act(Reveal(int(creature), int(weakness)))


@pressed("rumor")
async def _rumor(call: Call, weakness: str, creature: str) -> None:
    await call.act(Reveal(int(creature), int(weakness), rumor_only=True))
