"""The words of the stat line, from `data/terms`."""

import functools
import re
from collections.abc import Iterable
from typing import Literal

from bot.rules.core.model import Model
from bot.rules.core.names import fold
from bot.rules.core.refusal import Refusal
from bot.rules.core.tables import rulebook

Kind = Literal["weapon", "armor", "shield", "troop", "trait", "number", "class"]


class Word(Model):
    kind: Kind
    name: str
    also: tuple[str, ...] = ()
    melee: bool = True
    missile: bool = False
    thrown: bool = False
    least: int = 1
    most: int = 0
    """The lowest and the highest value of a number, such as `morale 7`."""
    yields: bool = False
    """A bestiary entry of the same name comes first."""
    element: str | None = None
    """What a weapon deals besides a blow, such as fire."""


@functools.lru_cache(maxsize=8192)
def phrase(text: str) -> str:
    """Folded, and with the hyphens between words dropped, so that battle-axe is battle axe."""
    return re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(text)).replace("armour", "armor")


def words() -> tuple[Word, ...]:
    return rulebook().words


def by_phrase() -> dict[str, Word]:
    return rulebook().words_by_phrase


def word(name: str) -> Word:
    return by_phrase()[phrase(name)]


def index_by_phrase(every: Iterable[Word]) -> dict[str, Word]:
    found: dict[str, Word] = {}
    for each in every:
        for spelling in map(phrase, (each.name, *each.also)):
            if found.setdefault(spelling, each) is not each:
                raise Refusal(f"In a stat line, {spelling!r} would mean two things.")
    plurals = {f"{spelling}s": each for spelling, each in found.items() if each.kind in ("weapon", "shield")}
    return plurals | found
