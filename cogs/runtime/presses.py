"""Buttons, menus and forms. Everything about one is in its id, so it works after any restart."""

import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, Self, TypeVar

import discord

from bot.display import reference
from bot.display.core import Button, Form, Message, notice
from bot.game.core import Stale
from bot.rules.core import Refusal
from bot.store.database import Unavailable
from cogs.runtime.app import App
from cogs.runtime.call import Call, adopt_house_rules
from cogs.runtime.forms import Answers, answers_in, modal
from cogs.runtime.payload import PREFIX, custom_id, unchanged
from cogs.runtime.recent import Recent

Handler = Callable[..., Awaitable[None]]
H = TypeVar("H", bound=Handler)


class _Route(NamedTuple):
    handler: Handler
    once: bool = False
    opens_form: bool = False


_ID = r":(?P<verb>[a-z_-]+):(?P<encounter>\d+)(?P<args>(?::.*)?)"
_BUTTON_ID = re.compile(f"{PREFIX}b{_ID}")
_HANDLERS: dict[str, _Route] = {}
_SUBMISSIONS: dict[str, _Route] = {}


def pressed(verb: str, *, once: bool = False) -> Callable[[H], H]:
    """Handles a verb: `handler(call, *args)`, with a menu's value as the last argument, all as strings.

    With `once`, the controls that share the verb and its first argument are then taken off the message.
    """

    def register(handler: H) -> H:
        _HANDLERS[verb] = _Route(handler, once)
        return handler

    return register


def _refused_answers(app: App) -> Recent[tuple[int, str], Answers]:
    """By person and form, so that nobody has to type everything again."""
    return Recent(1_000)


def submitted(verb: str, form_for: Callable[..., Awaitable[Form]]) -> Callable[[H], H]:
    """A button with this verb opens `form_for(call, *args)`, whose answers go to `handler(call, answers, *args)`."""

    def register(handler: H) -> H:
        async def press(call: Call, *args: str) -> None:
            await open_form(call, await form_for(call, *args), verb, call.caller.encounter_id or 0, args)

        async def submit(call: Call, *args: str) -> None:
            key, refused = (call.actor.user, _identity(call.interaction)), call.app.part(_refused_answers)
            refused[key] = answers = answers_in(call.interaction)
            try:
                await handler(call, answers, *args)
            except Stale:
                raise
            except Refusal as refusal:
                again = _offer_again(reference.refusal(refusal), verb, call.caller.encounter_id or 0, args)
                await call.responder.remark(again)
            else:
                refused.pop(key, None)

        _HANDLERS[verb], _SUBMISSIONS[verb] = _Route(press, opens_form=True), _Route(submit)
        return handler

    return register


async def open_form(call: Call, form: Form, verb: str, encounter_id: int, args: tuple[str, ...] = ()) -> None:
    """From a button or a command. Its answers go to the handler that is `submitted` for this verb."""
    identity = custom_id(Button("", verb, args), encounter_id)
    earlier = call.app.part(_refused_answers).get((call.actor.user, identity), Answers({}))
    if not await call.responder.open_form(modal(form, identity, earlier)):
        await call.tell(_offer_again(notice("The form could not be opened in time."), verb, encounter_id, args))


def _offer_again(message: Message, verb: str, encounter_id: int, args: tuple[str, ...]) -> Message:
    return replace(message, rows=[[Button("Open the form again", verb, args, "primary")]], encounter_id=encounter_id)


def _identity(interaction: discord.Interaction) -> str:
    data: Any = interaction.data
    return str(data["custom_id"])


async def dispatch_form(interaction: discord.Interaction) -> None:
    """A form has the id of the button that opened it."""
    if found := _BUTTON_ID.fullmatch(_identity(interaction)):
        await _dispatch(interaction, found, [], _SUBMISSIONS)


async def _dispatch(
    interaction: discord.Interaction, found: re.Match[str], values: list[str], routes: dict[str, _Route] = _HANDLERS
) -> None:
    call, route = Call(interaction, int(found["encounter"]) or None), routes.get(found["verb"])
    args, spent = found["args"].split(":")[1:], None
    call.responder.holds_a_pick = bool(values)
    if route and route.opens_form:
        call.responder.abandon()  # a deferral would take the place of the form
    try:
        if not await call.app.admission.admit(interaction, call.responder):
            return
        if route is None:
            raise Stale("That button is out of date.")
        call.caller = await call.app.encounters.located(call.caller)
        await adopt_house_rules(call.app, call.caller)
        await route.handler(call, *args, *values)
        spent = [found["verb"], found["encounter"], *args[:1]] if route.once else None
    except Exception as error:  # noqa: BLE001 - discord.py would only log it, and leave the press unanswered
        await call.fail(error)
    message = interaction.message
    if message and not message.flags.ephemeral and (spent or call.responder.holds_a_pick):
        call.app.background.before_stopping(_renew(call, message, spent))


async def _renew(call: Call, message: discord.Message, spent: list[str] | None) -> None:
    """Edits a public message, which frees its menus and takes away the controls whose ids begin with `spent`."""
    with suppress(Unavailable):
        if await call.app.boards.redraw(call.caller.channel_id, message.id):
            return
    rows = (row for row in message.components if isinstance(row, discord.ActionRow))
    present = (control.custom_id or "" for row in rows for control in row.children)
    gone = [identity for identity in present if spent and identity.split(":")[1 : 1 + len(spent)] == spent]
    await call.app.outbox.space_edit(message.channel.id, message.id)
    await call.app.outbox.tidy(message.channel.id, lambda: message.edit(**unchanged(message, without=gone)))


class AnyButton(discord.ui.DynamicItem[discord.ui.Button[Any]], template=_BUTTON_ID):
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
