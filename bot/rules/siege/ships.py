"""A ship's figures, and its crew's nerve."""

from fractions import Fraction
from typing import Literal

from bot.rules.core.dice import Dice, Faces
from bot.rules.core.fighter import Fighter
from bot.rules.core.model import Model
from bot.rules.core.stats import Stats

Desertion = Literal["mutiny", "over the side", "strike the colours"]

RIGGING_HIT_ON = 3
SITTING_TARGET = 2
FAILURES_TO_ABANDON = 2
SPLIT_MOVE_COST = 2
DESERTIONS: tuple[tuple[int, Desertion], ...] = ((5, "mutiny"), (8, "over the side"), (12, "strike the colours"))
"""Each for throws up to its number."""

# For a referee's own ship, whose line leaves them out.
USUAL_MOVE, USUAL_MORALE, USUAL_CAPACITY = 2, 7, 25


class CrewCheck(Model):
    """Unlike troop morale, it is passed on the score or under."""

    faces: Faces
    score: int

    @property
    def passed(self) -> bool:
        return sum(self.faces) <= self.score


def full_move(stats: Stats) -> int:
    return stats.numbers.get("move", USUAL_MOVE)


def capacity(stats: Stats) -> int:
    return stats.numbers.get("capacity", USUAL_CAPACITY)


def is_battered(ship: Fighter) -> bool:
    """Under half its HD."""
    return ship.health.member_left < ship.health.member_full * Fraction(1, 2)


def is_aloft(fighter: Fighter) -> bool:
    return fighter.has("flying") or (fighter.stats.is_object and fighter.stats.has("flying"))


def can_fly(fighter: Fighter) -> bool:
    return is_aloft(fighter) or "fly" in fighter.stats.numbers


def full_morale(stats: Stats) -> int:
    return stats.numbers.get("morale") or stats.numbers.get("crew morale", USUAL_MORALE)


def crew_morale(ship: Fighter) -> int:
    return full_morale(ship.stats) - is_battered(ship)


def check_crew(ship: Fighter, dice: Dice, bonus: int = 0) -> CrewCheck:
    return CrewCheck(faces=dice.roll(2), score=crew_morale(ship) + bonus)


def desertion(faces: Faces) -> Desertion:
    return next(how for most, how in DESERTIONS if sum(faces) <= most)
