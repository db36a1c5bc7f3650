"""What a combatant has been doing, for the rules that limit how often or how soon."""

from dataclasses import dataclass

from bot.rules.book.individual_missiles import BOWS
from bot.rules.stats import Item

SLOW_TO_LOAD = "heavy crossbow"


@dataclass(frozen=True)
class Conduct:
    moved: bool = False
    shots: int = 0
    in_melee: bool = False
    taken_from_behind: bool = False
    fired_last_turn: bool = False


def shots_allowed(weapon: Item, conduct: Conduct) -> int:
    """In this turn, by Chainmail's rates of fire."""
    if weapon.name == SLOW_TO_LOAD:
        return int(not conduct.fired_last_turn)
    return 2 if weapon.name in BOWS and not conduct.moved and not conduct.in_melee else 1
