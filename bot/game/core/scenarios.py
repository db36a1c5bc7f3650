"""Set-ups that an encounter can start from."""

import functools
from typing import Literal

from pydantic import PositiveInt

import data
from bot.game.core.state import ParryHabit
from bot.rules.core import Model
from bot.rules.creatures import Card, Weakness
from bot.rules.map.field import Field
from bot.rules.map.piece import Compass, Inches
from bot.rules.movement import Position


class Placement(Model):
    name: str
    stats: str
    side: str
    player: int | None = None
    hidden: bool = False
    kind: str | None = None
    """The bestiary entry that it counts as, when `stats` does not name it."""
    entry: int | None = None
    """The roster entry that it stands for, for as long as that exists."""
    members: int | None = None
    """So many of that entry, when it does not come whole."""
    deck: tuple[Card, ...] = ()
    weaknesses: tuple[Weakness, ...] = ()
    specials: tuple[str, ...] = ()
    """In place of those of its kind."""
    position: Position = "front"
    parry: ParryHabit | None = None


class Post(Model):
    """Where someone stands on a scenario's map."""

    name: str
    at: tuple[Inches, Inches]
    facing: Compass
    files: PositiveInt | None = None
    edge: Literal["N", "E", "S", "W"]
    drawn_up: bool = False


class ScenarioMap(Model):
    field: Field
    picture: str | None = None
    options: dict[str, str] = {}
    """Those that the scenario has only when it is played on its map."""
    posts: tuple[Post, ...] = ()


class Scenario(Model):
    title: str
    rules: str
    options: dict[str, str] = {}
    notes: tuple[str, ...] = ()
    combatants: tuple[Placement, ...] = ()
    map: ScenarioMap | None = None


@functools.cache
def built_in_scenarios() -> dict[str, Scenario]:
    return {key: Scenario.model_validate(fields) for key, fields in data.read_folder("scenarios").items()}
