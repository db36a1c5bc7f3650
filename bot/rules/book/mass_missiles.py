"""Chainmail's mass missile fire: one d6 for each group of those who shoot."""

import math
from typing import Annotated

from bot.rules.book.mass_melee import weight_of
from bot.rules.combat import Modifier, Placement, Plan, Roll
from bot.rules.core import Dice, Faces, Model, house, rulebook

GUN = "arquebus"


class ArmorColumn(Model):
    name: str
    high: Annotated[int, house.Figures(house.Span(2, 6, "a face of a d6"), called="lowest high die")]
    """The lowest die that counts as high."""
    rows: Annotated[
        tuple[tuple[int, int, int], ...],
        house.Figures(
            axes=((), {"most": None, "hits on a low die": house.AMOUNT, "hits on a high die": house.AMOUNT}),
            called="row",
        ),
    ]
    """The most who fire, and the hits on a low die and on a high one."""

    def hits(self, firing: int, die: int) -> int:
        return next(high if die >= self.high else low for most, low, high in self.rows if firing <= most)


def armor_columns() -> tuple[ArmorColumn, ...]:
    return rulebook().mass_missiles


class Volley(Plan):
    """`modifiers` are summed and go on one die; `each` goes on them all."""

    groups: tuple[int, ...]
    """How many fire with each die."""
    armor: int
    each: int = 0
    placement: Placement = "highest"
    cover: bool = False
    """Halves the total, rounding down."""
    immune: bool = False
    needs: int | None = None
    """For gunfire, where each die is one shooter's and armor does not count."""

    def group_hits(self, at: int, face: int, *, with_bonus: bool = False) -> int:
        die = face + self.each + self.bonus * with_bonus
        if self.needs:
            return int(die >= self.needs)
        return 0 if self.immune else armor_columns()[self.armor].hits(self.groups[at], die)

    def bonus_die(self, faces: Faces) -> int | None:
        def gain(at: int) -> int:
            return self.group_hits(at, faces[at], with_bonus=True) - self.group_hits(at, faces[at])

        if not self.bonus:
            return None
        return max(range(len(faces)), key=gain if self.placement == "best" and self.bonus > 0 else faces.__getitem__)

    def hits_for(self, faces: Faces) -> int:
        lucky = self.bonus_die(faces)
        total = sum(self.group_hits(at, face, with_bonus=at == lucky) for at, face in enumerate(faces))
        return total // 2 if self.cover else total

    @property
    def hopeless(self) -> bool:
        return not self.hits_for((6,) * len(self.groups))

    def roll(self, dice: Dice) -> "VolleyRoll":
        return VolleyRoll(plan=self, faces=dice.roll(len(self.groups)))


class VolleyRoll(Roll):
    plan: Volley

    @property
    def hits(self) -> int:
        return self.plan.hits_for(self.faces)


def volley(
    firing: int,
    defender: str,
    *,
    fatigued: bool = False,
    indirect: bool = False,
    cover: bool = False,
    each: int = 0,
    applied: tuple[Modifier, ...] = (),
    placement: Placement = "highest",
    notes: tuple[str, ...] = (),
) -> Volley:
    """So many, one at least, shoot at a troop type. A body too large for one die splits evenly."""
    tired = fatigued and weight_of(defender) > 0
    armor = weight_of(defender) - tired + indirect
    immune = armor == len(armor_columns())
    armor -= immune
    manner = ", which is immune to indirect fire" if immune else " under indirect fire" * indirect
    column = armor_columns()[armor]
    count = math.ceil(firing / column.rows[-1][0])
    size, spare = divmod(firing, count)
    return Volley(
        why=f"{firing} firing at {defender}, as {column.name}{manner}",
        groups=tuple(size + (at < spare) for at in range(count)),
        armor=armor,
        each=each,
        cover=cover and not indirect,
        immune=immune,
        modifiers=applied,
        placement=placement,
        notes=(
            *["The target is fatigued, and a class down."] * tired,
            *["Cover does not count against indirect fire."] * (cover and indirect),
            *notes,
        ),
    )


def gunfire(firing: int, distance: int | None, *, cover: bool, each: int = 0, notes: tuple[str, ...] = ()) -> Volley:
    """So many shoot with the arquebus, at a range that it can reach."""
    bands = rulebook().book.arquebus_needs
    most, needs = next((band for band in bands if (distance or 0) <= band[0]), bands[-1])
    why = f"{firing} firing arquebuses within {most} inches, {needs}+ on each die whatever the armor"
    return Volley(why=why, groups=(1,) * firing, armor=0, needs=needs, each=each, cover=cover, notes=notes)
