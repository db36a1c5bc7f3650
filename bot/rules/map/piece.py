"""A piece: a rectangle of figures that faces one of eight ways.

`x` runs east and `y` south, as the squares do. In a piece's own terms, `right` and `ahead` are from its middle.
"""

import functools
import math
from typing import Annotated, Literal, NamedTuple, Self, get_args

from pydantic import Field

from bot.rules.core import Refusal, listed, quote

Point = tuple[float, float]
Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
COMPASS: tuple[Compass, ...] = get_args(Compass)
POINTS_IN_WORDS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
HAIR = 1e-4
"""Pieces that are no farther apart than this touch, and those that are no deeper in each other do not overlap."""

_SLANT = math.sqrt(0.5)
HEADINGS: tuple[Point, ...] = (
    *((0, -1), (_SLANT, -_SLANT), (1, 0), (_SLANT, _SLANT)),
    *((0, 1), (-_SLANT, _SLANT), (-1, 0), (-_SLANT, -_SLANT)),
)
Inches = Annotated[float, Field(ge=-1_000, le=1_000)]
_Size = Annotated[float, Field(gt=0, le=1_000)]
_Count = Annotated[int, Field(ge=1, le=100_000)]


class Piece(NamedTuple):
    """It is stored as a list, so new fields go at the end."""

    x: Inches
    y: Inches
    facing: Annotated[int, Field(ge=0, le=7)] = 0
    """In eighths of a turn, clockwise from north."""
    files: _Count = 1
    figures: _Count = 1
    across: _Size = 1.0
    """The frontage of one figure."""
    deep: _Size = 1.0

    @property
    def at(self) -> Point:
        return self.x, self.y

    @property
    def ranks(self) -> int:
        return -(-self.figures // self.files)

    @property
    def width(self) -> float:
        return self.files * self.across

    @property
    def depth(self) -> float:
        return self.ranks * self.deep

    @property
    def is_round(self) -> bool:
        """A lone figure on a square base turns on it, so that it always has room to."""
        return self.figures == 1 and self.across == self.deep

    @property
    def lie(self) -> int:
        """The way that its rectangle is turned."""
        return 0 if self.is_round else self.facing

    def to(self, point: Point) -> Self:
        return type(self)(*point, self.facing, self.files, self.figures, self.across, self.deep)

    def turned(self, facing: int) -> Self:
        return self._replace(facing=facing % 8)

    def point(self, right: float, ahead: float, facing: int | None = None) -> Point:
        east, south = HEADINGS[self.lie if facing is None else facing]
        return self.x + east * ahead - south * right, self.y + south * ahead + east * right

    def sees(self, point: Point, facing: int | None = None) -> Point:
        """How far to its right a point is, and how far ahead."""
        east, south = HEADINGS[self.lie if facing is None else facing]
        x, y = point[0] - self.x, point[1] - self.y
        return y * east - x * south, x * east + y * south

    @property
    def front(self) -> Point:
        """The middle of its front rank."""
        return self.point(0, (self.depth - self.deep) / 2)

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise, from the front left."""
        right, ahead = self.width / 2, self.depth / 2
        return tuple(self.point(u * right, v * ahead) for u, v in ((-1, 1), (1, 1), (1, -1), (-1, -1)))

    def places(self) -> list[Point]:
        """The middle of each figure, rank by rank. A short rear rank stands in the middle."""
        places = []
        for rank in range(self.ranks):
            abreast = min(self.files, self.figures - rank * self.files)
            ahead = self.depth / 2 - (rank + 0.5) * self.deep
            places += [self.point((file + 0.5 - abreast / 2) * self.across, ahead) for file in range(abreast)]
        return places

    def with_figures(self, figures: int, files: int | None = None) -> Self:
        """Its front stays where it is, so losses come off the rear."""
        figures = max(figures, 1)
        now = self._replace(figures=figures, files=min(files or self.files, figures))
        return now.to(self.point(0, (self.depth - now.depth) / 2))

    def widened(self, inches: float) -> Self:
        """With so much more ground to each side."""
        return self._replace(across=self.across + 2 * inches / self.files)


@functools.lru_cache(maxsize=8192)
def spans(piece: Piece) -> tuple[float, ...]:
    """How far it reaches from its middle towards north, northeast, east and southeast, and as far the other way."""
    lie, width, depth = piece.lie, piece.width, piece.depth
    width, depth = (depth, width) if lie % 4 > 1 else (width, depth)
    between = (width + depth) * _SLANT / 2
    return (between, depth / 2, between, width / 2) if lie % 2 else (depth / 2, between, width / 2, between)


@functools.lru_cache(maxsize=8192)
def radius(piece: Piece) -> float:
    """From its middle to a corner, which is as far as it reaches however it turns."""
    return math.hypot(piece.width, piece.depth) / 2


def may_be_within(one: Piece, other: Piece, inches: float) -> bool:
    """A quick test, which is false only for those that are surely farther apart."""
    return math.hypot(one.x - other.x, one.y - other.y) <= radius(one) + radius(other) + inches


def along(start: Point, heading: Point, inches: float) -> Point:
    return start[0] + heading[0] * inches, start[1] + heading[1] * inches


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    """In eighths of a turn, clockwise from north."""
    return math.atan2(end[0] - start[0], start[1] - end[1]) * 4 / math.pi % 8


def swing(facing: int, towards: float) -> int:
    """The fewest eighths, clockwise, that bring a bearing within 22½ degrees of a facing."""
    off = (towards - facing + 4) % 8 - 4
    return int(math.copysign(math.ceil(abs(off) - 0.5 - 1e-9), off))


def whole_inches(inches: float) -> int:
    return max(math.ceil(inches - 10 * HAIR), 0)


def read_facing(typed: str) -> int:
    word = "".join(filter(str.isalpha, typed)).lower()
    for facing, spellings in enumerate(zip(map(str.lower, COMPASS), POINTS_IN_WORDS, strict=True)):
        if word in spellings:
            return facing
    raise Refusal(f"{quote(typed)} is not a facing. The facings are {listed(COMPASS)}.")
