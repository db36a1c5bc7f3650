"""/joust."""

from contextlib import suppress

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.joust import pick_menu
from bot.game.joust import LetBotRide, PickForRide, StartJoust, StopJoust, seat_of
from bot.rules.core import Refusal
from bot.rules.joust import joust_table, positions_for, read_aim
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed


async def complete_aim(interaction: Interaction, typed: str) -> complete.Choices:
    return complete.among(typed, joust_table().aims)


async def complete_position(interaction: Interaction, typed: str) -> complete.Choices:
    sight, allowed = await complete.sight_of(interaction), list(joust_table().positions)
    # The aim and the knight may not have been typed yet.
    with suppress(Refusal):
        allowed = positions_for(read_aim(interaction.namespace.aim or ""), forced=False)
    with suppress(Refusal):
        if sight and seat_of(sight, interaction.namespace.knight)[1].forced:
            allowed = [joust_table().forced]
    return complete.among(typed, allowed)


class Jousting(commands.GroupCog, group_name="joust", group_description="Three rides in the lists"):
    @app_commands.command(description="Begin a joust between two who are in the encounter (referee)")
    @app_commands.describe(
        first="One knight", second="The other", bot_rides="The bot picks for a knight with no player"
    )
    @app_commands.autocomplete(first=complete.standing, second=complete.standing)
    async def start(self, interaction: Interaction, first: str, second: str, bot_rides: bool = False) -> None:
        await Call.of(interaction).act(StartJoust(first, second, bot_rides))

    @app_commands.command(description="Choose your aim and position, in secret")
    @app_commands.describe(aim="Where your lance points", position="How you sit", knight="Your own by default")
    @app_commands.autocomplete(aim=complete_aim, position=complete_position, knight=complete.own)
    async def pick(self, interaction: Interaction, aim: str, position: str, knight: str | None = None) -> None:
        await Call.of(interaction).act(PickForRide(aim, position, knight))

    @app_commands.command(description="Call a joust off (referee)")
    @app_commands.describe(knight="Either of its knights")
    @app_commands.autocomplete(knight=complete.standing)
    async def stop(self, interaction: Interaction, knight: str) -> None:
        await Call.of(interaction).act(StopJoust(knight))


@pressed("joust")
async def _offer_pick(call: Call, token: str, knight: str, aim: str | None = None) -> None:
    encounter, sight = await call.look()
    joust, rider = seat_of(sight, int(knight), int(token))
    await call.responder.replace(pick_menu(sight[rider.id].name, joust, rider, aim, encounter.id))


@pressed("joust-pick")
async def _pick(call: Call, token: str, knight: str, chosen: str) -> None:
    aim, _, position = chosen.partition(".")
    await call.act(PickForRide(aim, position, int(knight), int(token)))


@pressed("joust-bot")
async def _let_bot_ride(call: Call, token: str, knight: str) -> None:
    await call.act(LetBotRide(int(knight), int(token)))
