"""Throws of 2d6, each of which hits on a number: man-to-man melee and individual missiles."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

from bot.rules.combat import Modifier, Placement, Plan, Roll, total_of, whole_dice
from bot.rules.core import Dice, Faces, Model

Mark = Literal["foe", "horse", "saddle"]


class Hooves(Model):
    """A horse's own throws of 2d6, after its rider's. No bonus or parry touches them."""

    blows: int
    row: str
    needs: int


class Throws(Plan):
    """`modifiers` are summed and go on one throw; `each` and `parry` go on them all."""

    throws: int = 1
    needs: int | None
    """None cannot hit."""
    each: tuple[Modifier, ...] = ()
    placement: Placement = "highest"
    paired: bool = False
    """`throws` single dice are sorted from high to low and paired. An odd one stands alone."""
    feeble: bool = False
    """Less than one man's worth: a single die, which hits only on a natural 6 that is not parried."""
    parry: int = 0
    can_break: bool = False
    """Whether a throw that just reaches `needs` breaks the weapon that parries it."""
    hooves: Hooves | None = None
    mark: Mark = "foe"
    """A success against the horse or the saddle deals no hit, and brings the rider down."""

    def for_strength(self, men: Fraction | int) -> "Throws":
        """With a throw for each whole man."""
        throws, feeble = whole_dice(men)
        return self.but(throws=throws, feeble=feeble)

    @property
    def dice(self) -> int:
        return self.throws if self.paired or self.feeble else 2 * self.throws

    def grouped(self, faces: Faces) -> list[Faces]:
        ordered = tuple(sorted(faces, reverse=True)) if self.paired else faces
        return [ordered[at : at + 2] for at in range(0, len(ordered), 2)]

    def value(self, thrown: int, *, with_bonus: bool = False) -> int:
        """Before any parry."""
        return thrown if self.feeble else thrown + total_of(self.each) + self.bonus * with_bonus

    def succeeds(self, thrown: int, *, with_bonus: bool = False) -> bool:
        if self.needs is None:
            return False
        return self.value(thrown, with_bonus=with_bonus) + self.parry >= (6 if self.feeble else self.needs)

    def bonus_throw(self, totals: Sequence[int]) -> int | None:
        if not totals or not self.bonus or self.feeble:
            return None
        helped = [t for t in set(totals) if self.succeeds(t, with_bonus=True) and not self.succeeds(t)]
        return totals.index(max(helped if helped and self.placement == "best" else totals))

    @property
    def hopeless(self) -> bool:
        # Two throws stand for any number: one with the bonus, and one without.
        best = ThrowsRoll(plan=self, faces=(6,) * min(self.dice, 4), hoof_faces=(6, 6) if self.hooves else ())
        return not best.successes and not best.hoof_hits

    def roll(self, dice: Dice) -> "ThrowsRoll":
        faces = dice.roll(self.dice)
        return ThrowsRoll(plan=self, faces=faces, hoof_faces=dice.roll(2 * self.hooves.blows) if self.hooves else ())


class Throw(Model):
    faces: Faces
    value: int
    """Before any parry."""
    succeeds: bool


class ThrowsRoll(Roll):
    plan: Throws
    hoof_faces: Faces = ()

    @property
    def each_throw(self) -> list[Throw]:
        plan, thrown = self.plan, self.plan.grouped(self.faces)
        lucky = plan.bonus_throw([sum(faces) for faces in thrown])
        return [
            Throw(
                faces=faces,
                value=plan.value(sum(faces), with_bonus=at == lucky),
                succeeds=plan.succeeds(sum(faces), with_bonus=at == lucky),
            )
            for at, faces in enumerate(thrown)
        ]

    @property
    def hoof_throws(self) -> list[Throw]:
        if (hooves := self.plan.hooves) is None:
            return []
        pairs = zip(self.hoof_faces[::2], self.hoof_faces[1::2], strict=True)
        return [Throw(faces=pair, value=sum(pair), succeeds=sum(pair) >= hooves.needs) for pair in pairs]

    @property
    def successes(self) -> int:
        return sum(throw.succeeds for throw in self.each_throw)

    @property
    def hoof_hits(self) -> int:
        return sum(throw.succeeds for throw in self.hoof_throws)

    @property
    def unhorses(self) -> bool:
        return self.plan.mark != "foe" and self.successes > 0

    @property
    def breaks_weapon(self) -> bool:
        plan = self.plan
        return plan.can_break and not plan.feeble and any(throw.value == plan.needs for throw in self.each_throw)

    @property
    def hits(self) -> int:
        return self.successes + self.hoof_hits if self.plan.mark == "foe" else 0
