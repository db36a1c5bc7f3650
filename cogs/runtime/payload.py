"""A message as the arguments that discord.py sends. Every message is made of Components V2."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import discord
from discord import ComponentType as Kind
from discord import ui

from bot.display.core import MOST_COMPONENTS, Button, Choice, Control, Message, Panel, clipped, components_in, ping_line

log = logging.getLogger(__name__)

PREFIX = "cm"
Json = dict[str, Any]


def custom_id(control: Control, encounter_id: int) -> str:
    kind = "b" if isinstance(control, Button) else "m"
    return ":".join(map(str, (PREFIX + kind, control.verb, encounter_id, *control.args)))


def select_options(choices: Sequence[Choice], picked: Sequence[str] = ()) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=clipped(c.label, 100),
            value=str(c.value),
            description=c.about and clipped(c.about, 100),
            default=str(c.value) in picked,
        )
        for c in choices
    ]


class _Written(ui.LayoutView):
    """Components as Discord takes them. discord.py's own would keep state and callbacks, which nothing here uses."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._written = components
        self.stop()  # presses are routed by their ids, so discord.py need not keep the view

    def to_components(self) -> list[Json]:
        return self._written

    def has_components_v2(self) -> bool:
        return True


def _control(control: Control, encounter_id: int) -> Json:
    identity = custom_id(control, encounter_id)
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style].value
        return {"type": Kind.button.value, "custom_id": identity, "label": clipped(control.label, 80), "style": style}
    options = [option.to_dict() for option in select_options(control.choices)]
    one_of = {"options": options, "min_values": 1, "max_values": 1}
    return {"type": Kind.select.value, "custom_id": identity, "placeholder": clipped(control.label, 150), **one_of}


def _text(text: str) -> Json:
    return {"type": Kind.text_display.value, "content": text}


def _picture_name(at: int, message: Message) -> str:
    """It is the same for every picture, so that it gives nothing away."""
    picture = message.panels[at].picture
    return f"picture-{at}.{'gif' if picture and picture.animated else 'png'}"


@dataclass(frozen=True)
class Prepared:
    """A message whose pictures have been drawn, by panel."""

    message: Message
    pictures: dict[int, bytes]

    def arguments(self, *, editing: bool = False) -> dict[str, Any]:
        """Made anew for each attempt, since discord.py uses its files up."""
        files = [discord.File(io.BytesIO(file.content), file.name) for file in self.message.files]
        files += [
            discord.File(io.BytesIO(drawn), _picture_name(at, self.message)) for at, drawn in self.pictures.items()
        ]
        pinged = [discord.Object(user) for user in self.message.pings]
        mentions = discord.AllowedMentions(everyone=False, roles=False, users=pinged or False, replied_user=False)
        arguments: dict[str, Any] = {"view": self.view, "allowed_mentions": mentions}
        if editing:
            # A message that an earlier version posted has embeds, which must go in the edit that converts it.
            return arguments | {"attachments": files, "content": None, "embeds": []}
        return arguments | {"files": files} if files else arguments

    @cached_property
    def view(self) -> ui.LayoutView:
        message = self.message
        ping = [_text(ping_line(message.pings, message.wanted))] if message.pings else []
        panels = (
            {"type": Kind.container.value, "accent_color": int(panel.tone), "components": self._contents(at, panel)}
            for at, panel in enumerate(message.panels)
        )
        files = ({"type": Kind.file.value, "file": {"url": f"attachment://{file.name}"}} for file in message.files)
        rows = (
            {"type": Kind.action_row.value, "components": [_control(each, message.encounter_id) for each in row]}
            for row in message.rows
        )
        return _Written([*ping, *panels, *files, *rows])

    def _contents(self, at: int, panel: Panel) -> list[Json]:
        text = _text(panel.text)
        if panel.picture is None or at not in self.pictures:
            return [text]
        source = f"attachment://{_picture_name(at, self.message)}"
        picture = {"media": {"url": source}, "description": clipped(panel.picture.alt, 1024)}
        if panel.picture.small:
            thumbnail = {"type": Kind.thumbnail.value, **picture}
            return [{"type": Kind.section.value, "components": [text], "accessory": thumbnail}]
        return [text, {"type": Kind.media_gallery.value, "items": [picture]}]


def _components_of(panel: Panel) -> int:
    return 2 if panel.picture is None else 4 if panel.picture.small else 3


def _fitted(message: Message) -> Message:
    """Where there are too many components, the last panels are joined into one."""
    room = MOST_COMPONENTS - components_in(message.rows) - len(message.files) - bool(message.pings)
    panels = list(message.panels)
    while len(panels) > 1 and sum(map(_components_of, panels)) > room:
        one, last = panels[-2:]
        panels[-2:] = [Panel(f"{one.text}\n{last.text}", one.tone, one.picture or last.picture)]
    return message if len(panels) == len(message.panels) else replace(message, panels=panels)


def laid_out(message: Message) -> Prepared | None:
    """Ready to send with no further work, unless it has a picture to draw."""
    if any(panel.picture for panel in message.panels):
        return None
    ready = Prepared(_fitted(message), {})
    _ = ready.view
    return ready


async def prepare(message: Message, backdrops: Callable[[str], Awaitable[bytes | None]] | None = None) -> Prepared:
    message, pictures = _fitted(message), {}
    for at, panel in enumerate(message.panels):
        if panel.picture:
            try:
                digest = panel.picture.backdrop
                beneath = [await backdrops(digest)] if digest and backdrops else []
                pictures[at] = await asyncio.to_thread(panel.picture.draw, *beneath)
            except Exception:
                log.exception("A picture could not be drawn, so its message goes without it")
    return Prepared(message, pictures)


def unchanged(message: discord.Message, *, without: Sequence[str] = ()) -> dict[str, Any]:
    """The arguments of an edit that leaves a posted message as it is, apart from the controls with these ids."""
    view = (ui.LayoutView if message.flags.components_v2 else ui.View).from_message(message, timeout=None)
    for item in list(view.walk_children()):
        row = item.parent
        if getattr(item, "custom_id", None) in without:
            if not isinstance(row, ui.ActionRow):
                view.remove_item(item)
            elif not row.remove_item(item).children:
                view.remove_item(row)
        for shown in item.items if isinstance(item, ui.MediaGallery) else [item]:
            if isinstance(shown, discord.MediaGalleryItem | ui.Thumbnail | ui.File):
                # Discord's own link to a file expires, and the file's name does not.
                shown.media = f"attachment://{shown.media.url.partition('?')[0].rpartition('/')[2]}"
    view.stop()
    return {"view": view, "allowed_mentions": discord.AllowedMentions.none()}
