"""The figures of sieges and sea fights, and which of them a stat line picks."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal, TypeVar

from pydantic import PositiveInt

from bot.rules.core import Lookup, Model, Stats, house, rulebook
from bot.rules.creatures import built_in
from bot.rules.ruleset import rulesets

T = TypeVar("T")
Defense = Literal["moat", "spikes", "oil", "stones"]

RAM = "battering ram"
PLAIN_WALL = "stone wall"


class SiegeFigures(Model):
    creature_needs: Annotated[int, house.SCORE]
    creature_modifier: Annotated[int, house.NUMBER]
    collapsing_hd: Annotated[int, house.NUMBER]
    full_crew: Annotated[PositiveInt, house.FIXED]
    engine_move: Annotated[int, house.INCHES]
    road_bonus: Annotated[int, house.NUMBER]
    climbers: Annotated[Lookup[str, int], house.COUNT]
    pushed_off_on: Annotated[int, house.D6_SCORE]
    rock_saves: Annotated[
        tuple[int, ...], house.Figures(axes=({"first": None, "second": house.ONE_DIE, "third": house.ONE_DIE},))
    ]
    oil_turns: Annotated[PositiveInt, house.COUNT]
    ram_disabled_on: Annotated[int, house.SCORE]
    labor_turns: Annotated[PositiveInt, house.COUNT]
    spiked_on: Annotated[int, house.D6_SCORE]
    oil_save: Annotated[int, house.D6_SCORE]
    caves_in_on: Annotated[int, house.D6_SCORE]
    mine_damage: Annotated[Fraction, house.PORTION]
    countermined_on: Annotated[int, house.D6_SCORE]


class MatrixRow(Model):
    material: str
    needs: Annotated[
        Lookup[str, int],
        house.Figures(
            house.Span(2, 12, "a total of 2d6", "none"), called="hit by", keys=lambda book: book.siege_tables.columns
        ),
    ]


class Engine(Model):
    """Anything that can harm a wall: a machine, a spell, a great creature or something held in the hand."""

    name: str
    also: tuple[str, ...] = ()
    kind: Literal["machine", "spell", "creature", "hand"] = "machine"
    column: Annotated[str, house.Figures(house.Words(lambda book: book.siege_tables.columns))]
    points: Annotated[int, house.Figures(house.Span(1, 100))]
    source: Literal["agreed", "single", "own"] = "agreed"
    every: Annotated[int, house.Figures(house.SOME, called="turns to a shot")] = 1
    reach: Annotated[
        tuple[int, int] | None, house.Figures(axes=({"least": house.Span(0, 120), "most": house.DISTANCE},))
    ] = None
    area: str = ""
    contact: bool = False
    """It must be brought up against its target."""
    cracks_stone: bool = False

    @property
    def is_artillery(self) -> bool:
        return self.kind == "machine" and not self.contact


class Work(Model):
    row: Annotated[str, house.Figures(house.Words(lambda book: [*book.siege_tables.matrix]))]
    defenses: tuple[Defense, ...] = ()
    mounts: tuple[str, ...] = ()
    portable: bool = False


class ShipType(Model):
    hull: str
    mounts: tuple[str, ...] = ()
    aim: Annotated[int, house.MODIFIER] = 0
    ram: Annotated[int | None, house.Figures(house.Span(-10, 10, or_else="none"))] = None
    one_only: bool = False


class SiegeTables(Model):
    columns: tuple[str, ...]
    spell_words: tuple[str, ...]
    matrix: Annotated[Lookup[str, MatrixRow], house.Figures(called="")]
    hulls: Lookup[str, str]
    engines: Annotated[Lookup[str, Engine], house.Figures(called="")]
    works: Lookup[str, Work]
    ships: Lookup[str, ShipType]


def siege_tables() -> SiegeTables:
    return rulebook().siege_tables


def by_the_book(rules: str) -> bool:
    """Whether a ruleset fights its sieges by defense points. For other programs: the game reads the spec."""
    return rulesets()[rules].spec.measured_sieges


def _design(stats: Stats, designs: Mapping[str, T], default: T) -> T:
    """`stone wall, as round tower` names two, and means the one that amends the entry."""
    named = [name for trait in stats.traits if (name := trait.removeprefix("as ")) in designs]
    if len(named) > 1 and (entry := built_in().get(stats.kind or "")):
        named.sort(key=lambda name: f"as {name}" in entry.stats)
    return designs[named[0]] if named else default


def work_of(stats: Stats) -> Work:
    works = siege_tables().works
    return _design(stats, works, works[PLAIN_WALL])


def work_called(stats: Stats) -> str:
    """What kind of structure it is. Many use the row of another kind."""
    return _design(stats, {name: name for name in siege_tables().works}, PLAIN_WALL)


def ship_type(stats: Stats) -> ShipType:
    return _design(stats, siege_tables().ships, rulebook().ships.usual_design)


def is_ship(stats: Stats) -> bool:
    return stats.has("ship")


def is_wall(stats: Stats) -> bool:
    """Any structure that stays where it was built."""
    return stats.has("structure") and not is_ship(stats) and not work_of(stats).portable


def is_gear(stats: Stats) -> bool:
    """An engine, a siege tower or a mantlet."""
    return stats.has("structure") and not is_ship(stats) and work_of(stats).portable


def hull_of(stats: Stats) -> str:
    if stats.armor and stats.armor.name == "shell":
        return "stone"
    given = (hull for hull in reversed(siege_tables().hulls) if stats.has(f"{hull} hull"))
    return next(given, ship_type(stats).hull)


def row_of(stats: Stats) -> str:
    return siege_tables().hulls[hull_of(stats)] if is_ship(stats) else work_of(stats).row


def mounts_of(stats: Stats) -> tuple[str, ...]:
    """The engines of a structure or a ship."""
    if not is_ship(stats):
        return work_of(stats).mounts
    design = ship_type(stats)
    return design.mounts if design.ram is None else (*design.mounts, RAM)
