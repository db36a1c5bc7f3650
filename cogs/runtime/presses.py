"""Buttons and menus. Everything about a press is in its id, so it works after any restart."""

import re
from collections.abc import Awaitable, Callable
from typing import Any, Self, TypeVar

import discord

from bot.game.core import Stale
from cogs.runtime.call import Call
from cogs.runtime.payload import PREFIX

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)

_ID = r":(?P<verb>[a-z_-]+):(?P<encounter>\d+)(?P<args>(?::.*)?)"
_HANDLERS: dict[str, tuple[Handler, bool]] = {}


def pressed(verb: str, *, once: bool = False) -> Callable[[H], H]:
    """Handles a verb: `handler(call, *args)`, with a menu's value as the last argument, all as strings.

    With `once`, the controls that share the verb and its first argument are then taken off the message.
    """

    def register(handler: H) -> H:
        _HANDLERS[verb] = handler, once
        return handler

    return register


async def _dispatch(interaction: discord.Interaction, found: re.Match[str], values: list[str]) -> None:
    call = Call(interaction, int(found["encounter"]) or None)
    args = found["args"].split(":")[1:]
    try:
        if not await call.app.admission.admit(interaction, call.responder):
            return
        if found["verb"] not in _HANDLERS:
            raise Stale("That button is out of date.")
        handler, once = _HANDLERS[found["verb"]]
        call.caller = await call.app.encounters.located(call.caller)
        await handler(call, *args, *values)
    except Exception as error:  # noqa: BLE001 - discord.py would only log it, and leave the press unanswered
        await call.fail(error)
    else:
        if once and interaction.message and not interaction.message.flags.ephemeral:
            call.app.background.before_stopping(
                _retire(call, interaction.message, [found["verb"], found["encounter"], *args[:1]])
            )


async def _retire(call: Call, message: discord.Message, spent: list[str]) -> None:
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if str(getattr(item, "custom_id", "")).split(":")[1 : 1 + len(spent)] == spent:
            view.remove_item(item)
    view.stop()
    quietly = discord.AllowedMentions.none()
    await call.app.outbox.tidy(message.channel.id, lambda: message.edit(view=view, allowed_mentions=quietly))


class AnyButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=f"{PREFIX}b{_ID}"):
    found: re.Match[str]

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        button = cls(discord.ui.Button(custom_id=match[0]))
        button.found = match
        return button

    async def callback(self, interaction: discord.Interaction) -> None:
        await _dispatch(interaction, self.found, [])


class AnyMenu(discord.ui.DynamicItem[discord.ui.Select[Any]], template=f"{PREFIX}m{_ID}"):
    found: re.Match[str]

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: discord.ui.Item[Any], match: re.Match[str], /
    ) -> Self:
        menu = cls(discord.ui.Select(custom_id=match[0]))
        menu.found = match
        return menu

    async def callback(self, interaction: discord.Interaction) -> None:
        await _dispatch(interaction, self.found, self.item.values[:1])
