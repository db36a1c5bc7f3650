"""/house."""

import asyncio

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from bot.display import house as pages
from bot.display.core.message import MENU_CHOICES, Attachment, Message, Panel
from bot.display.core.text import bold, plain
from bot.files.house import read_house_rules, write_house_rules
from bot.game.core import Stale
from bot.rules.core import Refusal
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules, Switch, Words
from bot.rules.core.vocabulary import phrase
from bot.rules.house import (
    Figure,
    best_matches,
    book_for,
    figures_of,
    find_figure,
    suggestions,
    usual_figures,
    with_figure,
)
from bot.rules.house.books import succeeded_by
from bot.service.house import Houses, Ruling
from cogs.runtime import complete
from cogs.runtime.app import app_of
from cogs.runtime.call import Call, caller_of
from cogs.runtime.presses import pressed
from cogs.runtime.uploads import read_upload


def _houses(interaction: Interaction) -> Houses:
    return Houses(app_of(interaction.client).encounters)


async def _present(interaction: Interaction) -> tuple[HouseRules, dict[str, Figure]]:
    house, _ = await _houses(interaction).of_channel(caller_of(interaction))
    return house, await asyncio.to_thread(lambda: figures_of(book_for(house)))


async def _offer(interaction: Interaction, typed: str, figures: dict[str, Figure]) -> complete.Choices:
    encounters, caller = app_of(interaction.client).encounters, caller_of(interaction)
    encounter = await encounters.current(caller.channel_id)
    rules = (encounter.header if encounter else await encounters.campaigns.usual(caller)).rules
    found = await asyncio.to_thread(suggestions, typed, figures, rules)
    return complete.offer((figure.name, f"now {figure.text}") for figure in found[:MENU_CHOICES])


async def complete_figure(interaction: Interaction, typed: str) -> complete.Choices:
    return await _offer(interaction, typed, (await _present(interaction))[1])


async def complete_changed(interaction: Interaction, typed: str) -> complete.Choices:
    house, figures = await _present(interaction)
    return await _offer(interaction, typed, {name: figures[name] for name, _ in house.figures if name in figures})


async def complete_value(interaction: Interaction, typed: str) -> complete.Choices:
    name = (interaction.namespace.figure or "").partition(complete.BEFORE_NOTE)[0]
    try:
        figure = await asyncio.to_thread(find_figure, name, (await _present(interaction))[1])
    except Refusal:
        return []
    kind = figure.kind
    if isinstance(kind, Words | Switch):
        return complete.among(
            typed, kind.among if isinstance(kind, Words) and not callable(kind.among) else ("on", "off")
        )
    return complete.offer([(typed.strip() or figure.text, f"it takes {figure.allowed}")])


async def _announce(call: Call, news: str, listed: HouseRules | None = None) -> None:
    fighting = await call.current() is not None
    await call.say(await asyncio.to_thread(pages.changed, news, listed, fighting=fighting))


async def _set(call: Call, typed: str, value: str | None) -> None:
    before: list[Figure] = []

    def change(house: HouseRules) -> HouseRules:
        amended, figure = with_figure(house, typed, value)
        if amended == house:
            raise Refusal(f"{figure.name} is {dict(house.figures).get(figure.name, figure.text)} already.")
        before[:] = [figure]
        return amended

    house, campaign = await _houses(call.interaction).change(call.caller, change)
    (figure,), owner = before, pages.whose(campaign)
    if now := dict(house.figures).get(figure.name):
        news = f"A house rule of {owner}: {plain(figure.name)} is {bold(now)}, where the rulebook has {figure.text}."
        if isinstance(figure.value, int) and figure.value < 0 and now.isdigit() and now != "0":
            news += f" That makes a bonus of a penalty. For a penalty, set it to -{now}."
    else:
        news = f"In {owner}, {plain(figure.name)} is back to the rulebook's {bold(figure.text)}."
    await _announce(call, news)


def _changed_figure(house: HouseRules, typed: str) -> str:
    """The name of the one meant, among those that have been changed if any of them fits."""
    usual = usual_figures(house)
    changed = {name: usual[name] for name, _ in house.figures if name in usual}
    if typed not in usual and best_matches(typed, changed):
        return find_figure(typed, changed).name
    if gear := next((each for each in house.gear if each.name == phrase(typed)), None):
        raise Refusal(
            f"No figure of {gear.name} has been changed. To drop the {gear.kind} itself, take it out of the file "
            "that /house export gives, and send that with /house import."
        )
    return typed


