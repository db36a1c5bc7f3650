"""/explore, its panel, and the referee's screen."""

from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.characters import with_levels_due
from bot.display.core import Message, notice
from bot.display.dungeon import screen as screens
from bot.display.dungeon.panel import expedition_panel
from bot.display.dungeon.spoils import preview
from bot.game.campaign.books import Books
from bot.game.characters.levels import careers_of_party
from bot.game.core import Stale
from bot.game.dungeon import exploring, meetings
from bot.game.dungeon.exploring import Explore, Overtaken, Place, Report
from bot.game.dungeon.state import Deed, Spoils, latest_in
from bot.game.encounter.start_and_end import Start
from bot.rules.combat.saves import D20
from bot.rules.core import Dice, Refusal, read_typed
from bot.store.campaigns import balances
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed


async def _place(call: Call) -> Place:
    latest = await call.app.encounters.latest(call.caller.channel_id)
    return Place(
        call.caller.channel_id, call.caller.parent_id, latest.id if latest and not latest.header.open else None
    )


async def _panel(call: Call, campaign: int | None = None) -> Message:
    books = await call.campaign(campaign)
    return expedition_panel(books, latest_in(books, call.caller.channel_id))


async def _take_step(call: Call, step: Callable[[Books], Report], campaign: int | None = None) -> None:
    """A button on the panel changes it in place. Anything else posts it afresh."""
    books, report = await call.campaigns.change(call.caller, step, campaign)
    panel = expedition_panel(books, report.expedition, report)
    if report.deed == "leave":
        held = await balances(call.app.database, books.before.id)
        panel = with_levels_due(panel, books, careers_of_party(books, held))
    if not (campaign and await call.responder.redraw(panel, public=True)):
        await call.say(panel)
    if secrets := screens.secrets_of(books, report):
        await _tell_referees(call, books, secrets)


async def _tell_referees(call: Call, books: Books, secrets: Message) -> None:
    """Where DMs are closed, it waits behind the Referee button."""
    outbox = call.app.outbox
    if books.is_referee:
        await call.tell(secrets)
    for referee in () if books.is_referee else books.charter.referees:
        await outbox.dm(referee, await outbox.prepare(secrets, call.caller.guild_id))


async def _explore(call: Call, step: Explore, rolled: str | None = None, campaign: int | None = None) -> None:
    typed = () if rolled is None else read_typed(rolled, D20)
    await _take_step(call, lambda books: step.apply(books, Dice(call.campaigns.generator, typed)), campaign)


async def undo_a_step(call: Call) -> bool:
    """For /undo, where the channel has no fight. Returns whether its expedition had a step to take back."""
    channel, books = call.caller.channel_id, await call.campaigns.books(call.caller)
    if books is None or await call.current() or not exploring.is_latest_news(books, await _place(call)):
        return False
    await _take_step(call, lambda books: exploring.undo(books, channel))
    return True


class Dungeon(commands.Cog):
    @app_commands.command(description="The party's way through a dungeon: turns, light, rest and wanderers")
    @app_commands.describe(
        do="What the party does; with nothing, the panel is shown",
        depth="The level of the dungeon (referee)",
        rolled="Your own dice: the check for wanderers, the list and the monster (referee)",
    )
    async def explore(
        self, interaction: Interaction, do: Deed | None = None, depth: int | None = None, rolled: str | None = None
    ) -> None:
        call = Call.of(interaction)
        if do or depth is not None:
            await _explore(call, Explore(await _place(call), do, depth), rolled)
        elif rolled is None:
            await call.say(await _panel(call))
        else:
            raise Refusal("Say what those dice are for, in do. Or leave out rolled.")


@pressed("expedition")
async def _post_panel(call: Call) -> None:
    await call.say(await _panel(call))


@pressed("enter-dungeon")
async def _enter(call: Call) -> None:
    await _explore(call, Explore(await _place(call), "enter"), campaign=(await call.campaign()).before.id)


@pressed("explore")
async def _step(call: Call, campaign: str, expedition: str, steps: str, way: str) -> None:
    """`way` is a deed, or `undo`."""
    seen, deed = (int(expedition), int(steps)), next((each for each in get_args(Deed) if each == way), None)
    try:
        if way == "undo":
            await _take_step(call, lambda books: exploring.undo(books, call.caller.channel_id, seen), int(campaign))
        else:
            await _explore(call, Explore(await _place(call), deed, seen=seen), campaign=int(campaign))
    except Overtaken:
        await call.responder.redraw(await _panel(call, int(campaign)), public=True)
        raise


async def _show_screen(call: Call, books: Books, expedition: str, news: str = "") -> None:
    await call.responder.replace(screens.screen(books, meetings.expedition_for_referee(books, int(expedition)), news))


@pressed("screen")
async def _screen(call: Call, campaign: str, expedition: str) -> None:
    await _show_screen(call, await call.campaign(int(campaign)), expedition)


@pressed("lead-party")
async def _lead(call: Call, campaign: str, expedition: str, depth: str) -> None:
    """Depth 0 is the way out."""
    meetings.expedition_for_referee(await call.campaign(int(campaign)), int(expedition))
    step = Explore(await _place(call), None if int(depth) else "leave", int(depth) or None)
    await _explore(call, step, campaign=int(campaign))


@pressed("screen-roll")
async def _roll_in_secret(call: Call, campaign: str, expedition: str, what: str) -> None:
    def roll(books: Books) -> object:
        dice, key = Dice(call.campaigns.generator), int(expedition)
        if what == "room":
            return meetings.stock_a_room(books, key, dice)
        if what == "wanderers":
            return meetings.call_wanderers(books, key, dice)
        return meetings.throw_in_secret(books, key, what, dice)

    books, found = await call.campaigns.change(call.caller, roll, int(campaign))
    if isinstance(found, Spoils):
        await call.tell(preview(books, found))
    else:
        await _show_screen(call, books, expedition, "" if found else "The room is **empty**.")


async def _go_to_expedition(call: Call, guild: str, campaign: str, expedition: str) -> None:
    """The button may be in a DM, and acts in its expedition's channel."""
    if call.caller.guild_id not in (0, int(guild)):
        raise Stale("That button is out of date.")
    call.caller = replace(call.caller, guild_id=int(guild), encounter_id=None)
    found = meetings.expedition_for_referee(await call.campaign(int(campaign)), int(expedition))
    if not call.interaction.guild_id:
        call.caller = replace(call.caller, channel_id=found.channel, parent_id=found.parent)


@pressed("meet")
async def _meet(call: Call, guild: str, campaign: str, expedition: str, meeting: str) -> None:
    await _go_to_expedition(call, guild, campaign, expedition)
    await call.start(Start(then=(meetings.Meet(int(campaign), int(expedition), int(meeting)),)))


@pressed("ignore")
async def _ignore(call: Call, guild: str, campaign: str, expedition: str, meeting: str) -> None:
    await _go_to_expedition(call, guild, campaign, expedition)
    books, _ = await call.campaigns.change(
        call.caller, lambda books: meetings.dismiss(books, int(expedition), int(meeting)), int(campaign)
    )
    if call.interaction.guild_id:
        await _show_screen(call, books, expedition, "Those monsters pass by.")
    else:
        await call.tell(notice("Those monsters pass by."))
