"""/deck."""

from typing import Literal

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.core import bold
from bot.display.creatures.bestiary import card_text
from bot.display.creatures.cards import cards_seen, deck_order, rank_table
from bot.game.campaign import standing
from bot.game.core import Combatant, Encounter, Right, Server
from bot.game.creatures import server_bestiary
from bot.game.creatures.deck import BuildDeck, Draw, Resolve, Shuffle
from bot.game.creatures.nature import find_creature, nature_of
from bot.game.creatures.own_actions import repertoire_of
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import Start
from bot.rules.core import Refusal, names
from bot.rules.creatures import RANKS, CreatureAction, Rank, read_deck, read_rank
from cogs.runtime import complete
from cogs.runtime.app import app_of
from cogs.runtime.call import Call, caller_of
from cogs.runtime.presses import pressed

CREATURE = "Which creature; by default the only one"


async def complete_any_creature(interaction: Interaction, typed: str) -> complete.Choices:
    return await (complete.creature if await complete.encounter_of(interaction) else complete.entry)(interaction, typed)


async def complete_holder(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.joined(await complete.anyone(interaction, typed), await complete.entry(interaction, typed))


async def complete_rank(interaction: Interaction, typed: str) -> complete.Choices:
    campaigns, server = app_of(interaction.client).encounters.campaigns, await complete.server_of(interaction)
    if not (await campaigns.credentials(caller_of(interaction))).may(Right.KEEP_SECRETS):
        server = Server()
    return complete.offer((rank, server.action_of(read_rank(rank)).name) for rank in names.containing(typed, RANKS))


async def is_present(call: Call, name: str) -> bool:
    """Whether the name is meant for someone in the fight, rather than for an entry of the bestiary."""
    if await call.current() is None:
        return False
    sight = (await call.look())[1]
    present = names.people_meant(name, sight.visible(), lambda c: c.name)
    return bool(present) or (await call.server()).bestiary.exact(name) is None


async def _actions(call: Call, encounter: Encounter, creature: Combatant) -> dict[Rank, CreatureAction]:
    """Secrets and all, so show only those of the cards that this person may see."""
    server = standing.server_for(encounter.header, await call.app.servers.get(call.caller.guild_id))
    repertoire = repertoire_of(server, encounter.combatants[creature.id])
    return {rank: repertoire.action(rank, server.ranks) for rank in RANKS}


class Deck(commands.GroupCog, group_name="deck", group_description="A great creature's hidden cards"):
    @app_commands.command(description="Draw a card: it goes to your DMs, and the table gets a cue (referee)")
    @app_commands.describe(creature=CREATURE)
    @app_commands.autocomplete(creature=complete_any_creature)
    async def draw(self, interaction: Interaction, creature: str | None = None) -> None:
        call = Call.of(interaction)
        if creature is None or await call.current():
            await call.act(Draw(creature))
        else:
            name = (await call.server()).bestiary.find(creature).name
            start = Start(name=name, then=(Add(name), Draw(name)))
            await call.announce(await call.app.encounters.start(call.caller, start))

    @app_commands.command(description="Show the card, and strike those in its area (referee)")
    @app_commands.describe(creature=CREATURE, rolled="The saving throws, in the board's order")
    @app_commands.autocomplete(creature=complete.creature)
    async def resolve(self, interaction: Interaction, creature: str | None = None, rolled: str | None = None) -> None:
        await Call.of(interaction).act(Resolve(creature), rolled)

    @app_commands.command(description="Give a creature a deck, and shuffle it (referee)")
    @app_commands.describe(
        creature="Someone in the fight, or an entry of the bestiary", cards="Such as: AS 7h 10d queen of clubs"
    )
    @app_commands.autocomplete(creature=complete_holder)
    async def build(self, interaction: Interaction, creature: str, cards: str) -> None:
        call = Call.of(interaction)
        if await is_present(call, creature):
            return await call.act(BuildDeck(creature, cards))
        await call.keep(
            lambda server: server_bestiary.save_entry(
                server, creature, None, lambda entry: entry.but(deck=read_deck(cards))
            )
        )
        return await call.tell(f"This server's {bold(creature)} has a new deck: {card_text(read_deck(cards))}")

    @app_commands.command(description="See the order of the cards (referee)")
    @app_commands.describe(creature=CREATURE)
    @app_commands.autocomplete(creature=complete.creature)
    async def peek(self, interaction: Interaction, creature: str | None = None) -> None:
        call = Call.of(interaction)
        encounter, sight = await call.look()
        sight.require_referee("peek at a deck")
        found = find_creature(sight, creature)
        if not nature_of(found).deck:
            raise Refusal(f"{found.name} has no deck, and rolls on the d6 table. Give it one with /deck build.")
        await call.tell(deck_order(found, await _actions(call, encounter, found)))

    @app_commands.command(description="Shuffle a deck, and tell the table so (referee)")
    @app_commands.describe(creature=CREATURE)
    @app_commands.autocomplete(creature=complete.creature)
    async def shuffle(self, interaction: Interaction, creature: str | None = None) -> None:
        await Call.of(interaction).act(Shuffle(creature))

    @app_commands.command(description="The cards that a creature has shown so far")
    @app_commands.describe(creature=CREATURE)
    @app_commands.autocomplete(creature=complete.creature)
    async def seen(self, interaction: Interaction, creature: str | None = None) -> None:
        call = Call.of(interaction)
        encounter, sight = await call.look()
        found = find_creature(sight, creature)
        await call.tell(cards_seen(found, await _actions(call, encounter, found)))

    @app_commands.command(description="See or change what each rank does on this server")
    @app_commands.describe(
        rank="A, 2 to 10, J or Q; leave out to see the table",
        name="What the action is called",
        cues="What the table is told; separate several with |",
        hits="HD lost by those whom it strikes",
        save="The lowest d6 that saves, or 0 for no saving throw",
        effect="What else happens to them",
        flies="The creature then flies for 1d3 turns",
        at_once="It takes effect when drawn, not at the end of the turn",
        reset="Go back to the built-in action",
    )
    @app_commands.autocomplete(rank=complete_rank)
    async def action(
        self,
        interaction: Interaction,
        rank: str | None = None,
        name: str | None = None,
        cues: str | None = None,
        hits: int | None = None,
        save: int | None = None,
        effect: Literal["none", "prone", "pushed", "grabbed"] | None = None,
        flies: bool | None = None,
        at_once: bool | None = None,
        reset: bool = False,
    ) -> None:
        call = Call.of(interaction)
        edit = server_bestiary.RankEdit(name, cues, hits, save, effect, flies, at_once, reset)
        if edit == server_bestiary.RankEdit():
            await call.require_keeper()
            await call.tell(rank_table(await call.server()))
        else:
            await call.tell(rank_table(await call.keep(lambda server: edit.applied(server, rank))))


@pressed("resolve", once=True)
async def _resolve(call: Call, token: str, creature: str) -> None:
    await call.act(Resolve(int(creature), int(token), then_draw=True))
