"""The table: its squares, their names, and the ground in each."""

import functools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Annotated, Self

import pydantic

from bot.rules.core import Model, Refusal, listed, names, quote, rulebook
from bot.rules.map.piece import HAIR, HEADINGS, Piece, Point, along
from bot.rules.movement import Terrain, terrains

Square = tuple[int, int]
"""Its column and its row, counted from 0."""
Patch = tuple[Square, Square]
"""The top left and the bottom right square of a rectangle."""

OPEN = "open"
LEAST_SQUARES, MOST_SQUARES = 4, 52
USUAL_SIZE = "16x12"
_SQUARE = re.compile(r"([A-Z]{1,2}) ?(\d{1,3})", re.ASCII)
_RANGE = re.compile(rf"{_SQUARE.pattern}(?:\s*[:\-–—]\s*{_SQUARE.pattern})?(?:[\s,;]+|$)", re.ASCII)
_Squares = Annotated[int, pydantic.Field(ge=LEAST_SQUARES, le=MOST_SQUARES)]


class Field(Model):
    columns: _Squares
    rows: _Squares
    square: Annotated[int, pydantic.Field(ge=1, le=3)]
    """Its side, in inches."""
    ground: tuple[tuple[str, str], ...] = ()
    """Each kind with its squares, as they are typed. A later entry lies over an earlier one."""

    @pydantic.model_validator(mode="after")
    def _has_only_its_own_squares(self) -> Self:
        try:
            ground_by_square(self)
        except Refusal as refused:
            raise ValueError(str(refused)) from refused
        return self

    @property
    def width(self) -> int:
        return self.columns * self.square

    @property
    def height(self) -> int:
        return self.rows * self.square

    @property
    def middle(self) -> Point:
        return self.width / 2, self.height / 2

    @property
    def is_dungeon(self) -> bool:
        """An inch is 10 feet, and not 10 yards."""
        return self.square == 1

    def off_middle(self, point: Point, way: int) -> float:
        """How far from the middle a step that way leads. Ties are broken by it, so that no hand is favored."""
        return round(math.dist(along(point, HEADINGS[way % 8], 1), self.middle), 6)

    def holds(self, point: Point) -> bool:
        return -HAIR <= point[0] <= self.width + HAIR and -HAIR <= point[1] <= self.height + HAIR

    def square_at(self, point: Point) -> Square:
        column, row = (math.floor(inches / self.square + 1e-9) for inches in point)
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)

    def middle_of(self, square: Square) -> Point:
        return (square[0] + 0.5) * self.square, (square[1] + 0.5) * self.square

    def name_at(self, point: Point) -> str:
        return square_name(self.square_at(point))

    def ground_at(self, point: Point) -> str:
        return ground_by_square(self).get(self.square_at(point), OPEN)

    def block(self, patch: Patch) -> Piece:
        (left, top), (right, bottom) = patch
        across, deep = (right - left + 1) * self.square, (bottom - top + 1) * self.square
        return Piece(left * self.square + across / 2, top * self.square + deep / 2, across=across, deep=deep)

    def read_square(self, typed: str) -> Square:
        if not (found := _SQUARE.fullmatch(typed.strip().upper())):
            raise Refusal(f"{quote(typed)} is not a square. Give a letter and a number, such as C4.")
        return self._square(*found.groups())

    def read_squares(self, typed: str) -> list[Square]:
        """Squares and ranges, such as `C3:E5, G2`."""
        text, at, squares = typed.strip(" ,;").upper(), 0, list[Square]()
        while at < len(text) or not squares:
            if not (found := _RANGE.match(text, at)):
                raise Refusal(f"{quote(text[at:])} is not a square or a range. Write them like this: C3:E5, G2.")
            first = self._square(found[1], found[2])
            squares += squares_in((first, self._square(found[3], found[4]) if found[3] else first))
            at = found.end()
        return squares

    def _square(self, letters: str, number: str) -> Square:
        column = functools.reduce(lambda so_far, letter: so_far * 26 + ord(letter) - 64, letters, 0) - 1
        if column >= self.columns or not 1 <= int(number) <= self.rows:
            last = square_name((self.columns - 1, self.rows - 1))
            raise Refusal(f"{letters}{number} is off the map, which runs from A1 to {last}.")
        return column, int(number) - 1

    def with_ground(self, kind: str, squares: Iterable[Square]) -> Self:
        laid = {**ground_by_square(self), **dict.fromkeys(squares, kind)}
        kinds = (each for each in dict.fromkeys(laid.values()) if each != OPEN)
        return self.but(ground=tuple((each, in_words(at for at in laid if laid[at] == each)) for each in kinds))


