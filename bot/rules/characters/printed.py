"""The characters' tables, as /rule and the manual print them."""

from collections.abc import Callable

from bot.rules.characters.levels import xp_for
from bot.rules.characters.tables import tables
from bot.rules.core import Table, mixed
from bot.rules.core.abilities import SCORES, worth_of


def _levels() -> Table:
    columns = tables().xp
    levels = range(2, max(map(len, columns.values())) + 3)
    return Table(("Level", *columns), [(level, *(xp_for(each, level) for each in columns)) for level in levels])


def _highest_levels() -> Table:
    rows = [(race, *limit) for race, open_to in tables().highest_level.items() for limit in open_to.items()]
    return Table(("Race", "Class", "Highest level"), rows)


def _abilities() -> Table:
    each = tables().abilities
    columns = {
        "XP %": each.xp_percent,
        "Shot": each.missiles,
        "HP": each.hit_die,
        "Survives %": each.survival_percent,
        "Tongues": each.languages,
        "Hirelings": each.hirelings,
        "Loyalty": each.loyalty,
    }
    return Table(("Score", *columns), [(at, *(worth_of(at, column) for column in columns.values())) for at in SCORES])


def _trades() -> Table:
    book = tables()
    rows = [
        (profession, book.prime[profession], " or ".join(f"{cost} {given}" for given, cost in costs.items()))
        for profession, costs in book.trade.costs.items()
    ]
    return Table(("Class", "Prime", "A point costs"), rows)


def _wages() -> Table:
    wages = tables().wages
    rows = [
        (grade, mixed(pay), *(mixed(rates.get(grade, pay)) for rates in wages.others.values()))
        for grade, pay in wages.men.items()
    ]
    return Table(("Gold", "men", *wages.others), rows)


TABLES: dict[str, Callable[[], Table]] = {
    "experience": _levels,
    "highest levels": _highest_levels,
    "abilities": _abilities,
    "trades": _trades,
    "wages": _wages,
}
