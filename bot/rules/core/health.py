"""How much a combatant or a group can still take."""

from fractions import Fraction
from typing import Literal

from bot.rules.core.dice import Dice, Faces
from bot.rules.core.model import Model

Scale = Literal["HD", "HP", "points"]
QUARTERS = 4


class Health(Model):
    """Members fall one after another, so at most one is wounded. Hit dice are counted in quarters."""

    scale: Scale = "HD"
    count: int = 1
    sizes: tuple[int, ...] = (QUARTERS,)
    """What each member can take, or a single size for all."""
    lost: int = 0
    damage: int = 0

    @property
    def unit(self) -> int:
        return QUARTERS if self.scale == "HD" else 1

    @property
    def standing(self) -> int:
        return self.count - self.lost

    def size(self, member: int) -> int:
        return self.sizes[min(member, len(self.sizes) - 1)]

    @property
    def member_full(self) -> Fraction:
        """Of the member who is hit next, in HD, hit points or points."""
        return Fraction(self.size(self.lost), self.unit)

    @property
    def member_left(self) -> Fraction:
        return Fraction(self.size(self.lost) - self.damage, self.unit) if self.standing else Fraction(0)

    @property
    def share_left(self) -> Fraction:
        return (self.standing - Fraction(self.damage, self.size(self.lost))) / self.count

    def summary(self) -> "Health":
        """Enough to show. A big group's hit points would swell the log."""
        return self.but(sizes=(self.size(self.lost),)) if len(self.sizes) > 1 else self

    def hurt(self, amount: int, *, spill: bool = True) -> "Health":
        """Takes whole HD, hit points or points. Without `spill`, what is more than fells a member is wasted."""
        lost, damage = self.lost, self.damage + amount * self.unit
        while lost < self.count and damage >= self.size(lost):
            damage = damage - self.size(lost) if spill else 0
            lost += 1
        return self.but(lost=lost, damage=damage if lost < self.count else 0)

    def healed(self, amount: int) -> "Health":
        """The reverse of `hurt`: it raises the fallen too."""
        lost, damage = self.lost, self.damage - amount * self.unit
        while lost and damage < 0:
            lost -= 1
            damage += self.size(lost)
        return self.but(lost=lost, damage=max(damage, 0))

    def struck(self, hits: int, dice: Dice) -> tuple["Health", Faces]:
        """After some hits, and the damage dice if each hit deals a die of hit points."""
        if self.scale != "HP":
            return self.hurt(hits), ()
        health, faces = self, dice.roll(hits)
        for face in faces:
            health = health.hurt(face, spill=False)
        return health, faces

    def felled(self) -> "Health":
        """With the next member down, whatever it had left."""
        return self.but(lost=min(self.lost + 1, self.count), damage=0)

    def with_wounds_of(self, old: "Health") -> "Health":
        """Carries wounds over to new stats or another scale. The change itself fells nobody."""
        if not old.standing:
            return self.but(lost=min(old.lost, self.count), damage=0)
        lost = min(old.lost, self.count - 1)
        size = self.size(lost)
        damage = old.damage
        if old.scale != self.scale:
            damage = round(Fraction(old.damage, old.size(old.lost)) * size / self.unit) * self.unit
        return self.but(lost=lost, damage=min(damage, (size - 1) // self.unit * self.unit))
