"""House rules as they are stored, and the marks by which the rulebook's schema says what they may change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from bot.rules.core.model import Model


class Gear(Model):
    """A new weapon or armor, which starts with the figures of the one that it is like."""

    kind: Literal["weapon", "armor"]
    name: str
    like: str


class HouseRules(Model):
    figures: tuple[tuple[str, str], ...] = ()
    """Each changed figure's name, and its value as text."""
    gear: tuple[Gear, ...] = ()
    retired: tuple[Gear, ...] = ()
    """Gear that stat lines may still name. It reads as what it was like."""

    def __bool__(self) -> bool:
        return bool(self.figures or self.gear or self.retired)

    def knowing(self, other: "HouseRules") -> "HouseRules":
        """Able to read every stat line that was written under the other."""
        own = {each.name for each in (*self.gear, *self.retired)}
        more = tuple(each for each in (*other.gear, *other.retired) if each.name not in own)
        return self.but(retired=(*self.retired, *more)) if more else self


NO_HOUSE_RULES = HouseRules()
Labels = Sequence[str] | Callable[[Any], Sequence[str]]
"""Or a function that takes them from the rulebook."""


@dataclass(frozen=True)
class Span:
    """The numbers that a figure may be."""

    least: int | Fraction
    most: int | Fraction
    about: str = ""
    or_else: str | None = None
    """One more value that it may have: `none`, or `0` where that stands for never."""


@dataclass(frozen=True)
class Words:
    """The words that a figure may be."""

    among: Labels


@dataclass(frozen=True)
class Switch:
    pass


@dataclass(frozen=True)
class Faces:
    """Some of the numbers from 1 to 6. They are in a row, unless one is named that they must include."""

    including: int | None = None


@dataclass(frozen=True)
class Creatures:
    """A row of a list of wanderers. Only a server's bestiary can tell whether it names anything."""


NONE = "none"
Kind = Span | Words | Switch | Faces | Creatures
Axis = Labels | Mapping[str, Kind | None]
"""Names the places of a tuple. A mapping also gives each place its own kind, or None where it is no figure."""


@dataclass(frozen=True, eq=False)
class Figures:
    """Marks a field whose values are figures. `axes` name the places of its tuples, from the outermost in."""

    kind: Kind | None = None
    axes: tuple[Axis, ...] = ()
    called: str | None = None
    """In a figure's name, in place of the field's. It may be empty."""
    keys: Labels | None = None
    """Every key that its mapping may have. One that is missing is `none`."""
    ordered: bool = False
    """They are thresholds, which must keep their order from row to row."""
    catch_all: bool = False
    """The last of the thresholds takes whatever is left, and cannot change."""


FIXED = Figures()
"""For numbers that give a table its shape."""
ONE_DIE, TWO_DICE = Span(1, 6, "a face of a d6"), Span(2, 12, "a total of 2d6")
BONUS, AMOUNT, SOME = Span(-10, 10), Span(0, 20), Span(1, 20)
DISTANCE, SHARE = Span(1, 120), Span(Fraction(1, 20), 1, "a share, such as 1/3")

D6_SCORE, SCORE = Figures(ONE_DIE), Figures(TWO_DICE)
MODIFIER, NUMBER, COUNT = Figures(BONUS), Figures(AMOUNT), Figures(SOME)
INCHES, PORTION, SWITCH = Figures(DISTANCE), Figures(SHARE), Figures(Switch())
