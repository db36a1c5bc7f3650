"""Spells by name, level and effect, spells a day, and the table for turning undead."""

import functools
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from bot.rules.combat.effects import Effect, Length
from bot.rules.combat.typed_effects import read_effect_line
from bot.rules.core import FrozenDict, Lookup, Model, Stats, house, rulebook
from bot.rules.core.vocabulary import phrase

TURN_UNDEAD = "turn undead"
NEVER, TURNED, DESTROYED = "never", "turned", "destroyed"
_TURNING_SPELLINGS = ("turnundead", "turn", "turning", "turningundead", "turntheundead")


class Spell(Model):
    also: tuple[str, ...] = ()
    levels: Annotated[Lookup[str, int], house.Figures(house.Span(1, 9), called="level for")]
    """By class."""
    note: str = ""
    inches: Annotated[int | None, house.INCHES] = None
    """Its range. Without one it is cast by touch."""
    helps: bool = False
    """With no target, it is cast on the caster."""
    concentration: bool = False
    """Its condition ends when the caster does anything else, or is hit."""
    needs_ruling: bool = False
    """The referee gets buttons for the rest of it."""
    effect: Annotated[Effect | None, house.Figures(called="")] = None
    lasts_for: Lookup[str, Length] = FrozenDict()
    """By class, where it differs from the effect's own length."""

    def cast_by(self, stats: Stats) -> Effect:
        assert self.effect
        return self.effect.but(lasts=self.lasts_for.get(stats.profession or "", self.effect.lasts))

    def level_for(self, stats: Stats) -> int:
        return self.levels.get(stats.profession or "", max(self.levels.values()))


class OwnSpell(Model):
    """A server's, which stands in front of any built-in one of its name."""

    name: str
    levels: dict[str, int]
    effect: str = ""
    """In the words that `read_effect_line` knows. Without any, the referee rules on it."""

    @property
    def as_spell(self) -> Spell:
        effect = read_effect_line(self.effect) if self.effect else None
        return Spell(levels=self.levels, effect=effect, helps=bool(effect and effect.healing))


class Confusion(Model):
    attacks_caster_to: Annotated[int, house.SCORE]
    idles_to: Annotated[int, house.SCORE]
    saves_from_hd: Annotated[int, house.COUNT]
    delay_die: Annotated[int, house.COUNT]


class Wall(Model):
    bars_under_hd: Annotated[int, house.COUNT]
    crossing: Effect
    undead_crossing: Effect


class Magic(Model):
    turns_a_dungeon_turn: Annotated[int, house.COUNT]
    line_figures: Annotated[int, house.Figures(house.Span(1, 100), called="figures in a line")]
    man_like_monsters: tuple[str, ...]
    normal_man_hd: Annotated[int, house.COUNT]
    blessing: Annotated[int, house.NUMBER]
    protection: Annotated[int, house.NUMBER]
    haste_adds: Annotated[Fraction, house.PORTION]
    slow_takes: Annotated[Fraction, house.PORTION]
    flying_inches: Annotated[int, house.INCHES]
    days_to_recover: Annotated[int, house.Figures(house.Span(1, 100))]
    rot_slows_by: Annotated[int, house.COUNT]
    resistance_level: Annotated[int, house.COUNT]
    resistance_step: Annotated[int, house.NUMBER]
    confusion: Confusion
    wall: Wall
    a_day: Annotated[
        Lookup[str, tuple[tuple[int, ...], ...]],
        house.Figures(
            house.AMOUNT,
            axes=([f"level {level}" for level in range(1, 17)], [f"spells of level {level}" for level in range(1, 7)]),
            called="spells a day",
        ),
    ]
    turning: Annotated[
        Lookup[str, tuple[str, ...]],
        house.Figures(
            house.Words([NEVER, *map(str, range(2, 13)), TURNED, DESTROYED]),
            axes=([f"by level {level}" for level in range(1, 9)],),
        ),
    ]
    reversed: Lookup[str, str]
    """For each spell that an evil cleric reverses, what it becomes."""
    spells: Annotated[Lookup[str, Spell], house.Figures(called="")]


@functools.lru_cache(maxsize=1024)
def _squeezed(name: str) -> str:
    """Spaces, hyphens and case do not count, nor do the ways of writing a radius."""
    plain = re.sub(r"10 ?(?:'|-?foot|-?feet|ft\.?)?,? ?(?:radius|rad\.?|r\b\.?)?", "10", phrase(name))
    return "".join(filter(str.isalnum, re.sub(r"\bprot\b\.?", "protection", plain).replace(" from ", " ")))


def every_spell(own: Iterable[OwnSpell] = ()) -> dict[str, Spell]:
    """By name, with a server's own first."""
    usual = rulebook().magic.spells
    if not (theirs := {spell.name: spell.as_spell for spell in own}):
        return usual
    taken = {_squeezed(name): name for name in theirs}
    for name, spell in usual.items():
        if own_name := taken.get(_squeezed(name)):
            theirs[own_name] = theirs[own_name].but(also=spell.also)
        else:
            theirs[name] = spell
    return theirs


def spell_name(typed: str, own: Iterable[OwnSpell] = ()) -> str | None:
    wanted, spells = _squeezed(typed), every_spell(own).items()
    return next((name for name, spell in spells if wanted in map(_squeezed, (name, *spell.also))), None)


def known_spell(typed: str, own: Sequence[OwnSpell] = ()) -> Spell | None:
    return every_spell(own).get(spell_name(typed, own) or "")


def spells_a_day(stats: Stats) -> tuple[int, ...]:
    """Of each spell level. Past the end of the table nothing changes."""
    rows = rulebook().magic.a_day.get(stats.profession or "")
    return rows[min(stats.level, len(rows)) - 1] if rows else ()


def stand_in_for(name: str, stats: Stats) -> str | None:
    """What a cleric has in place of this spell: an evil one has it reversed, and any other the right way round."""
    reverses = rulebook().magic.reversed
    if stats.profession != "cleric":
        return None
    if stats.has("chaotic"):
        return reverses.get(name)
    return next((usual for usual, reverse in reverses.items() if reverse == name), None)


def is_turning(typed: str) -> bool:
    return _squeezed(typed) in _TURNING_SPELLINGS


def turning_of(cleric: Stats, undead: Stats) -> str | None:
    """The table's cell, or None for what is not on it."""
    table = rulebook().magic.turning
    row = table.get(phrase(undead.kind or ""))
    if row is None and undead.has("undead"):  # a row for each hit die, from the first row's half a die
        row = list(table.values())[min(int(undead.hit_dice.dice), len(table) - 1)]
    return row[min(cleric.level_or_dice, len(row)) - 1] if row else None
