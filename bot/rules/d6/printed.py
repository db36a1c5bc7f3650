"""The tables of the d6 rules as /rule prints them."""

from bot.rules.core import Table
from bot.rules.d6.tables import COLUMNS, TYPES, tables


def _mass() -> Table:
    rows = [(name, *(f"{n}+" for n in needs)) for name, needs in zip(TYPES, tables().mass, strict=True)]
    return Table(("Attacker", *TYPES), rows)


def _melee() -> Table:
    rows = [(name, row.rank, *(f"{n}+" for n in row.needs)) for name, row in tables().melee.items()]
    return Table(("Weapon", "Class", "None", "Light", "Heavy"), rows)


def _missile() -> Table:
    rows = [(name, row.feet, *(f"{n}+" for n in row.needs)) for name, row in tables().missile.items()]
    return Table(("Weapon", "Feet", "None", "Light", "Heavy"), rows)


def _borrowed_melee() -> Table:
    return Table(("Weapon", "Strikes as"), list(tables().borrowed_melee.items()))


def _borrowed_missile() -> Table:
    return Table(("Weapon", "Shoots as"), list(tables().borrowed_missile.items()))


def _armor() -> Table:
    rows, highest = [], 9
    for row in tables().protection:
        ac = "-" if row.lowest_ac is None else f"{highest} to {row.lowest_ac}"
        highest = highest if row.lowest_ac is None else row.lowest_ac - 1
        rows.append((", ".join(row.worn) or "nothing", ac, TYPES[row.weight], COLUMNS[row.column]))
    return Table(("Worn", "AC alone", "Type", "Column"), rows)


def _movement() -> Table:
    paces = tables().feet
    return Table(("Feet", *paces), [(name, *(feet[at] for feet in paces.values())) for at, name in enumerate(TYPES)])


TABLES = {
    "d6 mass": _mass,
    "d6 melee": _melee,
    "d6 missile": _missile,
    "d6 borrowed melee": _borrowed_melee,
    "d6 borrowed missile": _borrowed_missile,
    "d6 armor": _armor,
    "d6 movement": _movement,
}
