"""A ship's figures, and its crew's nerve."""

from fractions import Fraction
from typing import Literal

from pydantic import PositiveInt

from bot.rules.core import Dice, Faces, Fighter, Model, Stats, rulebook
from bot.rules.siege.tables import ShipType

Desertion = Literal["mutiny", "over the side", "strike the colours"]


class ShipFigures(Model):
    rigging_hit_on: int
    sitting_target: int
    failures_to_abandon: PositiveInt
    battered_under: Fraction
    split_move_cost: int
    desertions: tuple[tuple[int, Desertion], ...]
    usual_move: int
    usual_morale: int
    usual_capacity: int
    usual_design: ShipType


class CrewCheck(Model):
    """Unlike troop morale, it is passed on the score or under."""

    faces: Faces
    score: int

    @property
    def passed(self) -> bool:
        return sum(self.faces) <= self.score


def full_move(stats: Stats) -> int:
    return stats.numbers.get("move", rulebook().ships.usual_move)


def capacity(stats: Stats) -> int:
    return stats.numbers.get("capacity", rulebook().ships.usual_capacity)


def is_battered(ship: Fighter) -> bool:
    return ship.health.member_left < ship.health.member_full * rulebook().ships.battered_under


def is_aloft(fighter: Fighter) -> bool:
    return fighter.has("flying") or (fighter.stats.is_object and fighter.stats.has("flying"))


def can_fly(fighter: Fighter) -> bool:
    return is_aloft(fighter) or "fly" in fighter.stats.numbers


def full_morale(stats: Stats) -> int:
    return stats.numbers.get("morale") or stats.numbers.get("crew morale", rulebook().ships.usual_morale)


def crew_morale(ship: Fighter) -> int:
    return full_morale(ship.stats) - is_battered(ship)


def check_crew(ship: Fighter, dice: Dice, bonus: int = 0) -> CrewCheck:
    return CrewCheck(faces=dice.roll(2), score=crew_morale(ship) + bonus)


def desertion(faces: Faces) -> Desertion:
    return next(how for most, how in rulebook().ships.desertions if sum(faces) <= most)
