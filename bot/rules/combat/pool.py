"""A pool of d6s, each of which hits on a number."""

import math
from fractions import Fraction
from typing import Literal

from bot.rules.combat.attack import Plan, Roll
from bot.rules.core import Dice, Faces

Placement = Literal["highest", "best"]
"""Which die takes the summed bonus. A penalty goes on the highest either way."""


class Pool(Plan):
    """`modifiers` are summed and go on one die; `each` goes on them all."""

    dice: int
    needs: int
    each: int = 0
    placement: Placement = "highest"
    naturals: bool = False
    """A natural 6 always hits, and a natural 1 always misses."""
    feeble: bool = False
    """Less than one die's worth, which hits only on a natural 6."""

    def succeeds(self, face: int, *, with_bonus: bool = False) -> bool:
        if self.feeble or (self.naturals and face in (1, 6)):
            return face == 6
        return face + self.each + (self.bonus if with_bonus else 0) >= self.needs

    @property
    def hopeless(self) -> bool:
        return not self.dice

    def roll(self, dice: Dice) -> "PoolRoll":
        faces = dice.roll(self.dice)
        return PoolRoll(plan=self, faces=faces, bonus_at=self._bonus_die(faces))

    def _bonus_die(self, faces: Faces) -> int | None:
        if not faces or not self.bonus or self.feeble:
            return None
        if self.placement == "best" and self.bonus > 0:
            helped = [f for f in set(faces) if self.succeeds(f, with_bonus=True) and not self.succeeds(f)]
            if helped:
                return faces.index(max(helped))
        return faces.index(max(faces))


class PoolRoll(Roll):
    plan: Pool
    bonus_at: int | None = None
    parried: frozenset[int] = frozenset()

    def would_hit(self, at: int) -> bool:
        return self.plan.succeeds(self.faces[at], with_bonus=at == self.bonus_at)

    def lands(self, at: int) -> bool:
        return at not in self.parried and self.would_hit(at)

    def value(self, at: int) -> int:
        return self.faces[at] + self.plan.each + (self.plan.bonus if at == self.bonus_at else 0)

    @property
    def hits(self) -> int:
        special = self.parried | ({self.bonus_at} if self.bonus_at is not None else set())
        plain = sum(self.faces.count(face) for face in range(1, 7) if self.plan.succeeds(face))
        return plain + sum(self.lands(at) - self.plan.succeeds(self.faces[at]) for at in special)


def whole_dice(strength: Fraction | int) -> tuple[int, bool]:
    """How many dice so much strength rolls, and whether that is one feeble die."""
    return max(math.floor(strength), 1), strength < 1
