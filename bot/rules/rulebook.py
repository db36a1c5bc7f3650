"""Every table and figure of the rules, as one value that is read from `data/` and cannot be changed."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import from_json, to_json

import data
from bot.rules.book.fantasy_table import TRUE_TROLL, FantasyTable
from bot.rules.book.figures import BookFigures
from bot.rules.book.individual_missiles import MissileTable
from bot.rules.book.man_to_man import ManToManTable
from bot.rules.book.mass_melee import TROOPS, Cell
from bot.rules.book.mass_missiles import ArmorColumn
from bot.rules.book.odnd import Odnd
from bot.rules.book.parry_bands import ParryBand
from bot.rules.book.ratings import Ratings
from bot.rules.book.troop_movement import Gait
from bot.rules.book.two_d6 import TwoD6
from bot.rules.characters.tables import CharacterTables
from bot.rules.combat.fatigue import CombatFigures
from bot.rules.combat.morale import Scores
from bot.rules.combat.saves import SaveTables
from bot.rules.combat.specials import checked_specials
from bot.rules.core import CURRENT, FrozenDict, Lookup, Option, Refusal, house
from bot.rules.core.classes import Classes
from bot.rules.core.vocabulary import Word, index_by_phrase, phrase
from bot.rules.creatures.bestiary import Entry, spellings_of
from bot.rules.creatures.deck import CreatureFigures, DeckTables
from bot.rules.d6.ruleset import D6
from bot.rules.d6.tables import D6Figures, D6Tables
from bot.rules.dungeon.tables import DungeonTables
from bot.rules.dungeon.treasure import TreasureTables
from bot.rules.joust import JoustTable
from bot.rules.magic import Magic
from bot.rules.map.figures import MapFigures
from bot.rules.movement import Terrain
from bot.rules.reference import TABLES, Topic
from bot.rules.ruleset import Ruleset, Spec
from bot.rules.siege.ships import ShipFigures
from bot.rules.siege.tables import Engine, SiegeFigures, SiegeTables
from bot.rules.statline.reading import read_terms
from bot.rules.wargame.figures import BattleFigures, Fantastic, Figures
from bot.rules.wargame.ruleset import Wargame
from bot.rules.wargame.thirty import ThirtyFigures
from bot.rules.wargame.wizardry import Wizardry

RULESETS: dict[str, Callable[[str], Ruleset]] = {"d6": D6, "2d6": TwoD6, "odnd": Odnd, "wargame": Wargame}


class Housed(NamedTuple):
    plain: "Rulebook"
    books: OrderedDict[house.HouseRules, "Rulebook"]


class Rulebook(BaseModel):
    """`data/figures.toml` explains the single figures, such as those of `combat` and `d6`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    amendments: str
    """How it differs from the built-in one, as JSON, from which another process can make the same."""

    house_rules: Annotated[house.HouseRules, house.FIXED] = house.NO_HOUSE_RULES
    """Those that `bot.rules.house` has worked into it."""
    specs: Annotated[Lookup[str, Spec], house.Figures(called="turn")]
    options: Lookup[str, Option]
    words: Annotated[tuple[Word, ...], house.FIXED]
    classes: Annotated[Classes, house.Figures(called="level")]
    terrain: Lookup[str, Terrain]
    combat: CombatFigures
    morale: Annotated[Scores, house.Figures(called="morale score")]
    saves: Annotated[SaveTables, house.Figures(called="save")]
    magic: Magic
    creatures: CreatureFigures
    bestiary: Annotated[Lookup[str, Entry], house.FIXED]
    invented: tuple[str, ...]
    """The bestiary's entries whose figures are this project's own."""
    deck: DeckTables
    d6: D6Figures
    d6_tables: Annotated[D6Tables, house.Figures(called="d6")]
    book: BookFigures
    man_to_man: Annotated[ManToManTable, house.Figures(called="man-to-man")]
    parry_bands: Annotated[tuple[ParryBand, ...], house.Figures(called="parry band")]
    individual_missiles: Annotated[MissileTable, house.Figures(called="shot")]
    mass_melee: Annotated[
        Lookup[str, tuple[Cell, ...]],
        house.Figures(
            axes=(
                [f"against {troop}" for troop in TROOPS],
                {"dice": house.SOME, "for men": house.SOME, "needs": house.ONE_DIE},
            )
        ),
    ]
    mass_missiles: tuple[ArmorColumn, ...]
    fantasy_combat: FantasyTable
    ratings: Ratings
    troop_movement: Annotated[Lookup[str, Gait], house.Figures(called="movement")]
    joust: JoustTable
    siege: SiegeFigures
    ships: ShipFigures
    siege_tables: Annotated[SiegeTables, house.Figures(called="siege")]
    battle: BattleFigures
    thirty: ThirtyFigures
    wargame: Figures
    wizardry: Wizardry
    map: MapFigures
    characters: Annotated[CharacterTables, house.Figures(called="character")]
    dungeon: DungeonTables
    treasure: TreasureTables
    topics: Annotated[tuple[Topic, ...], house.FIXED]

    @classmethod
    def load(cls, amendments: Mapping[str, Any] | None = None) -> Self:
        """The built-in one, or that with amendments such as `{"d6": {"shield": -1}}`. A list is replaced whole."""
        try:
            book = cls.model_validate(
                _merged(_read_data(), amendments or {}) | {"amendments": to_json(amendments or {})}
            )
        except ValidationError as error:
            fault = error.errors()[0]
            raise Refusal(f"The rulebook is wrong at {'.'.join(map(str, fault['loc']))}. {fault['msg']}.") from error
        with book.applied():
            book._cross_check()
        return book

    def amended(self, amendments: Mapping[str, Any]) -> Self:
        return self.load(_merged(from_json(self.amendments), amendments))

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Within this block, and in this task or thread alone, every rule reads these tables."""
        before = CURRENT.set(self)
        try:
            yield
        finally:
            CURRENT.reset(before)

    @cached_property
    def rulesets(self) -> dict[str, Ruleset]:
        """These are code and not tables, so another program may put a ruleset of its own here."""
        with self.applied():
            return {key: kind(key) for key, kind in RULESETS.items()}

    @cached_property
    def housed(self) -> "Housed":
        """It is shared by the books that house rules make of this one."""
        return Housed(self, OrderedDict())

    @cached_property
    def words_by_phrase(self) -> dict[str, Word]:
        return FrozenDict(index_by_phrase(self.words))

    @cached_property
    def bestiary_spellings(self) -> dict[str, str]:
        return FrozenDict(spellings_of(self.bestiary.values()))

    @cached_property
    def engine_spellings(self) -> dict[str, Engine]:
        return FrozenDict({phrase(name): e for e in self.siege_tables.engines.values() for name in (e.name, *e.also)})

    @cached_property
    def fantastic_kinds(self) -> dict[str, Fantastic]:
        return FrozenDict({kind: row for row in self.wargame.fantastic for kind in row.kinds})

    def _cross_check(self) -> None:
        for where, (given, allowed) in self._references().items():
            if unknown := set(given).difference(allowed):
                raise Refusal(f"The rulebook is wrong at {where}: {unknown.pop()!r} does not fit its other tables.")
        for entry in self.bestiary.values():
            try:
                for line in (entry.stats, *entry.under.values(), *entry.instead.values()):
                    read_terms(line, {})
                checked_specials(entry.specials)
            except Refusal as refused:
                raise Refusal(f"The rulebook is wrong at bestiary.{entry.name}. {refused}") from refused

    def _references(self) -> dict[str, tuple[Iterable[object], Iterable[object]]]:
        """What each table names, or the lengths of its rows, and then what those may be."""
        d6, single, fantasy, siege = self.d6_tables, self.man_to_man, self.fantasy_combat, self.siege_tables
        weapons, shots = [word for word in self.words if word.kind == "weapon"], self.individual_missiles.weapons
        designs = (*siege.ships.values(), self.ships.usual_design)
        settings = ((name, value) for name, option in self.options.items() for value in option.values)
        mounts = (*(work.mounts for work in siege.works.values()), *(design.mounts for design in designs))
        return {
            "specs": ((pair for spec in self.specs.values() for pair in spec.defaults.items()), settings),
            "classes.borrowed": (self.classes.borrowed.values(), self.classes.levels),
            "saves.classes": (self.classes.levels, self.saves.classes),
            "bestiary": ((key for e in self.bestiary.values() for key in (*e.under, *e.instead)), RULESETS),
            "deck.d6": (range(1, 7), (face for row in self.deck.d6 for face in row.faces)),
            "d6_tables.mass": ([len(d6.mass)], [3]),
            "d6_tables.melee": ((d6.borrowed_melee.get(w.name, w.name) for w in weapons if w.melee), d6.melee),
            "d6_tables.borrowed_missile": (d6.borrowed_missile.values(), d6.missile),
            "man_to_man.weapons": ((len(row.needs) for row in single.weapons.values()), [len(single.columns)]),
            "man_to_man.borrowed": ([*single.borrowed.values(), *single.on_foot.values()], single.weapons),
            "man_to_man.hooves": ((horse.row for horse in single.hooves.values()), single.weapons),
            "individual_missiles.weapons": ((len(row.needs) for row in shots.values()), [len(single.columns)]),
            "book.borrowed_missile_row": ([self.book.borrowed_missile_row], shots),
            "book.indirect_ac": (self.book.indirect_ac.values(), single.column_ac),
            "mass_melee": (map(len, self.mass_melee.values()), [len(TROOPS)]),
            "fantasy_combat.rows": (map(len, fantasy.rows.values()), [len(fantasy.rows)]),
            "fantasy_combat.also": (fantasy.also.values(), [*fantasy.rows, TRUE_TROLL]),
            "joust.forced": ([self.joust.forced], self.joust.positions),
            "siege_tables.engines": ((engine.column for engine in siege.engines.values()), siege.columns),
            "siege_tables.matrix": (
                [*(work.row for work in siege.works.values()), *siege.hulls.values()],
                siege.matrix,
            ),
            "siege_tables.hulls": ((design.hull for design in designs), siege.hulls),
            "mounts": ((name for each in mounts for name in each), siege.engines),
            "map": (
                [*self.map.hides, *self.map.covers, *(card.kind for card in self.map.cards if card.kind)],
                [*self.terrain, *self.map.features],
            ),
            "characters.xp": (self.classes.levels, self.characters.xp),
            "treasure.owners": ((owner.type for owner in self.treasure.owners.values()), self.treasure.types),
            "thirty.weapons": (self.thirty.weapons, single.weapons),
            "topics": ((name for topic in self.topics for name in topic.tables), TABLES),
        }


def _read_data() -> dict[str, Any]:
    book, siege, bestiary = data.read_folder("book"), data.read("siege"), data.read_folder("bestiary")
    terms = (kind for file in data.read_folder("terms").values() for kind in file.items())
    return {
        **data.read("figures"),
        **{name: data.read(name) for name in ("options", "classes", "terrain", "morale", "deck", "d6_tables")},
        **{name: data.read(name) for name in ("joust", "wargame", "wizardry", "saves", "map")},
        **{name: data.read(name) for name in ("characters", "dungeon", "treasure")},
        **{name: book[name] for name in ("man_to_man", "individual_missiles", "mass_melee", "ratings")},
        "magic": data.read("spells"),
        "specs": data.read_folder("rulesets"),
        "words": [{"kind": kind, "name": name, **fields} for kind, named in terms for name, fields in named.items()],
        "bestiary": {row["name"]: row for file in bestiary.values() for row in file["entry"]},
        "invented": [row["name"] for row in bestiary["wanderers"]["entry"]],
        "parry_bands": book["parry"]["band"],
        "mass_missiles": book["mass_missiles"]["armor"],
        "fantasy_combat": book["fantasy"],
        "troop_movement": book["movement"],
        "siege_tables": siege | {"engines": {name: {"name": name, **row} for name, row in siege["engines"].items()}},
        "topics": [row for file in data.read_folder("topics").values() for row in file["topic"]],
    }


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    nested = (
        key for key in base.keys() & changes.keys() if isinstance(base[key], dict) and isinstance(changes[key], dict)
    )
    return {**base, **changes, **{key: _merged(base[key], changes[key]) for key in nested}}
