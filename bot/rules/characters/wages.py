"""What hired troops are paid."""

from fractions import Fraction

from bot.rules.book.mass_melee import troop_of
from bot.rules.book.ratings import defense_weight
from bot.rules.characters.tables import tables
from bot.rules.core import FOOT, Stats, vocabulary


def _grade(stats: Stats) -> str:
    troop = troop_of(stats, defense_weight(stats))
    shot = next((item.name for item in stats.missile_weapons if not vocabulary.word(item.name).melee), None)
    if stats.mounted:
        return troop
    if shot:
        return "longbow" if shot == "longbow" else "crossbow" if "crossbow" in shot else "archer"
    if not stats.troop and all(item.name == "torch" for item in stats.weapons):
        return "non-fighter"
    return FOOT[min(FOOT.index(troop), 1)]  # the table has no armored foot


def monthly_pay(stats: Stats) -> Fraction:
    """For one member. Those with a class, monsters other than the table's, walls and ships draw none."""
    wages = tables().wages
    own = next((rates for race, rates in wages.others.items() if stats.is_a(race)), None)
    if stats.profession or stats.is_object or (stats.has("monster") and own is None):
        return Fraction(0)
    return {**wages.men, **(own or {})}[_grade(stats)]
