"""The printed form of the tables that several rulesets share."""

from bot.rules.classes import classes
from bot.rules.deck import CreatureAction, deck_tables
from bot.rules.morale import scores
from bot.rules.movement import terrains
from bot.rules.reference import Table, table
from bot.rules.words import counted


def effect_of(action: CreatureAction) -> str:
    effects = [counted(action.hits, "hit")] if action.hits else []
    effects += action.effects
    if effects:
        effects.append(f"save {action.save}+" if action.save else "no save")
    if action.flies:
        effects.append("flies for 1d3 turns")
    if action.at_once:
        effects.append("at once")
    return ", ".join(effects) or "nothing"


@table("suits")
def _suits() -> Table:
    areas = deck_tables().areas.values()
    return Table(
        ("Suit", "Area", "Catches"), [(area.suit_name, area.name, ", ".join(area.positions)) for area in areas]
    )


@table("ranks")
def _ranks() -> Table:
    ranks = deck_tables().ranks.items()
    return Table(("Rank", "Action", "Effect"), [(rank, action.name, effect_of(action)) for rank, action in ranks])


@table("creature d6")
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


@table("terrain")
def _terrain() -> Table:
    return Table(("Terrain", "Effect"), [(name, ground.about) for name, ground in terrains().items()])


@table("morale scores")
def _morale_scores() -> Table:
    found = scores()
    names = ("Light, light foot", "Medium, heavy foot", "Heavy, armored foot", "Veteran", "Elite", "Hero")
    values = (*found.by_weight, found.veteran, found.elite, found.hero)
    return Table(("Troops", "Score"), list(zip(names, values, strict=True)))


@table("class hit dice")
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
