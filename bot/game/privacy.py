"""What is stored about one person, and taking them out of stored JSON, whichever feature wrote it."""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, TypeVar

from pydantic import ValidationError

from bot.game.campaign.state import RosterEntry
from bot.rules.core import Model
from bot.rules.core.names import fold

M = TypeVar("M", bound=Model)
SOMEONE = 1
"""Stands where an id is needed. It is nobody's, and not the 0 that means the public."""
ERASED_TEXT = "(erased)"


@dataclass(frozen=True)
class CampaignPart:
    name: str
    referee: bool
    entries: list[RosterEntry]
    chronicled: int


@dataclass(frozen=True)
class EncounterPart:
    channel_id: int
    referee: bool
    characters: list[str]
    actions: int


@dataclass(frozen=True)
class Dossier:
    campaigns: list[CampaignPart] = field(default_factory=list)
    encounters: list[EncounterPart] = field(default_factory=list)


def _objects(value: object) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _objects(part)


def combatants_of(user: int, text: str) -> set[int]:
    """The ids of those that the person plays, anywhere in some JSON."""
    return {
        found["id"]
        for found in _objects(json.loads(text))
        if found.get("player") == user and "id" in found and "tag" not in found
    }


@dataclass(frozen=True)
class Eraser:
    user: int
    name: str | None = None
    """Their name on Discord, which a character of theirs may have been given by default."""
    combatants: Collection[int] = ()

    def json(self, text: str, validate: Callable[[str], object]) -> str:
        """`validate` raises if the result is no longer what its column holds."""
        before = json.loads(text)
        after = self._without(before)
        if after == before:
            return text
        erased = json.dumps(after, ensure_ascii=False, separators=(",", ":"))
        try:
            validate(erased)
        except ValidationError:
            return text.replace(str(self.user), str(SOMEONE))
        return erased

    def model(self, model: M) -> M:
        text, read = model.as_json(), type(model).model_validate_json
        return read(self.json(text, read)) if str(self.user) in text else model

    def _without(self, value: object) -> object:
        if isinstance(value, dict):
            return {str(self._without(key)): self._without(part) for key, part in self._disowned(value).items()}
        if isinstance(value, list):
            return [self._without(part) for part in value if part != self.user]
        if isinstance(value, str):
            return value.replace(str(self.user), str(SOMEONE))
        return SOMEONE if value == self.user else value

    def _disowned(self, fields: dict[str, Any]) -> dict[str, Any]:
        speaker = fields.get("who")
        theirs = isinstance(speaker, dict) and speaker.get("player") == self.user
        if "text" in fields and (theirs or any(fields.get("combatant") == own for own in self.combatants)):
            return fields | {"text": ERASED_TEXT}
        if fields.get("player") != self.user:
            return fields
        kept = {key: part for key, part in fields.items() if key not in ("player", "notes")}
        if self.name is not None and fold(str(kept.get("name", ""))) == fold(self.name):
            kept["name"] = f"Character {kept.get('id', '')}".strip()
        return kept
