"""The words of the stat line, from `data/terms`."""

import functools
import re
from typing import Any, Literal

import data
from bot.rules.core.model import Model
from bot.rules.core.names import fold

Kind = Literal["weapon", "armor", "shield", "troop", "trait", "number", "class"]


class Word(Model):
    kind: Kind
    name: str
    also: tuple[str, ...] = ()
    melee: bool = True
    missile: bool = False
    thrown: bool = False
    most: int = 0
    """The highest value of a number, such as `morale 7`."""


def phrase(text: str) -> str:
    """Folded, and with the hyphens between words dropped, so that battle-axe is battle axe."""
    return re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", fold(text)).replace("armour", "armor")


@functools.cache
def words() -> tuple[Word, ...]:
    rows: list[dict[str, Any]] = [
        {"kind": kind, "name": name, **fields}
        for file in data.read_folder("terms").values()
        for kind, entries in file.items()
        for name, fields in entries.items()
    ]
    return tuple(map(Word.model_validate, rows))


@functools.cache
def by_phrase() -> dict[str, Word]:
    found: dict[str, Word] = {}
    for word in words():
        for spelling in map(phrase, (word.name, *word.also)):
            if found.setdefault(spelling, word) is not word:
                raise ValueError(f"{spelling!r} means two things")
    plurals = {f"{spelling}s": word for spelling, word in found.items() if word.kind in ("weapon", "shield")}
    return plurals | found


@functools.cache
def word(name: str) -> Word:
    return by_phrase()[phrase(name)]
