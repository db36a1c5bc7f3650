"""The topics of /rule and of the manual: rulings from `data/topics`, and tables from the rules' own data."""

from collections.abc import Callable

from bot.rules import joust
from bot.rules.book import printed as book
from bot.rules.characters import printed as characters
from bot.rules.combat import scores
from bot.rules.core import Model, Table, names, rulebook
from bot.rules.core.classes import classes
from bot.rules.creatures import deck_tables, effect_of
from bot.rules.d6 import printed as d6
from bot.rules.dungeon import printed as dungeon
from bot.rules.magic import printed as magic
from bot.rules.movement import Terrain, terrains
from bot.rules.siege import printed as siege
from bot.rules.wargame import printed as wargame
from bot.rules.wargame import printed_wizardry


class Topic(Model):
    name: str
    also: tuple[str, ...] = ()
    rules: tuple[str, ...] = ()
    """The rulesets that it holds in; none means all."""
    page: str = ""
    """Of the manual, if it is not on that of its rulesets."""
    tables: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    own: tuple[str, ...] = ()
    """Rulings of this project's own, where the sources are silent."""


def table(name: str) -> Callable[[Callable[[], Table]], Callable[[], Table]]:
    """Lets another program add a table for topics to name."""
    return lambda build: TABLES.setdefault(name, build)


def tables_of(topic: Topic) -> list[Table]:
    return [TABLES[name]() for name in topic.tables]


def topics(rules: str) -> tuple[Topic, ...]:
    holding = [topic for topic in rulebook().topics if rules in topic.rules or not topic.rules]
    return tuple(sorted(holding, key=lambda topic: topic.name))


def find_topic(typed: str, rules: str) -> Topic:
    holding = topics(rules)
    spellings = {spelling: topic for topic in holding for spelling in topic.also}
    spellings |= {topic.name: topic for topic in holding}
    begun = {spellings[spelling] for spelling in names.candidates(typed, spellings, str)}
    if len(begun) == 1:
        return begun.pop()
    hint = f"The topics are: {', '.join(topic.name for topic in holding)}."
    return spellings[names.match(typed, spellings, str, f"The {rules} rules have no topic", hint)]


def _suits() -> Table:
    areas = deck_tables().areas.values()
    return Table(
        ("Suit", "Area", "Catches"), [(area.suit_name, area.name, ", ".join(area.positions)) for area in areas]
    )


def _ranks() -> Table:
    ranks = deck_tables().ranks.items()
    return Table(("Rank", "Action", "Effect"), [(rank, action.name, effect_of(action)) for rank, action in ranks])


def _creature_d6() -> Table:
    areas = deck_tables().areas
    rows = [
        (
            "-".join(map(str, row.faces)),
            row.action.name,
            effect_of(row.action),
            areas[row.suit].name if row.action.strikes else "-",
        )
        for row in deck_tables().d6
    ]
    return Table(("d6", "Action", "Effect", "Area"), rows)


def _effect_of_ground(ground: Terrain) -> str:
    """For a terrain whose own sentence a house rule has outdated."""
    move = "takes a whole move" if ground.takes_whole_move else "half move" if ground.halves else "full move"
    more = [f"costs {ground.costs_inches} inches"] * bool(ground.costs_inches) + ["any road bonus"] * ground.road
    return ", ".join([move, *more, *["no charge"] * (not ground.allows_charge)])


def _terrain() -> Table:
    usual = rulebook().housed.plain.terrain
    rows = [(name, each.about if each == usual[name] else _effect_of_ground(each)) for name, each in terrains().items()]
    return Table(("Terrain", "Effect"), rows)


def _morale_scores() -> Table:
    found = scores()
    names = ("Light, light foot", "Medium, heavy foot", "Heavy, armored foot", "Veteran", "Elite", "Hero")
    values = (*found.by_weight, found.veteran, found.elite, found.hero)
    return Table(("Troops", "Score"), list(zip(names, values, strict=True)))


def _class_hit_dice() -> Table:
    levels = classes().levels
    rows = [
        (
            at + 1,
            *("{}+{}".format(*rows[at].hd).removesuffix("+0") if at < len(rows) else "-" for rows in levels.values()),
        )
        for at in range(max(map(len, levels.values())))
    ]
    return Table(("Level", *levels), rows)


TABLES: dict[str, Callable[[], Table]] = {
    **d6.TABLES,
    **book.TABLES,
    **joust.TABLES,
    **siege.TABLES,
    **wargame.TABLES,
    **magic.TABLES,
    **characters.TABLES,
    **dungeon.TABLES,
    **printed_wizardry.TABLES,
    "suits": _suits,
    "ranks": _ranks,
    "creature d6": _creature_d6,
    "terrain": _terrain,
    "morale scores": _morale_scores,
    "class hit dice": _class_hit_dice,
}
