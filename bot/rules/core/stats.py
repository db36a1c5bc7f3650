"""What a stat line says about a combatant, in any ruleset."""

from fractions import Fraction

from bot.rules.core import vocabulary
from bot.rules.core.classes import level_of
from bot.rules.core.model import Model
from bot.rules.core.words import mixed

FOOT = ("light foot", "heavy foot", "armored foot")
HORSE = ("light horse", "medium horse", "heavy horse")
SHIELDS = ("buckler", "shield", "large shield")
RACES = ("elf", "dwarf", "hobbit")
"""Traits. In a stat line the bare word means the bestiary's entry, which has the trait and its usual gear."""


def looks_like_feet(move: int) -> bool:
    """Nothing in the books walks forty inches, so such a figure needs its inch mark."""
    return move >= 40 and move % 10 == 0


class Item(Model):
    """A weapon, armor or shield, with its magical plus."""

    name: str
    plus: int = 0
    silver: bool = False

    def __str__(self) -> str:
        return "silver " * self.silver + (f"{self.name} {self.plus:+}" if self.plus else self.name)


class HitDice(Model):
    quarters: int = 4
    plus: int = 0
    """Below zero it lowers hit points only."""

    @property
    def dice(self) -> Fraction:
        return Fraction(self.quarters, 4)

    @property
    def bonus(self) -> int:
        return max(self.plus, 0)

    def __str__(self) -> str:
        if -self.plus > self.dice:  # `1-2 HD` would be a range
            return f"{mixed(self.dice)} HD{self.plus}"
        return f"{mixed(self.dice)}{f'{self.plus:+}' if self.plus else ''} HD"


ONE_DIE = HitDice()
HALF_A_DIE = HitDice(quarters=2)


class Stats(Model):
    kind: str | None = None
    """The bestiary entry that the other terms amend."""
    count: int = 1
    hd: HitDice | None = None
    profession: str | None = None
    level: int = 0
    weapons: tuple[Item, ...] = ()
    armor: Item | None = None
    shield: Item | None = None
    troop: str | None = None
    traits: tuple[str, ...] = ()
    numbers: dict[str, int] = {}
    """Terms such as `AC 5`, `HP 9` and `morale 7`."""
    each_hp: tuple[int, ...] = ()
    """Hit points that were listed member by member, in place of `HP`."""

    @property
    def hit_points(self) -> tuple[int, ...]:
        """As stated: one figure for all, or one for each. A list says nothing of a group that has outgrown it."""
        if "HP" in self.numbers:
            return (self.numbers["HP"],)
        return self.each_hp[: self.count] if self.count <= len(self.each_hp) else ()

    @property
    def hit_dice(self) -> HitDice:
        if self.hd or not self.profession:
            return self.hd or (HALF_A_DIE if self.has("hireling") else ONE_DIE)
        dice, plus = level_of(self.profession, self.level).hd
        return HitDice(quarters=4 * dice, plus=plus)

    @property
    def level_or_dice(self) -> int:
        """Anyone without a class counts their whole hit dice, and at least one."""
        return self.level if self.profession else max(int(self.hit_dice.dice), 1)

    @property
    def ac(self) -> int | None:
        return self.numbers.get("AC")

    @property
    def mounted(self) -> bool:
        return "mounted" in self.traits or self.troop in HORSE

    @property
    def protection_plus(self) -> int:
        """The magic of armor and shield together."""
        return sum(item.plus for item in (self.armor, self.shield) if item)

    @property
    def is_object(self) -> bool:
        """Walls and ships take no turns, make no saving throws and do not run away."""
        return "structure" in self.traits or "ship" in self.traits

    @property
    def melee_weapons(self) -> tuple[Item, ...]:
        """In order of preference: a javelin is the last resort."""
        usable = (item for item in self.weapons if vocabulary.word(item.name).melee)
        return tuple(sorted(usable, key=lambda item: vocabulary.word(item.name).missile))

    @property
    def missile_weapons(self) -> tuple[Item, ...]:
        """In order of preference: a weapon that can only be thrown comes last."""
        shot = [item for item in self.weapons if vocabulary.word(item.name).missile]
        thrown = (item for item in self.weapons if vocabulary.word(item.name).thrown)
        return (*shot, *sorted(thrown, key=lambda item: item.name != "spear"))

    def of_member(self, place: int) -> "Stats":
        """One of the group, alone."""
        own = {"HP": self.each_hp[place]} if place < len(self.each_hp) else {}
        return self.but(count=1, each_hp=(), numbers=self.numbers | own)

    def has(self, trait: str) -> bool:
        return trait in self.traits

    def is_a(self, word: str) -> bool:
        """By a trait, or by the last word of its kind: a hill giant is a giant, and a giant rat is not."""
        return word in self.traits or f" {vocabulary.phrase(self.kind or '')}".endswith(f" {word}")

    def line(self) -> str:
        """A stat line that reads back as these stats, apart from `kind`."""
        numbers = self.numbers.items()
        terms = [
            f"{self.count}x" if self.count > 1 else None,
            f"{self.profession} {self.level}" if self.profession else None,
            self.hit_dice if self.hd or not self.profession else None,
            *self.weapons,
            self.armor,
            self.shield,
            self.troop,
            *(f"{name} {value}" + '"' * (name == "move" and looks_like_feet(value)) for name, value in numbers),
            f"HP {'/'.join(map(str, self.hit_points))}" if self.each_hp and self.hit_points else None,
            *(f"race {trait}" if trait in RACES else trait for trait in self.traits),
        ]
        return ", ".join(str(term) for term in terms if term)
