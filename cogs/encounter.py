"""/encounter, /undo and /redo."""

import asyncio
from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.core import bold, paged
from bot.display.core.message import MENU_CHOICES
from bot.display.encounter import log
from bot.display.encounter.board import roster
from bot.display.encounter.next_step import with_next_step
from bot.display.encounter.sheet import secret_view
from bot.game.campaign import prepared
from bot.game.core import Encounter, Sight
from bot.game.core.scenarios import built_in_scenarios
from bot.game.encounter.start_and_end import End, SetOption, SetReferee, Start
from bot.rules.core import Refusal, counted, find_option, names
from bot.rules.house import adopt
from bot.rules.ruleset import rulesets
from bot.store.encounters import ended_before, events_before
from cogs.dungeon import undo_a_step
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

EXPORTED_ACTIONS = 2_000
RULES = [app_commands.Choice(name=f"{key}: {rules.spec.title}", value=key) for key, rules in rulesets().items()]


async def complete_option(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.options(typed, rulesets()[await complete.rules_of(interaction)].offered)


async def complete_value(interaction: Interaction, typed: str) -> complete.Choices:
    offered = rulesets()[await complete.rules_of(interaction)].offered
    try:
        option = offered[find_option(offered, interaction.namespace.option or "")]
    except Refusal:
        return []
    return complete.among(typed, option.values)


async def complete_scenario(interaction: Interaction, typed: str) -> complete.Choices:
    known = built_in_scenarios()
    built_in = complete.offer((key, known[key].title) for key in names.containing(typed, known))
    return complete.joined(await complete_prepared(interaction, typed), built_in)


async def complete_prepared(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, (each.name for each in prepared.prepared_for(await complete.books_of(interaction))))


class Encounters(commands.GroupCog, group_name="encounter", group_description="This channel's fight"):
    @app_commands.command(description="Start a fight in this channel, with you as its referee or with none")
    @app_commands.describe(
        rules="The ruleset; the campaign's or the server's by default",
        name="What to call it",
        scenario="A set-up to start from",
        no_referee="Let the bot keep the secrets and play the foes",
        map="Play on a map: the scenario's own, if it has one",
    )
    @app_commands.autocomplete(scenario=complete_scenario)
    @app_commands.choices(rules=RULES)
    async def start(
        self,
        interaction: Interaction,
        rules: str | None = None,
        name: str | None = None,
        scenario: str | None = None,
        no_referee: bool = False,
        map: bool | None = None,
    ) -> None:
        call = Call.of(interaction)
        set_up = prepared.find_scenario(await call.campaigns.books(call.caller), scenario) if scenario else None
        await call.start(Start(rules, name, set_up, no_referee=no_referee, map=map))

    @app_commands.command(description="Post the board again; the referee also sees the secrets")
    async def status(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        encounter, sight = await call.look()
        await call.post_board(encounter)
        if sight.is_referee and (secrets := secret_view(sight)):
            await call.tell(with_next_step(secrets, encounter, call.actor.user))

    @app_commands.command(name="set", description="Change an option of this encounter (referee)")
    @app_commands.describe(option="Which option", value="Its new value; a switch takes on or off")
    @app_commands.autocomplete(option=complete_option, value=complete_value)
    async def set_option(self, interaction: Interaction, option: str, value: str) -> None:
        await Call.of(interaction).act(SetOption(option, value))

    @app_commands.command(description="Add a referee, or as a server manager take over")
    @app_commands.describe(user="Who", remove="Take them off instead")
    async def referee(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        if user.bot:
            raise Refusal("A bot cannot be a referee. Pick a person.")
        await Call.of(interaction).act(SetReferee(user.id, remove))

    @app_commands.command(name="log", description="What has happened so far")
    async def show_log(self, interaction: Interaction) -> None:
        await _log_page(Call.of(interaction))

    @app_commands.command(description="The whole encounter as a file")
    async def export(self, interaction: Interaction) -> None:
        await _export(Call.of(interaction))

    @app_commands.command(description="Keep this set-up in the campaign, to start later as a scenario (referee)")
    @app_commands.describe(
        name="What to save it as; the players never see this", intro="What to tell the table at its start"
    )
    @app_commands.autocomplete(name=complete_prepared)
    async def save(self, interaction: Interaction, name: str, intro: str | None = None) -> None:
        call = Call.of(interaction)
        _, sight = await call.look(even_ended=True)
        _, saved = await call.campaigns.change(call.caller, lambda books: prepared.prepare(books, sight, name, intro))
        size = counted(len(saved.scenario.combatants), "combatant")
        await call.tell(
            f"{bold(saved.name)} is saved, with {size}. Give that name as the scenario in `/encounter start`. "
            "They will come unhurt, apart from those on the roster."
        )

    @app_commands.command(description="Throw away a saved set-up (referee)")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=complete_prepared)
    async def discard(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        _, gone = await call.campaigns.change(call.caller, lambda books: prepared.discard(books, name))
        await call.tell(f"{bold(gone.name)} is thrown away.")

    @app_commands.command(description="End the fight; /undo reopens it (referee)")
    async def end(self, interaction: Interaction) -> None:
        await Call.of(interaction).act(End())


class History(commands.Cog):
    @app_commands.command(description="Take back the last action (referee)")
    async def undo(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        if not await undo_a_step(call):
            await call.announce(await call.app.encounters.reverse(call.caller, redo=False))

    @app_commands.command(description="Put back what was undone, with the same dice (referee)")
    async def redo(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        await call.announce(await call.app.encounters.reverse(call.caller, redo=True))


async def _to_read(call: Call) -> tuple[Encounter, Sight, log.Earlier]:
    encounter = await call.app.encounters.to_read(call.caller)
    adopt(encounter.header.house_rules)
    earlier = await ended_before(call.app.database, encounter, MENU_CHOICES)
    return encounter, Sight(encounter.header, encounter.combatants, call.actor), earlier


@pressed("log")
async def _log_page(call: Call, before: str | None = None) -> None:
    encounter, sight, earlier = await _to_read(call)
    version = int(before) if before else encounter.version + 1
    seen: list[log.Line] = []
    # A page is always filled, since a short one would count the secret actions.
    while len(seen) < log.PAGE_ACTIONS and (
        actions := await events_before(call.app.database, encounter.id, version, log.PAGE_ACTIONS)
    ):
        seen += await asyncio.to_thread(log.lines_of, sight, actions)
        version = actions[-1][0]
    await call.responder.replace(log.log_page(encounter, seen[: log.PAGE_ACTIONS], earlier))


@pressed("earlier-fight")
async def _earlier_fight(call: Call, chosen: str) -> None:
    call.caller = replace(call.caller, encounter_id=int(chosen))
    await _log_page(call)


@pressed("export")
async def _export(call: Call) -> None:
    encounter, sight, earlier = await _to_read(call)
    actions = await events_before(call.app.database, encounter.id, encounter.version + 1, EXPORTED_ACTIONS)
    complete = actions[-1][0] == 1
    await call.tell(await asyncio.to_thread(log.export, encounter, sight, actions, earlier, complete=complete))


@pressed("everyone")
async def _everyone(call: Call, page: str) -> None:
    encounter, sight = await call.look()
    await call.responder.replace(paged("**Everyone**", roster(sight), int(page), "everyone", encounter_id=encounter.id))
