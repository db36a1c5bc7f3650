"""Who strikes first in a round of a duel."""

from typing import Literal

from bot.rules.combat.attack import Angle
from bot.rules.core import Dice, Faces, Fighter, Model

Duellist = Literal["attacker", "defender"]


class Approach(Model):
    angle: Angle = "front"
    charge: bool = False
    round: int = 1
    struck_first: Duellist | None = None
    """In the round before."""
    has_initiative: Duellist | None = None


class FirstBlow(Model):
    by: Duellist
    why: str
    faces: Faces = ()


def roll_off(dice: Dice) -> FirstBlow:
    while True:
        attacker, defender = dice.roll(2)
        if attacker != defender:
            by: Duellist = "attacker" if attacker > defender else "defender"
            return FirstBlow(by=by, why="evenly matched, so a roll-off", faces=(attacker, defender))


def by_surprise(attacker: Fighter, defender: Fighter, approach: Approach) -> FirstBlow | None:
    if approach.angle != "surprise" and attacker.has("surprised") == defender.has("surprised"):
        return None
    by_attacker = approach.angle == "surprise" or defender.has("surprised")
    return FirstBlow(by="attacker" if by_attacker else "defender", why="surprise")
