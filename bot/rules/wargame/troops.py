"""What a stat line means on the battlefield: troop type, quality, command and cost."""

import math
from fractions import Fraction

from bot.rules.book.fantasy_table import Standing, hero_row, standing_of_kind
from bot.rules.book.mass_melee import class_down, troop_of
from bot.rules.combat import Modifier, modifiers
from bot.rules.core import HORSE, Fighter, Options, Stats, rulebook
from bot.rules.core.vocabulary import phrase
from bot.rules.d6 import tables
from bot.rules.siege import is_gear, mounts_of
from bot.rules.wargame.figures import Fantastic, Variant, fantastic_kinds, figures

FRONT_ARCHERS = "front archers"
WITH_COMMANDER, NEAR_COMMANDER, LEADERLESS = "with commander", "near commander", "leaderless"
SECOND_RANK, IN_WATER = "second rank", "in water"
NO_REAR_ATTACKS = "The Thirty is a passage of arms, and nobody strikes from the rear. Attack the front or the flank."
QUALITIES = ("Swiss", "Landsknechte", "janissaries", "levies")


def _champion(stats: Stats) -> str | None:
    if stats.profession == "magic-user" and stats.level >= rulebook().battle.wizard_level:
        return "wizard"
    if stats.has("hero") or (stats.profession and stats.hit_dice.dice >= rulebook().book.hero_hd):
        return hero_row(stats)
    return None


def fantastic(stats: Stats) -> Fantastic | None:
    """None for ordinary men. A bestiary name counts by its end, so that a hill giant is a giant."""
    kinds, words = fantastic_kinds(), phrase(stats.kind).split() if stats.kind else []
    listed = kinds.get(" ".join(words[-2:])) or kinds.get(" ".join(words[-1:]))
    if (champion := _champion(stats)) and (listed is None or listed.men == 1):
        return kinds[champion]
    if listed or not (stats.has("monster") or stats.has("fantasy")) or stats.hit_dice.dice < 2:
        return listed
    men = math.floor(stats.hit_dice.dice)
    return Fantastic(name="creature", men=men, hits=men)


def standing(stats: Stats) -> Standing | None:
    """Its row on the Fantasy Combat Table."""
    champion = _champion(stats)
    return standing_of_kind(stats.kind) or (Standing(champion) if champion else None)


def men(stats: Stats) -> int:
    """How many men one figure is worth in an attack."""
    row = fantastic(stats)
    return row.men if row else 1


def least_figures(stats: Stats) -> int:
    alone = men(stats) > 1 or stats.has("fantasy") or standing(stats) is not None
    return 1 if alone else rulebook().battle.least_unit


def variant(fighter: Fighter, row: Fantastic) -> Variant | None:
    return row.in_water if row.in_water and fighter.has(IN_WATER) else row.mounted if fighter.stats.mounted else None


def _type(fighter: Fighter, *, attacking: bool) -> str:
    stats, row = fighter.stats, fantastic(fighter.stats)
    if row is None or not row.attacks or not row.defends or stats.troop:
        return troop_of(stats, tables.weight(stats))
    if (other := variant(fighter, row)) and other.troop:
        return other.troop
    listed = row.attacks if attacking else row.defends
    return troop_of(stats.but(troop=listed), 0) if stats.mounted else listed


def attacks_as(fighter: Fighter) -> str:
    return _type(fighter, attacking=True)


def defends_as(fighter: Fighter) -> str:
    return _type(fighter, attacking=False)


def defends_now(fighter: Fighter) -> str:
    return class_down(defends_as(fighter)) if fighter.has("fatigued") else defends_as(fighter)


def is_cavalry(fighter: Fighter) -> bool:
    return fighter.stats.mounted and attacks_as(fighter) in HORSE


def is_peasant(stats: Stats) -> bool:
    return phrase(stats.kind or "") == "peasant"


def is_swiss_drilled(stats: Stats) -> bool:
    return (stats.has("Swiss") or stats.has("Landsknechte")) and not stats.mounted


def is_pike_block(fighter: Fighter) -> bool:
    """Swiss or Landsknechte in close order."""
    loose = fighter.stats.has("open order") or fighter.has("disordered", "open order")
    return is_swiss_drilled(fighter.stats) and not loose


