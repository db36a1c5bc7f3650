"""The tables of spells and specials, as /rule and the manual print them."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from bot.rules.combat.effects import Effect, described, length_text
from bot.rules.combat.saves import printed_saves
from bot.rules.combat.specials import PLAIN_LINES, POWER_LINES
from bot.rules.combat.typed_effects import CLAUSES, SHORTHANDS
from bot.rules.core import Table, rulebook
from bot.rules.magic.spells import DESTROYED, NEVER, TURNED, Spell


def _spell_row(name: str, spell: Spell, effect: Effect) -> tuple[object, ...]:
    lengths = [f"A {who}'s lasts {length_text(length)}." for who, length in spell.lasts_for.items()]
    lengths += ["It lasts while the caster does nothing else, and is not hit."] * spell.concentration
    levels = ", ".join(f"{who} {level}" for who, level in spell.levels.items())
    return name, levels, spell.inches or "-", " ".join(filter(None, [described(effect), *lengths, spell.note]))


def _spells(least: int, most: int) -> Table:
    """Those with an effect, by the lowest level at which any class has them."""
    spells = sorted(rulebook().magic.spells.items(), key=lambda each: (min(each[1].levels.values()), each[0]))
    wanted = ((name, spell) for name, spell in spells if least <= min(spell.levels.values()) <= most)
    rows = [_spell_row(name, spell, spell.effect) for name, spell in wanted if spell.effect]
    return Table(("Spell", "Level", "Inches", "Effect"), rows)


def _other_spells() -> Table:
    lists: dict[tuple[str, int], list[str]] = {}
    for name, spell in rulebook().magic.spells.items():
        for level in () if spell.effect else spell.levels.items():
            lists.setdefault(level, []).append(name)
    return Table(("Level", "Spells"), [(f"{who} {at}", ", ".join(lists[who, at])) for who, at in sorted(lists)])


def _spells_a_day() -> Table:
    def cell(row: tuple[int, ...]) -> str:
        highest = max((level for level, spells in enumerate(row, 1) if spells), default=0)
        return "/".join(map(str, row[:highest])) or "-"

    tables = rulebook().magic.a_day
    rows = zip_longest(*(map(cell, each) for each in tables.values()), fillvalue="same")
    return Table(("Level", *tables), [(level, *row) for level, row in enumerate(rows, 1)])


def _turning() -> Table:
    short = {NEVER: "-", TURNED: "T", DESTROYED: "D"}
    rows = [(kind, *(short.get(cell, cell) for cell in row)) for kind, row in rulebook().magic.turning.items()]
    return Table(("Level", *map(str, range(1, 9))), rows)


def _specials(first: str, last: str) -> Table:
    """Monsters whose specials are alike share the row of the first of them."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for entry in sorted(rulebook().bestiary.values(), key=lambda entry: entry.name):
        alike.setdefault(entry.specials, []).append(entry.name)
    wanted = ((who, lines) for lines, who in alike.items() if lines and first <= who[0][0] <= last)
    return Table(("Monster", "Specials"), [(", ".join(who), "; ".join(lines)) for who, lines in wanted])


def _effect_words() -> Table:
    shorthands = (f"{word}, which is short for: {meaning}" for word, meaning in SHORTHANDS.items())
    return Table(("Parts of an effect",), [(text,) for text in (*(each for each, _, _ in CLAUSES), *shorthands)])


def _special_words() -> Table:
    return Table(("Lines of specials",), [(line,) for line in (*POWER_LINES, *(each for each, _, _ in PLAIN_LINES))])


TABLES: dict[str, Callable[[], Table]] = {
    "saving throws": printed_saves,
    "spells of level 1": partial(_spells, 1, 1),
    "spells of levels 2 and 3": partial(_spells, 2, 3),
    "spells of levels 4 to 6": partial(_spells, 4, 9),
    "other spells": _other_spells,
    "spells a day": _spells_a_day,
    "turning": _turning,
    "specials A to F": partial(_specials, "A", "F"),
    "specials G to Z": partial(_specials, "G", "Z"),
    "effect words": _effect_words,
    "special words": _special_words,
}
