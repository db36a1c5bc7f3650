"""What people are called, so that a message can name them in words. A phone may show a mention as a bare id."""

import re
from dataclasses import replace
from typing import Any

import discord

from bot.display.core import MESSAGE_LENGTH, Message, ping_line, plain
from cogs.runtime.recent import Recent

_MENTION = re.compile(r"<@(\d+)>")


class People:
    """The names come with interactions, and are kept in memory only."""

    def __init__(self) -> None:
        self._names: Recent[tuple[int | None, int], str] = Recent(50_000)

    def note(self, interaction: discord.Interaction) -> None:
        """Takes the names of whoever sent it, and of anyone whom they picked in an option."""
        self._names[interaction.guild_id, interaction.user.id] = interaction.user.display_name
        data: Any = interaction.data
        resolved = data.get("resolved", {})
        for key, user in resolved.get("users", {}).items():
            nickname = resolved.get("members", {}).get(key, {}).get("nick")
            self._names[interaction.guild_id, int(key)] = nickname or user.get("global_name") or user["username"]

    def named_in(self, message: Message, guild_id: int | None) -> Message:
        """Someone who has not been seen since the bot started stays a mention, which notifies nobody."""
        if not any("<@" in panel.text for panel in message.panels):
            return message

        def called(found: re.Match[str]) -> str:
            name = self._names.get((guild_id, int(found[1])))
            return plain(name) if name else found[0]

        panels = [replace(panel, text=_MENTION.sub(called, panel.text)) for panel in message.panels]
        size = sum(len(panel.text) + 1 for panel in panels) + len(ping_line(message.pings, message.wanted))
        return replace(message, panels=panels) if size <= MESSAGE_LENGTH else message