class House(commands.GroupCog, group_name="house", group_description="Your own changes to the rules' figures"):
    @app_commands.command(name="set", description="Change one figure of the rulebook, for new fights (referee)")
    @app_commands.describe(figure="A few words, such as: d6 sword heavy", value="Its new value")
    @app_commands.autocomplete(figure=complete_figure, value=complete_value)
    async def set_figure(self, interaction: Interaction, figure: str, value: str) -> None:
        await _set(Call.of(interaction), figure, value)

    @app_commands.command(description="The house rules that hold here")
    async def show(self, interaction: Interaction) -> None:
        await _page(Call.of(interaction), "0")

    @app_commands.command(description="Go back to the rulebook, for one figure or for all (referee)")
    @app_commands.describe(figure="Which; all of them by default, after you confirm")
    @app_commands.autocomplete(figure=complete_changed)
    async def reset(self, interaction: Interaction, figure: str | None = None) -> None:
        call = Call.of(interaction)
        await _houses(interaction).require_keeper(call.caller)
        house, campaign = await _houses(interaction).of_channel(call.caller)
        if figure is not None:
            return await _set(call, await asyncio.to_thread(_changed_figure, house, figure), None)
        if not (house.figures or house.gear):
            raise Refusal("There are no house rules here to reset.")
        return await call.tell(pages.reset_question(house, campaign, await asyncio.to_thread(write_house_rules, house)))

    @app_commands.command(description="The house rules as a file, to edit or to share")
    async def export(self, interaction: Interaction) -> None:
        call = Call.of(interaction)
        house, campaign = await _houses(interaction).of_channel(call.caller)
        file = Attachment("house-rules.toml", await asyncio.to_thread(write_house_rules, house))
        text = f"The house rules of {pages.whose(campaign)}. Edit the file, and bring it back with `/house import`."
        await call.tell(Message([Panel(text)], files=[file]))

    @app_commands.command(name="import", description="Replace the house rules with those of a file (referee)")
    @app_commands.describe(file="TOML, as /house export gives it. It can also add weapons and armor")
    async def import_file(self, interaction: Interaction, file: discord.Attachment) -> None:
        call = Call.of(interaction)
        await _houses(interaction).require_keeper(call.caller)
        new = await asyncio.to_thread(read_house_rules, await read_upload(file), interaction.locale.value)
        ruling, dropped = await _replace(call, new)
        await _announce(call, f"These are now the house rules of {pages.whose(ruling.campaign)}.", ruling.house_rules)
        if not set(dropped.figures) <= set(new.figures) or not set(dropped.gear) <= set(new.gear):
            earlier = Attachment("earlier-house-rules.toml", await asyncio.to_thread(write_house_rules, dropped))
            await call.tell(Message([Panel("The file took the place of these earlier ones.")], files=[earlier]))


async def _replace(call: Call, new: HouseRules) -> tuple[Ruling, HouseRules]:
    """What holds now, and what did before."""
    earlier = [NO_HOUSE_RULES]

    def change(house: HouseRules) -> HouseRules:
        earlier[0] = house
        return succeeded_by(house, new)

    return await _houses(call.interaction).change(call.caller, change), earlier[0]


@pressed("house")
async def _page(call: Call, page: str) -> None:
    (house, campaign), encounter = await _houses(call.interaction).of_channel(call.caller), await call.current()
    in_play = encounter.header.house_rules if encounter else None
    await call.responder.replace(await asyncio.to_thread(pages.house_page, house, campaign, in_play, int(page)))


@pressed("house-reset")
async def _reset(call: Call) -> None:
    house, _ = await _houses(call.interaction).of_channel(call.caller)
    if not (house.figures or house.gear):
        raise Stale("That button is out of date: there are no house rules here now.")
    ruling, _ = await _replace(call, NO_HOUSE_RULES)
    await _announce(call, f"The house rules of {pages.whose(ruling.campaign)} are dropped. The rulebook holds again.")
