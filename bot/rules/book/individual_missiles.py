"""Chainmail's missile weapons: their reach, their rates of fire, and one shooter's throw at each range."""

import math
from typing import Annotated

from bot.rules.book.fantasy_table import is_elf
from bot.rules.book.man_to_man import HORSE_COLUMN, against, armor_column, armor_names, mark_of, weapon_table
from bot.rules.book.throws import Throws
from bot.rules.combat import Conduct, OutOfReach, Strike
from bot.rules.core import Fighter, Item, Lookup, Model, Refusal, house, rulebook

RANGES = ("short", "medium", "long")
SLOW_TO_LOAD = "heavy crossbow"


class MissileRow(Model):
    inches: Annotated[int, house.INCHES]
    needs: Annotated[
        tuple[tuple[int, int, int], ...],
        house.Figures(house.Span(2, 12, "a total of 2d6", "0"), (armor_names, RANGES), "against"),
    ]
    """By armor column, then by range. 0 cannot hit."""


class MissileTable(Model):
    borrowed: Annotated[Lookup[str, int], house.Figures(house.DISTANCE, called="inches of")]
    weapons: Annotated[Lookup[str, MissileRow], house.Figures(called="")]


def missile_table() -> MissileTable:
    return rulebook().individual_missiles


def missile_row(weapon: Item) -> str:
    return weapon.name if weapon.name in missile_table().weapons else rulebook().book.borrowed_missile_row


def reach(weapon: Item) -> int:
    return missile_table().borrowed.get(weapon.name) or missile_table().weapons[missile_row(weapon)].inches


def check_shot(attacker: Fighter, strike: Strike, inches: int | None = None) -> Item:
    """The weapon, if it can make this shot. `inches` stands in for its own reach."""
    weapon, distance = strike.weapon, strike.distance
    if weapon is None:
        raise Refusal(f"{attacker.name} has no missile weapon, such as a bow. Use /attack, or add one with /edit.")
    most, book = inches or reach(weapon), rulebook().book
    if strike.indirect:
        if weapon.name not in book.bows:
            raise Refusal(f"Only bows can fire indirectly, and a {weapon.name} cannot. Leave out indirect.")
        if distance is not None and distance < book.indirect_least_inches:
            raise Refusal(
                f"Indirect fire needs a range of {book.indirect_least_inches} inches or more. Leave out indirect."
            )
        most = math.floor(most * book.indirect_range)
    if distance is not None and distance > most:
        manner = " in indirect fire" * strike.indirect
        raise OutOfReach(f"That is out of range: a {weapon.name} reaches {most} inches{manner}, not {distance}.")
    return weapon


def missile_throw(attacker: Fighter, target: Fighter, strike: Strike) -> Throws:
    """One throw, with no modifier."""
    weapon, mark = check_shot(attacker, strike), mark_of(target, strike)
    row, column = missile_row(weapon), armor_column(target.stats, mark)
    if strike.indirect:
        if (heavier := _a_type_heavier(column)) is None:
            return Throws(why="Indirect fire against full armor", needs=None, mark=mark)
        column = heavier
    found = missile_table().weapons[row]
    band = max(math.ceil(len(RANGES) * (strike.distance or 0) / found.inches) - 1, 0)
    return Throws(
        why=f"{against(weapon, row, column)} at {RANGES[band]} range",
        needs=found.needs[column][band] or None,
        mark=mark,
        notes=("Under indirect fire the armor counts as a type heavier.",) * strike.indirect,
    )


def _a_type_heavier(column: int) -> int | None:
    if column >= HORSE_COLUMN:
        return HORSE_COLUMN + 1
    by_column = weapon_table().column_ac
    heavier = rulebook().book.indirect_ac.get(by_column[column])
    return None if heavier is None else by_column.index(heavier)


def shots_allowed(weapon: Item, conduct: Conduct) -> int:
    """In this turn, by Chainmail's rates of fire."""
    if weapon.name == SLOW_TO_LOAD:
        return int(not conduct.fired_last_turn)
    book = rulebook().book
    return book.bow_shots if weapon.name in book.bows and not conduct.moved and not conduct.in_melee else 1


def splits_its_move(fighter: Fighter) -> bool:
    """Horse archers and elves may move, shoot and move on."""
    stats = fighter.stats
    return is_elf(stats) or (stats.mounted and any(each.name in rulebook().book.bows for each in stats.weapons))
