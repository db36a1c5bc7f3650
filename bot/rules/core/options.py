"""An encounter's options: what each may be, and what they are."""

import re
from collections.abc import Mapping
from typing import Literal

from bot.rules.core import names
from bot.rules.core.model import Model
from bot.rules.core.refusal import Refusal, quote, within
from bot.rules.core.words import listed

_SWITCH_WORDS = {"true": "on", "yes": "on", "false": "off", "no": "off"}
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400}


class Option(Model):
    about: str
    values: tuple[str, ...] = ("off", "on")
    default: str = "off"
    kind: Literal["choice", "duration"] = "choice"

    def read(self, name: str, typed: str) -> str:
        text = names.fold(typed)
        text = _SWITCH_WORDS.get(text, text)
        for value in self.values:
            if re.sub("[ _-]", "", text) == re.sub("[ _-]", "", value):
                return value
        if self.kind == "duration":
            return _read_duration(name, text)
        raise Refusal(f"{name} cannot be {quote(typed)}. Use {listed(self.values, 'or')}.")


def _read_duration(name: str, text: str) -> str:
    found = re.fullmatch(r"([0-9]{1,6}) ?(s|secs?|seconds?|m|mins?|minutes?|h|hrs?|hours?|d|days?)?", text)
    if found is None:
        raise Refusal(f"{name} cannot be {quote(text)}. Use off, or a time such as 90s, 5m, 12h or 2d.")
    unit = (found[2] or "m")[0]
    amount = within(int(found[1]), 0, 30 * _SECONDS["d"] // _SECONDS[unit], name)
    return f"{amount}{unit}" if amount else "off"


class Options:
    def __init__(self, offered: Mapping[str, Option], chosen: Mapping[str, str]) -> None:
        self._offered, self._chosen = offered, chosen

    def __getitem__(self, name: str) -> str:
        """An option that the ruleset does not offer is off."""
        if name not in self._offered:
            return "off"
        return self._chosen.get(name, self._offered[name].default)

    def on(self, name: str) -> bool:
        return self[name] == "on"

    def seconds(self, name: str) -> int | None:
        value = self[name]
        return None if value == "off" else int(value[:-1]) * _SECONDS[value[-1]]


def find_option(offered: Mapping[str, Option], typed: str) -> str:
    wanted = re.sub("[ -]", "_", typed.strip())
    return names.match(wanted, offered, str, "There is no option", f"Here there are {listed(offered, most=20)}.")
