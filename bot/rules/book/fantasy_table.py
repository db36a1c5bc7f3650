"""Chainmail's Fantasy Combat Table: 2d6 over the number kills, and equal to it drives back."""

from typing import Annotated, Literal, NamedTuple

from bot.rules.combat import Modifier, Plan, Roll, modifiers
from bot.rules.core import Dice, Fighter, Item, Lookup, Model, Refusal, Stats, capitalized, house, listed, rulebook
from bot.rules.core.vocabulary import phrase

Fate = Literal["killed", "falls back", "no effect"]
MEN = ("hero", "super hero", "wizard")
TRUE_TROLL, ELF = "true troll", "elf"


class FantasyTable(Model):
    rows: Annotated[
        Lookup[str, tuple[int, ...]],
        house.Figures(house.TWO_DICE, (lambda book: [f"against {row}" for row in book.fantasy_combat.rows],), ""),
    ]
    elf: Annotated[Lookup[str, int], house.Figures(house.TWO_DICE, called="elf against")]
    against_true_troll: Annotated[Lookup[str, int], house.Figures(house.TWO_DICE, called="true troll attacked by")]
    lesser_wizards: Annotated[Lookup[str, int], house.MODIFIER]
    also: Lookup[str, str]


def fantasy_table() -> FantasyTable:
    return rulebook().fantasy_combat


class Standing(NamedTuple):
    """A row of the table, or `TRUE_TROLL` or `ELF`, and what is added when it attacks."""

    row: str
    modifier: int = 0

    def __str__(self) -> str:
        return f"{self.row} {self.modifier:+}" if self.modifier else self.row


def hero_row(stats: Stats) -> str:
    return "super hero" if stats.hit_dice.dice >= rulebook().book.super_hero_hd else "hero"


def standing_of_spell(level: int) -> Standing:
    return Standing("wizard" if level >= rulebook().book.wizardly_spell_level else "hero")


def standing_of_kind(kind: str | None) -> Standing | None:
    """By the end of a bestiary name: a hill giant is a giant, and a giant orc is not."""
    table, words = fantasy_table(), phrase(kind or "").split()
    for ending in (" ".join(words[-2:]), " ".join(words[-1:])):
        if ending in table.lesser_wizards:
            return Standing("wizard", table.lesser_wizards[ending])
        if (row := table.also.get(ending, ending)) in (*table.rows, TRUE_TROLL):
            return Standing(row)
    return None


def is_elf(stats: Stats) -> bool:
    return stats.has(ELF) or phrase(stats.kind or "") in (ELF, "fairy")


def number_for(attacker: str, defender: str) -> int:
    table = fantasy_table()
    attacker = "giant" if attacker == TRUE_TROLL else attacker
    if defender == TRUE_TROLL:
        if attacker not in table.against_true_troll:
            raise Refusal(f"Only a {listed(table.against_true_troll, 'or')} can harm a true troll.")
        return table.against_true_troll[attacker]
    if attacker != ELF:
        return table.rows[attacker][list(table.rows).index(defender)]
    if defender not in table.elf:
        raise Refusal(f"Even with a magic weapon, an elf can harm only a {listed(table.elf, 'or')}.")
    return table.elf[defender]


class TableCombat(Plan):
    """One throw of 2d6, with all of `modifiers`."""

    number: int

    def fate(self, thrown: int) -> Fate:
        total = thrown + self.bonus
        return "killed" if total > self.number else "falls back" if total == self.number else "no effect"

    @property
    def hopeless(self) -> bool:
        return self.fate(12) == "no effect"

    def roll(self, dice: Dice) -> "TableCombatRoll":
        return TableCombatRoll(plan=self, faces=dice.roll(2))


class TableCombatRoll(Roll):
    plan: TableCombat

    @property
    def fate(self) -> Fate:
        return self.plan.fate(sum(self.faces))

    @property
    def hits(self) -> int:
        """A kill fells one member, whatever it had left."""
        return int(self.fate == "killed")


def enchantments(weapon: Item | None, target: Fighter) -> tuple[Modifier, ...]:
    """A magic weapon is worth 1, whatever its plus, and so is magic armor."""
    warded = any(item and item.plus > 0 for item in (target.stats.armor, target.stats.shield))
    return modifiers(("magic weapon", int(weapon is not None and weapon.plus > 0)), ("magic armor", -warded))


def table_combat(attacker: Standing, defender: Standing, applied: tuple[Modifier, ...] = ()) -> TableCombat:
    return TableCombat(
        why=capitalized(f"{attacker.row} against {defender.row}"),
        number=number_for(attacker.row, defender.row),
        modifiers=modifiers((f"as a {attacker.row}", attacker.modifier), *applied),
    )
