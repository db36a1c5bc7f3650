"""What troops cost."""

from fractions import Fraction

from bot.rules.fighter import Fighter
from bot.rules.sieges.siege_tables import is_gear, mounts_of
from bot.rules.wargame import troops
from bot.rules.wargame.figures import figures


def points(fighter: Fighter, count: int) -> Fraction:
    """Of so many of its figures, the last to fall."""
    stats, prices = fighter.stats, figures()
    if own := stats.numbers.get("points"):
        return Fraction(own * count)
    if stats.is_object:
        engines = mounts_of(stats) if is_gear(stats) else ()
        return Fraction(sum(prices.engine_points.get(engine, 0) for engine in engines) * count)
    row = troops.fantastic(stats)
    if row and row.points:
        return row.points * count
    each = prices.points.get(troops.quality_name(fighter)) or prices.points[troops.defends_as(fighter)]
    pike, bow = (
        max((prices.weapon_points.get(weapon, 0) for weapon in weapons), default=0)
        for weapons in (troops.melee_arms(stats), [weapon.name for weapon in stats.missile_weapons])
    )
    archers = min(stats.numbers.get(troops.FRONT_ARCHERS, 0), count)
    return each * troops.men(stats) * count + pike * (count - archers) + bow * (archers or count)
