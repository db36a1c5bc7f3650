"""The hit dice of a row that does not state them. Hit points say nothing of how someone fights."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from bot.rules.core import Refusal, Stats, quote
from bot.rules.creatures import Bestiary
from bot.rules.statline.reading import read_terms

FIGHTING_RACES = ("Dwarf", "Gnome", "Hobbit")
"""They have no other class. An elf has two, and so must say which."""
MOST_HP_A_DIE = 8


def kinds_in(line: str, bestiary: Bestiary) -> set[str]:
    return {term.kind for term in read_terms(line, bestiary.spellings) if not term.negated}


def at_level(cell: str, level: int | None, bestiary: Bestiary) -> str:
    """A class that is named without a level takes this one."""
    terms = read_terms(cell, bestiary.spellings) if level else []
    if not level or re.search(r"(?<![+\d])1(?!\d)", cell) or not any(t.kind == "class" and t.value == 1 for t in terms):
        return cell
    if len(terms) == 1:
        return f"{cell} {level}"
    return ", ".join(str(replace(term, value=level) if term.kind == "class" else term) for term in terms)


def class_of(stats: Stats, race: str | None = None) -> str | None:
    """The class whose level it has."""
    return stats.profession or ("fighter" if (stats.kind or race) in FIGHTING_RACES else None)


def with_strength(line: str, level: int | None, race: str | None, bestiary: Bestiary, rules: str) -> str:
    """Refuses a line whose hit dice would belie the row's level or its hit points."""
    stats, kinds = bestiary.read(line, rules) if line else Stats(), kinds_in(line, bestiary)
    if "hd" in kinds or ("class" in kinds and (level or stats.level > 1)):
        return line
    if level and (profession := class_of(stats, race)):
        return ", ".join(filter(None, [line, f"{profession} {level}"]))
    if level and level > 1 and not stats.is_object and stats.hit_dice.dice <= 1:
        raise Refusal(f"Level {level} does not say how many hit dice it has. Give its HD, or a class such as fighter.")
    dice, points = stats.hit_dice, stats.numbers.get("HP", 0)
    if "number" in kinds and not stats.is_object and points > MOST_HP_A_DIE * math.ceil(dice.dice) + dice.bonus:
        raise Refusal(f"{points} hit points are too many for {dice}. Give its HD, or a class and a level.")
    return line


def named(line: str, name: str, bestiary: Bestiary) -> str:
    """A line that does not say what it is begins with the bestiary entry or the troop type of the row's name."""
    kinds = kinds_in(line, bestiary)
    if not kinds & {"hd", "class", "entry"} and (entry := bestiary.exact(name)):
        return ", ".join(filter(None, [entry.name, line]))
    with suppress(Refusal):
        if not kinds & {"class", "entry", "troop"} and [term.kind for term in read_terms(name, {})] == ["troop"]:
            return ", ".join(filter(None, [name.lower(), line]))
    return line


def is_assumed(stats: Stats) -> bool:
    """Whether it has 1 HD only for want of any word on it."""
    return not (stats.hd or stats.profession or stats.kind) and stats.hit_dice.dice == 1


def require_stats(line: str, name: str) -> str:
    if re.fullmatch(r"(\d+x)?", line):
        raise Refusal(f"{quote(name)} has no stats, and is not in the bestiary.")
    return line
