"""How much a combatant or a group can still take."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.rules.core.dice import Dice, Faces
from bot.rules.core.model import Model

Scale = Literal["HD", "HP", "points"]
QUARTERS = 4


class Member(NamedTuple):
    """One who stands, in the measure of their group."""

    size: int
    damage: int = 0
    buried: int = 0
    """Wounds that were taken with a greater size, and that show again if the size comes back."""


def _trimmed(values: Sequence[int]) -> tuple[int, ...]:
    return tuple(values[: max((at + 1 for at, value in enumerate(values) if value), default=0)])


class Health(Model):
    """Members fall one after another, and each has their own wounds. Hit dice are counted in quarters."""

    scale: Scale = "HD"
    count: int = 1
    sizes: tuple[int, ...] = (QUARTERS,)
    """What each member can take, or a single size for all."""
    lost: int = 0
    damage: int = 0
    """Of the member who is hit next."""
    behind: tuple[int, ...] = ()
    """The damage of each member after that one, as far as the last who has any."""
    buried: tuple[int, ...] = ()
    """Each standing member's, as far as the last who has any."""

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
        others = sum(Fraction(damage, self.size(self.lost + at)) for at, damage in enumerate(self.behind, 1))
        return (self.standing - Fraction(self.damage, self.size(self.lost)) - others) / self.count

    @property
    def is_wounded(self) -> bool:
        """Whether anyone who stands shows a wound."""
        return bool(self.damage or self.behind)

    @property
    def is_whole(self) -> bool:
        return not (self.lost or self.is_wounded or self.buried)

    @property
    def members(self) -> list[Member]:
        """Those who stand, in the order in which they are hit."""
        damage, buried = dict(enumerate((self.damage, *self.behind))), dict(enumerate(self.buried))
        return [Member(self.size(self.lost + at), damage.get(at, 0), buried.get(at, 0)) for at in range(self.standing)]

    def manned_by(self, members: Sequence[Member]) -> "Health":
        """With these standing, and the rest of its count fallen."""
        lost, sizes = self.count - len(members), [member.size for member in members]
        if len(self.sizes) > 1:
            unclaimed, fallen = Counter(sizes), []
            for size in map(self.size, reversed(range(self.count))):
                unclaimed[size] -= 1
                fallen += [size] * (unclaimed[size] < 0)
            sizes = [*fallen[::-1][:lost], *sizes]
        elif set(sizes) <= set(self.sizes):
            sizes = [*self.sizes]
        else:
            sizes = [*sizes[:1] * lost, *sizes] if len(set(sizes)) > 1 else sizes[:1]
        return self.but(
            sizes=tuple(sizes),
            lost=lost,
            damage=members[0].damage if members else 0,
            behind=_trimmed([member.damage for member in members[1:]]),
            buried=_trimmed([member.buried for member in members]),
        )

    def whole(self) -> "Health":
        return self.but(lost=0, damage=0, behind=(), buried=())

    def summary(self) -> "Health":
        """Enough to show. A big group's hit points would swell the log."""
        return self.but(sizes=(self.size(self.lost),)) if len(self.sizes) > 1 and not self.behind else self

    def hurt(self, amount: int, *, spill: bool = True) -> "Health":
        """Takes whole HD, hit points or points. Without `spill`, what is more than fells a member is wasted."""
        lost, damage, behind = self.lost, self.damage + amount * self.unit, iter(self.behind)
        while lost < self.count and damage >= self.size(lost):
            damage = (damage - self.size(lost) if spill else 0) + next(behind, 0)
            lost += 1
        damage *= lost < self.count
        return self.but(lost=lost, damage=damage, behind=tuple(behind), buried=self.buried[lost - self.lost :])

    def healed(self, amount: int) -> "Health":
        """The reverse of `hurt`: it closes the wounds of those who stand, and then raises the fallen."""
        cure, wounds = amount * self.unit, []
        for damage in (self.damage, *self.behind):
            wounds.append(max(damage - cure, 0))
            cure = max(cure - damage, 0)
        lost, damage = self.lost, wounds[0] - cure
        while lost and damage < 0:
            lost -= 1
            damage += self.size(lost)
        return self.but(lost=lost, damage=max(damage, 0), behind=_trimmed(wounds[1:]), buried=())

    def rested(self, amount: int) -> "Health":
        """Each member who stands gets so much back, buried wounds first."""
        cure = amount * self.unit
        return self.manned_by(
            [
                Member(size, max(min(damage, damage + buried - cure), 0), max(buried - cure, 0))
                for size, damage, buried in self.members
            ]
        )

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
        return self.but(damage=self.size(self.lost)).hurt(0)

    def with_wounds_of(self, old: "Health") -> "Health":
        """Carries wounds over to new stats or another scale. The change itself fells nobody."""
        if not old.standing:
            return self.whole().but(lost=min(old.lost, self.count))
        fresh = self.whole().but(lost=min(old.lost, self.count - 1))
        if not (old.is_wounded or old.buried):
            return fresh
        members = fresh.members
        for at, (was, (size, _, _)) in enumerate(zip(old.members, members, strict=False)):
            most = (size - 1) // self.unit * self.unit
            if old.scale == self.scale:
                members[at] = Member(size, min(was.damage + was.buried, most), max(was.damage + was.buried - most, 0))
            else:
                members[at] = Member(
                    size, min(round(Fraction(was.damage, was.size) * size / self.unit) * self.unit, most)
                )
        return fresh.manned_by(members)
