"""The spells that the bot applies by itself, and the table for turning undead."""

from typing import Annotated

from bot.rules.combat.effects import Effect, Length, described, length_text
from bot.rules.core import FrozenDict, Lookup, Model, Stats, Table, house, rulebook
from bot.rules.core.vocabulary import phrase

TURN_UNDEAD = "turn undead"
NEVER, TURNED, DESTROYED = "never", "turned", "destroyed"
_TURNING_SPELLINGS = ("turnundead", "turn", "turning", "turningundead", "turntheundead")


class Spell(Model):
    also: tuple[str, ...] = ()
    levels: Annotated[Lookup[str, int], house.Figures(house.Span(1, 9), called="level for")]
    """By class."""
    note: str = ""
    effect: Annotated[Effect, house.Figures(called="")]
    lasts_for: Lookup[str, Length] = FrozenDict()
    """By class, where it differs from the effect's own length."""

    def cast_by(self, stats: Stats) -> Effect:
        return self.effect.but(lasts=self.lasts_for.get(stats.profession or "", self.effect.lasts))


class Magic(Model):
    turns_a_dungeon_turn: Annotated[int, house.COUNT]
    line_figures: Annotated[int, house.Figures(house.Span(1, 100), called="figures in a line")]
    man_like_monsters: tuple[str, ...]
    turning: Annotated[
        Lookup[str, tuple[str, ...]],
        house.Figures(
            house.Words([NEVER, *map(str, range(2, 13)), TURNED, DESTROYED]),
            axes=([f"by level {level}" for level in range(1, 9)],),
        ),
    ]
    spells: Annotated[Lookup[str, Spell], house.Figures(called="")]


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, phrase(name)))


def known_spell(typed: str) -> Spell | None:
    """Spaces, hyphens and case do not count."""
    wanted, spells = _squeezed(typed), rulebook().magic.spells.items()
    return next((spell for name, spell in spells if wanted in map(_squeezed, (name, *spell.also))), None)


def is_turning(typed: str) -> bool:
    return _squeezed(typed) in _TURNING_SPELLINGS


def turning_of(cleric: Stats, undead: Stats) -> str | None:
    """The table's cell, or None for what is not on it."""
    row = rulebook().magic.turning.get(phrase(undead.kind or ""))
    return row[min(cleric.level_or_dice, len(row)) - 1] if row else None


def printed_spells() -> Table:
    def row(name: str, spell: Spell) -> tuple[str, str, str]:
        lengths = [f"A {who}'s lasts {length_text(length)}." for who, length in spell.lasts_for.items()]
        levels = ", ".join(f"{who} {level}" for who, level in spell.levels.items())
        return name, levels, " ".join(filter(None, [described(spell.effect), *lengths, spell.note]))

    return Table(("Spell", "Level", "Effect"), [row(*each) for each in rulebook().magic.spells.items()])


def printed_turning() -> Table:
    short = {NEVER: "-", TURNED: "T", DESTROYED: "D"}
    rows = [(kind, *(short.get(cell, cell) for cell in row)) for kind, row in rulebook().magic.turning.items()]
    return Table(("Level", *map(str, range(1, 9))), rows)
