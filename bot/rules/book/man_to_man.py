"""Chainmail's man-to-man table: weapon rows and classes, armor columns, and riders."""

from typing import Annotated, Any

from pydantic import Field

from bot.rules.book.throws import Hooves, Mark, Throws
from bot.rules.combat import Modifier, Strike, modifiers, weapon_for
from bot.rules.core import Fighter, Item, Lookup, Model, Refusal, Stats, capitalized, house, names, rulebook

WORST_AC, BEST_AC = 9, 2
PLATE_COLUMNS = (6, 7)
HORSE_COLUMN = 8
HORSE_WORDS = ("horse", "mount", "steed")


_ROWS = house.Words(lambda book: [*book.man_to_man.weapons])


def armor_names(book: Any) -> list[str]:  # noqa: ANN401 - the rulebook imports this file
    return [name.removeprefix("a ") for name in book.man_to_man.columns]


class WeaponRow(Model):
    weapon_class: Annotated[int, house.Figures(house.AMOUNT, called="class")] = Field(alias="class")
    needs: Annotated[tuple[int, ...], house.Figures(house.TWO_DICE, (armor_names,), "against")]
    prone: Annotated[bool, house.Figures(house.Switch(), called="helps against the prone")] = False


class HoofRow(Model):
    blows: Annotated[int, house.Figures(house.Span(1, 6))]
    row: Annotated[str, house.Figures(_ROWS)]


class ManToManTable(Model):
    columns: tuple[str, ...]
    column_ac: Annotated[tuple[int, ...], house.FIXED]
    prone_needs: Annotated[int, house.SCORE]
    fall_stuns: Annotated[
        tuple[int, int, int, int, int, int], house.Figures(house.AMOUNT, called="turns stunned by a fall of")
    ]
    armor_ac: Annotated[Lookup[str, int], house.Figures(house.Span(2, 9, "an armor class"))]
    hooves: Lookup[str, HoofRow]
    borrowed: Annotated[Lookup[str, str], house.Figures(_ROWS, called="row of")]
    on_foot: Annotated[Lookup[str, str], house.Figures(_ROWS, called="row on foot of")]
    weapons: Annotated[Lookup[str, WeaponRow], house.Figures(called="")]


def weapon_table() -> ManToManTable:
    return rulebook().man_to_man


def armor_class(stats: Stats) -> int:
    """Without magic. A stated AC already counts any shield, and so does heavy chain."""
    if stats.ac is not None:
        return min(max(stats.ac, BEST_AC), WORST_AC)
    worn = weapon_table().armor_ac.get(stats.armor.name, WORST_AC) if stats.armor else WORST_AC
    return worn - (stats.shield is not None and worn % 2 == 1)


def strikes_at_horse(strike: Strike) -> bool:
    return strike.aim is not None and names.fold(strike.aim) in HORSE_WORDS


def mark_of(target: Fighter, strike: Strike) -> Mark:
    at_horse = strikes_at_horse(strike)
    if strike.intent != "unhorse" and not at_horse:
        return "foe"
    if not target.stats.mounted or target.is_group:
        raise Refusal(f"{target.name} is not a lone rider, so there is no horse to bring down. Make a plain attack.")
    return "horse" if at_horse else "saddle"


def armor_column(stats: Stats, mark: Mark = "foe") -> int:
    is_horse = names.fold(stats.kind or "").endswith("horse") and not stats.mounted
    if mark == "horse" or is_horse:
        return HORSE_COLUMN + stats.has("barded")
    return weapon_table().column_ac.index(armor_class(stats))


def weapon_row(stats: Stats, weapon: Item) -> str:
    if weapon.name == "sword" and stats.has("two-handed"):
        return "two-handed sword"
    table = weapon_table()
    if weapon.name in table.on_foot and not stats.mounted:
        return table.on_foot[weapon.name]
    return weapon.name if weapon.name in table.weapons else table.borrowed.get(weapon.name, "dagger")


def row_in_hand(fighter: Fighter, weapon: Item | None = None) -> str | None:
    held = weapon or weapon_for(fighter, None, missile=False)
    return weapon_row(fighter.stats, held) if held else None


def weapon_class(fighter: Fighter, weapon: Item | None = None) -> int | None:
    """Of this weapon, or of the one in hand. None for the unarmed."""
    row = row_in_hand(fighter, weapon)
    return weapon_table().weapons[row].weapon_class if row else None


def classes_above(one: Fighter, other: Fighter, weapon: Item | None = None) -> int:
    """How far the class of one's weapon is above the other's. Tooth and claw have no class, and so no difference."""
    ours, theirs = weapon_class(one, weapon), weapon_class(other)
    return 0 if ours is None or theirs is None else ours - theirs


def against(weapon: Item, row: str, column: int) -> str:
    return capitalized(f"{weapon.name}{f' as {row}' * (row != weapon.name)} against {weapon_table().columns[column]}")


def melee_throw(attacker: Fighter, target: Fighter, strike: Strike) -> Throws:
    """One throw, with no modifier."""
    if strike.weapon is None:
        raise Refusal(f"{attacker.name} has no weapon to fight man-to-man with. Use mode: mass, or /grapple.")
    table, mark = weapon_table(), mark_of(target, strike)
    row, column = weapon_row(attacker.stats, strike.weapon), armor_column(target.stats, mark)
    needs, why = table.weapons[row].needs[column], against(strike.weapon, row, column)
    if table.weapons[row].prone and column in PLATE_COLUMNS and target.has("prone") and not target.stats.mounted:
        needs, why = table.prone_needs, f"{why}, prone"
    return Throws(why=why, needs=needs, mark=mark)


def footing(attacker: Fighter, target: Fighter, strike: Strike) -> tuple[Modifier, ...]:
    """For the saddle and for a blow from behind."""
    rides_down = attacker.stats.mounted and not target.stats.mounted
    reaches_up = target.stats.mounted and not attacker.stats.mounted and mark_of(target, strike) == "foe"
    book, first = rulebook().book, strike.melee_round == 1
    return modifiers(
        ("rider, first round", book.rider_first_round * rides_down) if first else ("rider", book.rider * rides_down),
        ("on foot against a rider", book.against_a_rider * reaches_up),
        ("from the rear", book.from_the_rear * (strike.angle == "rear")),
    )


def leadership(attacker: Fighter) -> tuple[Modifier, ...]:
    return modifiers(("leader", rulebook().book.leader * attacker.stats.has("commander")))


def hooves(troop: str, target: Fighter, strike: Strike) -> Hooves | None:
    """From the second round a horse strikes at those on foot. `troop` is its rider's type."""
    horse = weapon_table().hooves.get(troop)
    if horse is None or target.stats.mounted or strike.melee_round < 2 or strike.counter_dice is not None:
        return None
    needs = weapon_table().weapons[horse.row].needs[armor_column(target.stats)]
    return Hooves(blows=horse.blows, row=horse.row, needs=needs)