def melee_arms(stats: Stats) -> list[str]:
    """Swiss and Landsknechte who are given no weapon at all are pikemen."""
    return [weapon.name for weapon in stats.melee_weapons] or ["pike"] * (is_swiss_drilled(stats) and not stats.weapons)


def in_hand(fighter: Fighter) -> str | None:
    return next(iter(melee_arms(fighter.stats)), None)


def quality_name(fighter: Fighter) -> str:
    """Its row in the morale tables."""
    stats, troop = fighter.stats, defends_as(fighter)
    if named := next(filter(stats.has, QUALITIES), None):
        return named
    if is_peasant(stats):
        return "peasants"
    return "elite heavy foot" if troop == "heavy foot" and stats.has("elite") else troop


def rating(fighter: Fighter) -> int:
    """What each survivor scores after a melee."""
    row = fantastic(fighter.stats)
    listed = (row.rating or figures().quality[quality_name(fighter)].rating * row.men) if row else None
    return fighter.stats.numbers.get("rating") or listed or figures().quality[quality_name(fighter)].rating


def is_fearless(fighter: Fighter) -> bool:
    row = fantastic(fighter.stats)
    return row is not None and row.fearless and "rating" not in fighter.stats.numbers


def may_hold_a_melee(fighter: Fighter) -> bool:
    row = fantastic(fighter.stats)
    return row is not None and row.holds_melee


def checks_morale(fighter: Fighter) -> bool:
    """On 2d6, for its losses or against a charge."""
    lone_commander = fighter.stats.has("commander") and not fighter.is_group
    return not (
        lone_commander
        or is_fearless(fighter)
        or _champion(fighter.stats)
        or fighter.stats.profession == "magic-user"
        or fighter.stats.is_object
    )


def front_archers(fighter: Fighter) -> int:
    """They pull back from a melee, and so are the last to fall."""
    return min(fighter.stats.numbers.get(FRONT_ARCHERS, 0), fighter.health.standing)


def fighting_figures(fighter: Fighter) -> int:
    return max(fighter.able - front_archers(fighter), 0) or fighter.able


def hits_at_once(fighter: Fighter) -> int:
    """How many hits must land together to fell one figure."""
    row = fantastic(fighter.stats)
    return row.hits if row and row.at_once else 1


def wounds(fighter: Fighter, hits: int) -> int:
    return hits // hits_at_once(fighter)


def immunity(attacker: Fighter, target: Fighter) -> str | None:
    """Why this attacker's ordinary blows and shots do nothing, if so."""
    row = fantastic(target.stats)
    enchanted = any(weapon.plus > 0 for weapon in attacker.stats.weapons)
    return row.immune if row and not (row.yields_to_magic and enchanted) else None


def has_commander(fighter: Fighter) -> bool:
    return fighter.has(WITH_COMMANDER) or fighter.stats.has("commander")


def is_commanded(fighter: Fighter) -> bool:
    return has_commander(fighter) or fighter.has(NEAR_COMMANDER)


def command_on_two_dice(fighter: Fighter) -> tuple[Modifier, ...]:
    if has_commander(fighter):
        return modifiers(("commander on each die", rulebook().battle.with_commander))
    return modifiers(("commander near", rulebook().battle.near_commander * fighter.has(NEAR_COMMANDER)))


def wound_penalty(fighter: Fighter, options: Options) -> int:
    return rulebook().thirty.wounded if options.on("thirty") and fighter.health.damage and not fighter.is_group else 0


def points(fighter: Fighter, count: int) -> Fraction:
    """Of so many of its figures, the last to fall."""
    stats, prices = fighter.stats, figures()
    if own := stats.numbers.get("points"):
        return Fraction(own * count)
    if stats.is_object:
        engines = mounts_of(stats) if is_gear(stats) else ()
        return Fraction(sum(prices.engine_points.get(engine, 0) for engine in engines) * count)
    row = fantastic(stats)
    if row and row.points:
        return row.points * count
    each = prices.points.get(quality_name(fighter)) or prices.points[defends_as(fighter)]
    pike, bow = (
        max((prices.weapon_points.get(weapon, 0) for weapon in weapons), default=0)
        for weapons in (melee_arms(stats), [weapon.name for weapon in stats.missile_weapons])
    )
    archers = min(stats.numbers.get(FRONT_ARCHERS, 0), count)
    return each * men(stats) * count + pike * (count - archers) + bow * (archers or count)
