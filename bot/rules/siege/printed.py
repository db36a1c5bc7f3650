"""The printed form of the tables of sieges and ships."""

from bot.rules.core import Stats, Table
from bot.rules.creatures import Bestiary, Entry, built_in
from bot.rules.ruleset import DEFAULT_RULES, rulesets
from bot.rules.siege import ships
from bot.rules.siege.tables import (
    Engine,
    hull_of,
    is_gear,
    is_ship,
    is_wall,
    mounts_of,
    row_of,
    ship_type,
    siege_tables,
    work_of,
)

_MARKS = {"agreed": "", "single": "†", "own": "‡"}


def _entries(rules: str = DEFAULT_RULES) -> list[tuple[Entry, Stats]]:
    bestiary = Bestiary()
    return [(entry, bestiary.stats_of(entry, rules)) for entry in built_in().values()]


def _matrix() -> Table:
    found = siege_tables()
    rows = [(name, *(row.needs.get(column, "Nil") for column in found.columns)) for name, row in found.matrix.items()]
    return Table(("Structure", *found.columns), rows)


def _structures() -> Table:
    rows = [
        (e.name, stats.hit_dice.dice, row_of(stats), ", ".join([*work_of(stats).defenses, *mounts_of(stats)]))
        for e, stats in _entries()
        if is_wall(stats)
    ]
    return Table(("Structure", "HD", "Row", "Defenses"), rows)


def _gear() -> Table:
    rows = [(e.name, stats.hit_dice.dice, row_of(stats)) for e, stats in _entries() if is_gear(stats)]
    return Table(("Engine", "HD", "Row"), rows)


def _columns() -> Table:
    found = siege_tables()
    others = {
        column: [e.name for e in found.engines.values() if e.column == column != e.name] for column in found.columns
    }
    return Table(("Column", "Also used by"), [(column, ", ".join(names)) for column, names in others.items() if names])


def _defense_points() -> Table:
    book = next((key for key, rules in rulesets().items() if rules.spec.measured_sieges), DEFAULT_RULES)
    rows = [(e.name, points) for e, stats in _entries(book) if (points := stats.numbers.get("defense"))]
    return Table(("Target", "Points"), sorted(rows, key=lambda row: -row[1]))


def _reach(engine: Engine) -> str:
    return f"{engine.reach[0]}-{engine.reach[1]}".removeprefix("0-") if engine.reach else "-"


def _damage() -> Table:
    rows = [
        (e.name, f"{e.points}{_MARKS[e.source]}", _reach(e), e.every if e.every > 1 else "-", e.area or "-")
        for e in siege_tables().engines.values()
    ]
    caption = "Distances are in inches. † rests on a single source; ‡ is this bot's ruling"
    return Table(("Engine", "Damage", "Range", "Turns a shot", "Area"), rows, caption)


def _arms(stats: Stats) -> str:
    design = ship_type(stats)
    arms = ", ".join(design.mounts) + (f" at {design.aim}" if design.aim else "")
    ram = "" if design.ram is None else f"; ram {design.ram:+}".removesuffix(" +0")
    return f"{'one of ' * design.one_only}{arms or 'none'}{ram}"


def _ships() -> Table:
    rows = [
        (e.name, s.hit_dice.dice, ships.full_move(s), ships.full_morale(s), hull_of(s), ships.capacity(s), _arms(s))
        for e, s in _entries()
        if is_ship(s) and not s.has("flying")
    ]
    return Table(("Ship", "HD", "Move", "Morale", "Hull", "Capacity", "Engines"), rows)


def _hulls() -> Table:
    found = siege_tables()
    rows = [
        (hull, *(found.matrix[row].needs.get(c, "Nil") for c in found.columns)) for hull, row in found.hulls.items()
    ]
    return Table(("Hull", *found.columns), rows)


TABLES = {
    "siege matrix": _matrix,
    "structures": _structures,
    "engines as targets": _gear,
    "engine columns": _columns,
    "defense points": _defense_points,
    "siege damage": _damage,
    "ships": _ships,
    "hulls": _hulls,
}
