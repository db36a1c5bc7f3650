"""A room's key, from a form or from a message in the channel."""

from collections.abc import Iterator, Sequence
from typing import cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.display.core import Button, Form, Message
from bot.display.creatures.offers import offers_page
from bot.display.encounter import room_key as display
from bot.game.core import Encounter, Stale
from bot.game.encounter.room_key import AddRoom, Room, read_key, saved
from bot.rules.core import limits, names
from bot.service.heavy import aside_if
from cogs.runtime.app import App
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.payload import custom_id
from cogs.runtime.presses import open_form, pressed, submitted

_VERB = "key"


async def _refereed(call: Call) -> Encounter:
    encounter, sight = await call.look()
    sight.require_referee("add combatants")
    return encounter


async def _form(call: Call) -> Form:
    await _refereed(call)
    return display.key_form()


async def ask_for_key(call: Call, side: str | None) -> None:
    encounter = await _refereed(call)
    await open_form(call, display.key_form(side and names.clean(side, "A side's name")), _VERB, encounter.id)


async def _preview(call: Call, key: str, side: str | None) -> None:
    encounter, bestiary = await _refereed(call), (await call.server()).bestiary
    room = await aside_if(len(key) > limits.STAT_LINE, read_key, key, bestiary, encounter.header.rules, side)
    for message in display.preview(room, call.interaction.id, encounter.id, keeper=await call.is_keeper()):
        await call.tell(message)


@submitted(_VERB, _form)
async def _submit(call: Call, answers: Answers) -> None:
    await _preview(call, answers.text("key") or "", answers.text("side"))


def _parts(components: Sequence[object]) -> Iterator[object]:
    for component in components:
        yield component
        yield from _parts(getattr(component, "children", ()))


def _text_of(message: discord.Message) -> str:
    shown = (part.content for part in _parts(message.components) if isinstance(part, discord.TextDisplay))
    embedded = (text for embed in message.embeds for text in (embed.title, embed.description))
    return "\n".join(filter(None, [message.content, *embedded, *shown]))


def _shown(call: Call, token: str, spent: str) -> tuple[Room, Message]:
    """The room in the preview that was pressed, and that preview without the buttons of this verb."""
    message, encounter_id = call.interaction.message, call.caller.encounter_id or 0
    if message is None or not (room := display.room_in(text := _text_of(message))).occupants:
        raise Stale("That button is out of date.")
    present = {part.custom_id for part in _parts(message.components) if isinstance(part, discord.Button)}
    offered: list[Button] = [b for b in display.buttons(int(token)) if custom_id(b, encounter_id) in present]
    return room, display.with_buttons(text, [button for button in offered if button.verb != spent], encounter_id)


@pressed(display.ADD)
async def _add(call: Call, token: str, hidden: str) -> None:
    room, after = _shown(call, token, display.ADD)
    outcome = await call.app.encounters.act(call.caller, AddRoom(room, int(token), hidden == "1"))
    await call.announce(outcome, lambda *_: after)


@pressed(display.SAVE)
async def _save(call: Call, token: str) -> None:
    room, after = _shown(call, token, display.SAVE)
    server = await call.keep(lambda server: saved(server, room.occupants))
    await call.responder.redraw(after)
    await call.tell(display.saved_text(server, room))
    if offered := offers_page([server.bestiary.find(each.name) for each in room.occupants]):
        await call.tell(offered)


async def _from_a_message(interaction: discord.Interaction, message: discord.Message) -> None:
    await _preview(Call.of(interaction), _text_of(message), None)


async def attach(app: App) -> None:
    command = app_commands.ContextMenu(name="Add to the fight", callback=_from_a_message)
    cast(commands.Bot, app.client).tree.add_command(command)
