"""Set-ups that an encounter can start from."""

import functools

import data
from bot.rules.model import Model


class Placement(Model):
    name: str
    stats: str
    side: str
    player: int | None = None
    hidden: bool = False


class Scenario(Model):
    title: str
    rules: str
    options: dict[str, str] = {}
    notes: tuple[str, ...] = ()
    combatants: tuple[Placement, ...] = ()


@functools.cache
def built_in_scenarios() -> dict[str, Scenario]:
    return {key: Scenario.model_validate(fields) for key, fields in data.read_folder("scenarios").items()}