@functools.lru_cache(maxsize=256)
def ground_by_square(field: Field) -> Mapping[Square, str]:
    return {square: kind for kind, squares in field.ground for square in field.read_squares(squares)}


@functools.lru_cache(maxsize=256)
def blocks_of(field: Field, kinds: tuple[str, ...]) -> tuple[Piece, ...]:
    """The squares of these kinds, as a few rectangles."""
    return tuple(map(field.block, patches(at for at, kind in ground_by_square(field).items() if kind in kinds)))


def walls_of(field: Field) -> tuple[Piece, ...]:
    """Whatever ground nobody can enter."""
    if not field.ground:
        return ()
    return blocks_of(field, tuple(kind for kind, feature in rulebook().map.features.items() if feature.blocks))


def column_name(column: int) -> str:
    return "A" * (column // 26) + chr(65 + column % 26)


def square_name(square: Square) -> str:
    return f"{column_name(square[0])}{square[1] + 1}"


def is_square_name(typed: str) -> bool:
    return bool(_SQUARE.fullmatch(typed.strip().upper()))


def squares_in(patch: Patch) -> list[Square]:
    (left, right), (top, bottom) = map(sorted, zip(*patch, strict=True))
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]


def patches(squares: Iterable[Square]) -> Iterator[Patch]:
    left = set(squares)
    for column, row in sorted(left, key=lambda square: square[::-1]):
        if (column, row) in left:
            right, bottom = column, row
            while (right + 1, row) in left:
                right += 1
            while all((each, bottom + 1) in left for each in range(column, right + 1)):
                bottom += 1
            left.difference_update(squares_in(((column, row), (right, bottom))))
            yield (column, row), (right, bottom)


def in_words(squares: Iterable[Square]) -> str:
    return ", ".join(":".join(map(square_name, dict.fromkeys(patch))) for patch in patches(squares))


def landmarks(field: Field) -> Iterator[tuple[str, list[Square]]]:
    """Each stretch of one kind of ground."""
    left = dict(ground_by_square(field))
    while left:
        first = next(iter(left))
        kind, found = left.pop(first), [first]
        for column, row in found:
            for beside in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
                if left.get(beside) == kind:
                    del left[beside]
                    found.append(beside)
        yield kind, found


def kinds_of_ground() -> dict[str, str]:
    """Each with what it does."""
    features = {kind: feature.about for kind, feature in rulebook().map.features.items()}
    return {kind: ground.about for kind, ground in terrains().items()} | features


def read_kind(typed: str) -> str:
    """A longer form of a name will do: hills, wooded, walls."""
    kinds = kinds_of_ground()
    stemmed = (kind for kind in kinds if names.fold(typed).startswith(kind.removesuffix("s")))
    hint = f"The kinds are {listed([*kinds, 'random'])}."
    return next(stemmed, None) or names.match(typed, kinds, str, "There is no terrain", hint)


def terrain_of(kind: str) -> Terrain:
    return terrains().get(kind) or terrains()[OPEN]


def read_size(typed: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d{1,4})\s*(?:[x×*, ]|by)\s*(\d{1,4})\s*", typed.lower(), re.ASCII)
    if not found:
        raise Refusal(f"{quote(typed)} is not a size. Give the columns and the rows, such as {USUAL_SIZE}.")
    columns, rows = map(int, found.groups())
    if min(columns, rows) < LEAST_SQUARES or max(columns, rows) > MOST_SQUARES:
        raise Refusal(f"A map has from {LEAST_SQUARES} to {MOST_SQUARES} squares each way, so not {columns}x{rows}.")
    return columns, rows
