"""Runs a command that is pasted whole, as Discord does. simcord's page would send it as chat."""

import re
from collections.abc import Sequence
from typing import Any

import simcord
from discord import AppCommandOptionType as Kind
from simcord.interactions import command_leaves

from bot.display.core import plain

EPHEMERAL = 64
_TRUTHS = {"true": True, "false": False}


class Seat(simcord.MemberActor):
    def __init__(self, env: simcord.Env, member: simcord.MemberActor, everyone: Sequence[simcord.MemberActor]) -> None:
        super().__init__(env, member.guild, member.user)
        self._everyone = {person.name.lower(): person for person in everyone}

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **more: Any) -> Any:  # noqa: ANN401
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, **more)
        try:
            name, options = self._read(channel, content.strip()[1:])
            result = await self.slash(channel, name, **options)
        except simcord.SetupError as error:
            return self._tell(channel, str(error))
        return result.response or result.followups[0]

    def _read(self, channel: simcord.ChannelHandle, line: str) -> tuple[str, dict[str, Any]]:
        commands = self._env.backend.visible_commands(user_id=self.id, channel_id=channel.id)
        leaves = {" ".join(path): leaf for command in commands for path, leaf in command_leaves(command)}
        name = next((name for name in leaves if re.match(rf"{name}(\s|$)", line)), None)
        if name is None:
            raise simcord.SetupError("There is no such command. Type / for the list")
        kinds = {option["name"]: Kind(option["type"]) for option in leaves[name].get("options") or ()}
        stray, *pairs = re.split(rf"\s({'|'.join(kinds) or '(?!)'}):", line.removeprefix(name))
        typed = dict(zip(pairs[::2], pairs[1::2], strict=True))
        if stray.strip():
            first = next(iter(kinds), None)
            if first is None or first in typed:
                raise simcord.SetupError(f"“{stray.strip()}” is no option of /{name}")
            typed[first] = stray
        return name, {option: self._value(option, kinds[option], text.strip()) for option, text in typed.items()}

    def _value(self, option: str, kind: Kind, text: str) -> object:
        """What cannot be read stays text, for simcord to refuse by the option's name."""
        if kind is Kind.user:
            if person := self._everyone.get(text.lower().removeprefix("@")):
                return person
            raise simcord.SetupError(f"{option} is one of {', '.join(p.name for p in self._everyone.values())}")
        if kind is Kind.boolean:
            return _TRUTHS.get(text.lower(), text)
        if kind is Kind.integer and re.fullmatch(r"[-+]?[0-9]+", text):
            return int(text)
        if kind is Kind.number and re.fullmatch(r"[-+]?[0-9]*\.?[0-9]+", text):
            return float(text)
        return text

    def _tell(self, channel: simcord.ChannelHandle, fault: str) -> simcord.ResponseMessage:
        backend = self._env.backend
        message = backend.create_message(
            channel.id,
            backend.bot_user.id,
            f"{plain(fault[:500])}.",
            flags=EPHEMERAL,
            interaction_metadata={"user": {"id": str(self.id)}},
            broadcast=False,
        )
        return simcord.ResponseMessage(self._env, message)
