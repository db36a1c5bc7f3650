"""What the bot may do in each channel, and what to tell people when that is too little.

Discord bans an address after 10,000 refused requests in ten minutes, so a channel that has refused one is left alone.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass

import discord

from bot.rules.core import listed
from cogs.runtime.recent import Recent
from cogs.runtime.retry import code_of

TO_POST = {"view_channel": "View Channel", "embed_links": "Embed Links", "attach_files": "Attach Files"}
IN_A_CHANNEL = TO_POST | {"send_messages": "Send Messages"}
IN_A_THREAD = TO_POST | {"send_messages_in_threads": "Send Messages in Threads"}
BESIDE_VOICE = IN_A_CHANNEL | {"connect": "Connect"}
TO_PIN = {"pin_messages": "Pin Messages", "read_message_history": "Read Message History"}
PERMISSIONS = discord.Permissions(**dict.fromkeys(IN_A_CHANNEL | IN_A_THREAD | TO_PIN, True))

UNKNOWN_CHANNEL, NO_ACCESS, NO_PERMISSION, ARCHIVED, LOCKED = 10003, 50001, 50013, 50083, 160005
SHUT_SECONDS = 300
_CLOSED = "That thread is closed. Reopen it, then use `/encounter status` there."
_OUT_OF_USE = {
    UNKNOWN_CHANNEL: "That channel has been deleted. Begin again in another with `/encounter start`.",
    ARCHIVED: _CLOSED,
    LOCKED: _CLOSED,
}


@dataclass
class _Channel:
    granted: discord.Permissions | None = None
    """As of the last interaction there."""
    kind: discord.ChannelType = discord.ChannelType.text
    joined: bool = True
    """Whether the bot is a member of the server. Its commands can be installed without it."""
    refusal: int = 0
    shut_until: float = 0.0
    advice_due: bool = False
    advised: bool = False

    def lacking(self, wanted: dict[str, str]) -> list[str]:
        return [label for name, label in wanted.items() if self.granted is not None and not getattr(self.granted, name)]

    @property
    def needs(self) -> dict[str, str]:
        if self.kind in (discord.ChannelType.voice, discord.ChannelType.stage_voice):
            return BESIDE_VOICE
        return IN_A_THREAD if self.kind.name.endswith("thread") else IN_A_CHANNEL


def invite_link(client: discord.Client) -> str:
    assert client.application_id
    return discord.utils.oauth_url(client.application_id, permissions=PERMISSIONS)


class Access:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._channels: Recent[int, _Channel] = Recent()
        self.deletion_watchers: list[Callable[[int], None]] = []
        """Told of each channel that a request finds gone."""

    def _of(self, channel_id: int) -> _Channel:
        if channel_id not in self._channels:
            self._channels[channel_id] = _Channel()
        return self._channels[channel_id]

    def note(self, interaction: discord.Interaction) -> None:
        """New permissions, or life in a channel that was out of use, are worth another try."""
        if interaction.guild_id and interaction.channel_id:
            known, granted = self._of(interaction.channel_id), interaction.app_permissions
            joined = self._client.get_guild(interaction.guild_id) is not None
            if (known.granted, known.joined) != (granted, joined) or known.refusal in _OUT_OF_USE:
                kind = interaction.channel.type if interaction.channel else known.kind
                self._channels[interaction.channel_id] = _Channel(granted, kind, joined, advice_due=not joined)

    def refused(self, channel_id: int, error: BaseException) -> None:
        code = code_of(error)
        if code in (NO_ACCESS, NO_PERMISSION, *_OUT_OF_USE):
            channel = self._of(channel_id)
            channel.refusal, channel.shut_until = code, time.monotonic() + SHUT_SECONDS
            channel.advice_due = True
        if code == UNKNOWN_CHANNEL:
            for watcher in self.deletion_watchers:
                watcher(channel_id)

    def is_shut(self, channel_id: int) -> bool:
        channel = self._of(channel_id)
        return not channel.joined or time.monotonic() < channel.shut_until

    def may_post(self, channel_id: int) -> bool:
        channel = self._of(channel_id)
        return not self.is_shut(channel_id) and not channel.lacking(channel.needs)

    def may_pin(self, channel_id: int) -> bool:
        return "Pin Messages" not in self._of(channel_id).lacking(TO_PIN)

    def review(self, channel_id: int) -> None:
        """A board has been posted here. Whoever asked for it hears now of anything that it will lack."""
        channel = self._of(channel_id)
        channel.advice_due = not channel.joined or bool(channel.lacking(channel.needs | TO_PIN))
        channel.advised = False
        channel.shut_until = 0.0

    def take_advice(self, channel_id: int) -> str | None:
        """Given once, so that a table which plays on without a board is not nagged."""
        channel = self._channels.get(channel_id)
        if channel is None or not channel.advice_due or channel.advised:
            return None
        channel.advised = True
        return self.advice(channel_id)

    def advice(self, channel_id: int) -> str:
        channel = self._of(channel_id)
        if channel.refusal in _OUT_OF_USE:
            return _OUT_OF_USE[channel.refusal]
        if not channel.joined:
            return (
                "I am not a member of this server, so I cannot keep a board or a timer here. "
                f"A server manager can [invite me]({invite_link(self._client)})."
            )
        lacking, pins = channel.lacking(channel.needs), channel.lacking(TO_PIN)
        if not lacking and channel.refusal == NO_ACCESS and channel.kind is discord.ChannelType.private_thread:
            return (
                f"<#{channel_id}> is a private thread, and I cannot keep the board up to date until I am added to it. "
                "Mention me in a message there, then use `/encounter status`."
            )
        if not lacking and not channel.refusal:
            if pins:
                return f"To have the board pinned, a server manager can give me {_names(pins)} in <#{channel_id}>."
            return "Discord would not take the message. `/encounter log` there shows what happened."
        names = _names([*(lacking or channel.needs.values()), *pins])
        return (
            f"I cannot post or keep the board up to date in <#{channel_id}>. Commands still work. "
            f"Ask a server manager to give me {names} there, then use `/encounter status`."
        )


def _names(permissions: list[str]) -> str:
    return listed(f"**{name}**" for name in permissions)
