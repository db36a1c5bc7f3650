"""/map, and the buttons of the Orders panel."""

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.encounter.next_step import with_next_step
from bot.display.map import looking
from bot.display.map.orders_panel import order_from, orders_panel
from bot.game.core import Action, Outcome
from bot.game.map.setting_up import RANDOM, EndMap, LayTerrain, PlacePiece, StartMap, UseScenarioMap
from bot.game.movement import Move
from bot.game.orders.directing import Direct, DirectAll
from bot.game.orders.standing import Ordered
from bot.rules.map.field import USUAL_SIZE, kinds_of_ground, read_size
from bot.rules.map.piece import Compass
from bot.service.pictures import keep_picture
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed
from cogs.runtime.uploads import read_upload


async def complete_kind(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, [*kinds_of_ground(), RANDOM])


class Map(commands.GroupCog, group_name="map", group_description="The map, on which the bot does the measuring"):
    @app_commands.command(description="Lay a map, and draw the sides up on it (referee)")
    @app_commands.describe(
        size=f"In squares, up to 52x52; {USUAL_SIZE} by default", image="A picture to lie under the grid"
    )
    async def start(
        self, interaction: Interaction, size: str | None = None, image: discord.Attachment | None = None
    ) -> None:
        call, digest = Call.of(interaction), None
        if image:  # nothing is stored for a command that would be refused
            _, sight = await call.look()
            if not sight.may_set_up:
                sight.require_referee()
            read_size(size or USUAL_SIZE)
            digest = await keep_picture(call.app.database, call.caller.guild_id, await read_upload(image))
        await call.act(StartMap(size, digest))

    @app_commands.command(
        description="Set a piece down: anywhere as the referee, or in your zone before the first turn"
    )
    @app_commands.describe(name="Who", at="A square, such as C4", facing="Which way", files="How many figures wide")
    @app_commands.autocomplete(name=complete.own)
    async def place(
        self,
        interaction: Interaction,
        name: str,
        at: str | None = None,
        facing: Compass | None = None,
        files: int | None = None,
    ) -> None:
        await Call.of(interaction).act(PlacePiece(name, at, facing, files))

    @app_commands.command(description="Lay terrain or walls, or deal the terrain cards (referee)")
    @app_commands.describe(kind="open clears, and random deals the cards", at="Squares and ranges, such as C3:E5, G2")
    @app_commands.autocomplete(kind=complete_kind)
    async def terrain(self, interaction: Interaction, kind: str, at: str | None = None) -> None:
        await Call.of(interaction).act(LayTerrain(kind, at))

    @app_commands.command(description="See the map as you know it, or a close-up of one piece")
    @app_commands.describe(name="Whose close-up, with its reach and its arc")
    @app_commands.autocomplete(name=complete.standing)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        call = Call.of(interaction)
        encounter, sight = await call.look()
        await call.tell(with_next_step(looking.shown(encounter, sight, name), encounter, call.actor.user))

    @app_commands.command(description="The distance between two pieces or squares")
    @app_commands.describe(start="A name or a square", to="A name or a square")
    @app_commands.rename(start="from")
    @app_commands.autocomplete(start=complete.standing, to=complete.standing)
    async def measure(self, interaction: Interaction, start: str, to: str) -> None:
        call = Call.of(interaction)
        await call.tell(looking.measurement((await call.look())[1], start, to))

    @app_commands.command(description="Take the map up, and play on without it (referee)")
    async def end(self, interaction: Interaction) -> None:
        await Call.of(interaction).act(EndMap())


@pressed("scenario-map", once=True)
async def _scenario_map(call: Call, scenario: str) -> None:
    await call.act(UseScenarioMap(scenario))


@pressed("close-in")
async def _close_in(call: Call, mover: str, target: str) -> None:
    await call.act(Move(int(mover), to=int(target)))


@pressed("direct-whom")
async def _direct_whom(call: Call, unit: str) -> None:
    await call.responder.replace(orders_panel(*await call.look(), int(unit)))


@pressed("direct")
async def _direct(call: Call, turn: str, unit: str, *codes: str) -> None:
    """A menu's choice comes after the letter that tells it from the panel's other menu."""
    await _give(call, Direct(int(turn), order_from(int(unit), codes[-1])))


@pressed("direct-all")
async def _direct_all(call: Call, turn: str, again: str) -> None:
    await _give(call, DirectAll(int(turn), again == "1"))


async def _give(call: Call, action: Action) -> None:
    """The panel moves on to the next unit, which is all the answer that a sealed order needs."""
    outcome = await call.app.encounters.act(call.caller, action)
    events = tuple(event for event in outcome.events if not isinstance(event, Ordered))
    await call.announce(Outcome(outcome.encounter, events, outcome.recorded), orders_panel)
