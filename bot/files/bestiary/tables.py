"""An entry or a spell to and from its table in a file."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from bot.files.bestiary import schema
from bot.files.toml_text import KeyPath
from bot.game.creatures.own_actions import marked
from bot.rules.core import FrozenDict, Refusal, listed, names
from bot.rules.creatures import Bestiary, Entry
from bot.rules.magic import OwnSpell
from bot.rules.ruleset import rulesets

Flaw = tuple[KeyPath, str]
"""Where in an entry or a spell something is wrong, and why."""

MOST_FLAWS = 200
_TABLES: dict[str | int, type[BaseModel]] = {
    "wording": schema.CardTable,
    "weaknesses": schema.WeaknessTable,
    "d6": schema.RowTable,
}


def table_of(entry: Entry) -> dict[str, Any]:
    table = entry.model_dump(mode="json", exclude_defaults=True)
    for card in table.get("wording", {}).values():
        card.pop("original", None)  # it is worked out again on reading
    for action in (row["action"] for row in table.get("d6", ())):
        if "save" in action:
            action["save"] = action["save"] or 0  # TOML has no null
    return table


def read_entry(table: object) -> tuple[Entry | None, list[Flaw]]:
    """The entry, or else all that is wrong with it."""
    try:
        tidy = _plain(schema.EntryTable.model_validate(table))
    except ValidationError as error:
        return None, _flaws(error, schema.EntryTable)
    for action in (row["action"] for row in tidy.get("d6", ())):
        if action.get("save") == 0:
            action["save"] = None
    entry = Entry.model_validate(tidy)
    if flaws := list(_clashing_stats(entry)):
        return None, flaws
    return entry.but(wording=FrozenDict({rank: marked(rank, each) for rank, each in entry.wording.items()})), []


def read_spell(table: object) -> tuple[OwnSpell | None, list[Flaw]]:
    """The spell, or else all that is wrong with it."""
    try:
        return OwnSpell.model_validate(_plain(schema.SpellTable.model_validate(table))), []
    except ValidationError as error:
        return None, _flaws(error, schema.SpellTable)


def _plain(value: object) -> Any:  # noqa: ANN401
    if isinstance(value, BaseModel | dict):
        return {key: _plain(each) for key, each in dict(value).items() if each is not None}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def _clashing_stats(entry: Entry) -> Iterator[Flaw]:
    """Each line can be read, but two may be too much together."""
    for rules in rulesets():
        try:
            Bestiary().stats_of(entry, rules)
        except Refusal as refusal:
            yield ("under", rules), str(refusal)


def _flaws(error: ValidationError, whole: type[BaseModel]) -> list[Flaw]:
    return [_flaw(each, whole) for each in error.errors(include_url=False)[:MOST_FLAWS]]


def _flaw(error: ErrorDetails, whole: type[BaseModel]) -> Flaw:
    path = tuple(key for key in error["loc"] if key != "[key]")
    if error["type"] == "value_error":
        return path, str(error["ctx"]["error"])
    if error["type"] == "missing":
        return path, "It is missing."
    if error["type"] == "extra_forbidden":
        table = _TABLES.get(path[0], whole) if len(path) > 1 else whole
        keys = list((schema.ActionTable if "action" in path[1:-1] else table).model_fields)
        hint = names.suggestion(str(path[-1]), keys) or f" Here there can be {listed(keys, most=len(keys))}."
        if path[-1] in schema.EntryTable.model_fields and len(path) > 1:
            hint = " If it is the entry's, move it up to just below [[entry]]."
        elif whole is schema.SpellTable and path[-1] in ("class", "level"):
            hint = " Give the class and the level together, as in levels.magic-user = 3."
        return path, f"There is no such key.{hint}"
    return path, "It must be a table, with keys of its own. An export shows how."
