"""/tracker."""

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.campaign import trackers as pages
from bot.display.core import bold, notice
from bot.game.campaign import trackers
from bot.game.campaign.state import CampaignTracker
from cogs.runtime import complete
from cogs.runtime.call import Call


async def complete_tracker(interaction: Interaction, typed: str) -> complete.Choices:
    books = await complete.books_of(interaction)
    return complete.among(typed, (tracker.name for tracker in trackers.visible(books)) if books else ())


async def _report(call: Call, tracker: CampaignTracker, text: str) -> None:
    await (call.tell if tracker.secret else call.say)(notice(text))


class Trackers(commands.GroupCog, group_name="tracker", group_description="Rations, torches and doom clocks"):
    @app_commands.command(name="set", description="Make a tracker, or change one (referee)")
    @app_commands.describe(
        name="Such as Rations",
        value="Where it stands now",
        max="Its maximum, which gives it a bar; 0 for none",
        secret="Keep it from the players",
        per_day="How it moves with each day, such as -1",
    )
    @app_commands.autocomplete(name=complete_tracker)
    async def set_tracker(
        self,
        interaction: Interaction,
        name: str,
        value: int,
        max: int | None = None,
        secret: bool | None = None,
        per_day: int | None = None,
    ) -> None:
        call = Call.of(interaction)
        _, tracker = await call.campaigns.change(
            call.caller, lambda books: trackers.set_tracker(books, name, value, max, per_day, secret=secret)
        )
        await _report(call, tracker, pages.line(tracker))

    @app_commands.command(description="Move a tracker up or down (referee)")
    @app_commands.describe(name="Which", amount="Below zero to take away")
    @app_commands.autocomplete(name=complete_tracker)
    async def add(self, interaction: Interaction, name: str, amount: int) -> None:
        call = Call.of(interaction)
        _, movement = await call.campaigns.change(call.caller, lambda books: trackers.add(books, name, amount))
        await _report(call, movement.tracker, pages.movement_line(movement))

    @app_commands.command(description="Where the trackers stand")
    @app_commands.describe(name="Only this one")
    @app_commands.autocomplete(name=complete_tracker)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        await call.tell(pages.tracker_list(trackers.visible(books) if name is None else [trackers.find(books, name)]))

    @app_commands.command(description="Take a tracker away (referee)")
    @app_commands.describe(name="Which")
    @app_commands.autocomplete(name=complete_tracker)
    async def remove(self, interaction: Interaction, name: str) -> None:
        call = Call.of(interaction)
        _, tracker = await call.campaigns.change(call.caller, lambda books: trackers.remove(books, name))
        await _report(call, tracker, f"The tracker {bold(tracker.name)} is gone. It stood at {tracker.value}.")
