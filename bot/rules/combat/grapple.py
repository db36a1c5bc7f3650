"""Wrestling: pool against pool, once the attackers have a hold."""

import math
from fractions import Fraction

from bot.rules.combat.pool import whole_dice
from bot.rules.core import Condition, Dice, Faces, Model


class Contest(Model):
    attackers: Faces
    defender: Faces

    @property
    def margin(self) -> int:
        """Above zero when the attackers win."""
        return sum(self.attackers) - sum(self.defender)


class Aftermath(Model):
    """The conditions that a contest leaves. Their `until` counts turns from the present one."""

    attackers: tuple[Condition, ...] = ()
    defender: tuple[Condition, ...] = ()
    rounds: int = 0
    """How long they last, where the dice decide that."""


def contest(attackers: Fraction, defender: Fraction, dice: Dice) -> Contest:
    return Contest(attackers=dice.roll(whole_dice(attackers)[0]), defender=dice.roll(whole_dice(defender)[0]))


def members_holding(hits: int, members: int, strength_each: Fraction) -> int:
    """Each hit is one member's hold, or that of as many weak ones as make up a die."""
    return min(members, hits * math.ceil(1 / strength_each))


def pin_or_throw(result: Contest) -> Aftermath:
    if result.margin > 0:
        return Aftermath(defender=(Condition(name="pinned"),))
    if result.margin < 0:
        # They have used this turn, so the round that they lose is the next.
        return Aftermath(attackers=(Condition(name="stunned", until=1),))
    struggling = (Condition(name="struggling", until=0),)
    return Aftermath(attackers=struggling, defender=struggling)
