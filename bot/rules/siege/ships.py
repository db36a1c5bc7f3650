"""A ship's figures, and its crew's nerve."""

from fractions import Fraction
from typing import Annotated, Literal

from pydantic import PositiveInt

from bot.rules.core import Dice, Faces, Fighter, Model, Stats, house, rulebook
from bot.rules.siege.tables import ShipType

Desertion = Literal["mutiny", "over the side", "strike the colours"]


class ShipFigures(Model):
    rigging_hit_on: Annotated[int, house.D6_SCORE]
    sitting_target: Annotated[int, house.MODIFIER]
    failures_to_abandon: Annotated[PositiveInt, house.COUNT]
    battered_under: Annotated[Fraction, house.PORTION]
    split_move_cost: Annotated[int, house.COUNT]
    desertions: Annotated[
        tuple[tuple[int, Desertion], ...],
        house.Figures(
            axes=(lambda book: [how for _, how in book.ships.desertions], {"up to": house.TWO_DICE, "how": None}),
            ordered=True,
            catch_all=True,
        ),
    ]
    usual_move: Annotated[int, house.COUNT]
    usual_morale: Annotated[int, house.SCORE]
    usual_capacity: Annotated[int, house.Figures(house.Span(1, 10_000))]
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
