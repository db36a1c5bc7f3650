"""A message as the arguments that discord.py sends."""

import asyncio
import io
import logging
from dataclasses import dataclass
from typing import Any

import discord

from bot.display.core import Button, Control, Message, clipped, mention

log = logging.getLogger(__name__)

PREFIX = "cm"


def custom_id(control: Control, encounter_id: int) -> str:
    kind = "b" if isinstance(control, Button) else "m"
    return ":".join(map(str, (PREFIX + kind, control.verb, encounter_id, *control.args)))


def _item(control: Control, encounter_id: int, row: int) -> discord.ui.Item[discord.ui.View]:
    identity = custom_id(control, encounter_id)
    if isinstance(control, Button):
        style = discord.ButtonStyle[control.style]
        return discord.ui.Button(label=clipped(control.label, 80), style=style, custom_id=identity, row=row)
    options = [
        discord.SelectOption(
            label=clipped(c.label, 100), value=str(c.value), description=c.about and clipped(c.about, 100)
        )
        for c in control.choices
    ]
    return discord.ui.Select(placeholder=clipped(control.label, 150), options=options, custom_id=identity, row=row)


def _view(message: Message) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, controls in enumerate(message.rows):
        for control in controls:
            view.add_item(_item(control, message.encounter_id, row))
    # Presses are routed by their ids, so discord.py need not keep the view.
    view.stop()
    return view


@dataclass(frozen=True)
class Prepared:
    """A message whose pictures have been drawn, by panel."""

    message: Message
    pictures: dict[int, bytes]

    def arguments(self, *, editing: bool = False) -> dict[str, Any]:
        """Made anew for each attempt, since discord.py uses its files up."""
        message = self.message
        files = [discord.File(io.BytesIO(file.content), file.name) for file in message.files]
        embeds = []
        for at, panel in enumerate(message.panels):
            embeds.append(embed := discord.Embed(description=panel.text, color=int(panel.tone)))
            if (picture := panel.picture) and at in self.pictures:
                # The name is the same for every picture, so that it gives nothing away.
                name = f"picture-{at}.png"
                files.append(discord.File(io.BytesIO(self.pictures[at]), name, description=clipped(picture.alt, 1024)))
                (embed.set_thumbnail if picture.small else embed.set_image)(url=f"attachment://{name}")
        pinged = [discord.Object(user) for user in message.pings]
        arguments: dict[str, Any] = {
            "embeds": embeds,
            "allowed_mentions": discord.AllowedMentions(
                everyone=False, roles=False, users=pinged or False, replied_user=False
            ),
        }
        if message.pings:
            arguments["content"] = " ".join(map(mention, message.pings))
        if message.rows or editing:
            arguments["view"] = _view(message)
        if files or editing:
            arguments["attachments" if editing else "files"] = files
        return arguments


async def prepare(message: Message) -> Prepared:
    pictures = {}
    for at, panel in enumerate(message.panels):
        if panel.picture:
            try:
                pictures[at] = await asyncio.to_thread(panel.picture.draw)
            except Exception:
                log.exception("A picture could not be drawn, so its message goes without it")
    return Prepared(message, pictures)


async def payload(message: Message, *, editing: bool = False) -> dict[str, Any]:
    return (await prepare(message)).arguments(editing=editing)
