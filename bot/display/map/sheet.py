"""The sheet that a map is drawn on: where inches fall on it, its lettering, and smooth shapes."""

import functools
import io
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

import data
from bot.rules.map.field import Field, Patch
from bot.rules.map.piece import Point

INK = "#211c18"
PAPER = "#f1e7d0"
_FINE = 2
"""Pillow does not smooth shapes, so each is drawn larger and reduced."""


class Scale(NamedTuple):
    """Its longer side takes `size` pixels, with the labels."""

    field: Field
    frame: Patch
    size: int

    @property
    def unit(self) -> float:
        """The pixels that become one when a phone shows the picture 300 wide."""
        return self.size / 300

    @property
    def margin(self) -> int:
        return round(14 * self.unit)

    @property
    def squares(self) -> tuple[int, int]:
        (left, top), (right, bottom) = self.frame
        return right - left + 1, bottom - top + 1

    @property
    def square(self) -> float:
        return (self.size - self.margin - round(2 * self.unit)) / max(self.squares)

    @property
    def inch(self) -> float:
        return self.square / self.field.square

    @property
    def box(self) -> tuple[int, int, int, int]:
        """Of the table, inside the labels."""
        wide, high = (round(count * self.square) for count in self.squares)
        return self.margin, self.margin, self.margin + wide, self.margin + high

    @property
    def pixels(self) -> tuple[int, int]:
        return self.box[2] + round(2 * self.unit), self.box[3] + round(2 * self.unit)

    def at(self, point: Point) -> Point:
        (left, top), inch, square = self.frame[0], self.inch, self.square
        return self.margin + point[0] * inch - left * square, self.margin + point[1] * inch - top * square


@functools.cache
def _font_file() -> bytes:
    return data.read_bytes("fonts/DejaVuSans-Bold.ttf")


@functools.lru_cache(maxsize=1024)
def lettering(text: str, size: int) -> Image.Image:
    """A mask that is cut close round the letters."""
    font = ImageFont.truetype(io.BytesIO(_font_file()), size, layout_engine=ImageFont.Layout.BASIC)
    left, top, right, bottom = map(round, font.getbbox(text))
    mask = Image.new("L", (max(right - left, 1), max(bottom - top, 1)))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font)
    return mask


def write(image: Image.Image, middle: Point, text: str, size: float, color: str) -> None:
    mask = lettering(text, round(size))
    image.paste(color, (round(middle[0] - mask.width / 2), round(middle[1] - mask.height / 2)), mask)


class Stencil:
    """Shapes in one color, by the sheet's own pixels."""

    def __init__(self, mask: Image.Image, corner: tuple[int, int], strength: int) -> None:
        self._pen, self._corner, self._strength = ImageDraw.Draw(mask), corner, strength

    def _fine(self, points: Sequence[Point]) -> list[Point]:
        return [((x - self._corner[0]) * _FINE, (y - self._corner[1]) * _FINE) for x, y in points]

    def fill(self, points: Sequence[Point]) -> None:
        self._pen.polygon(self._fine(points), self._strength)

    def line(self, points: Sequence[Point], width: float) -> None:
        self._pen.line(self._fine(points), self._strength, max(round(width * _FINE), 1), "curve")

    def ring(self, points: Sequence[Point], width: float) -> None:
        self.line([*points, *points[:2]], width)


@contextmanager
def stencil(
    image: Image.Image, round_about: Sequence[Point], color: str, opacity: float = 1, spare: float = 6
) -> Iterator[Stencil]:
    """Whatever is drawn must lie within `spare` pixels of those points' bounds."""
    xs, ys = zip(*round_about, strict=True)
    left, top = max(math.floor(min(xs) - spare), 0), max(math.floor(min(ys) - spare), 0)
    right, bottom = min(math.ceil(max(xs) + spare), image.width), min(math.ceil(max(ys) + spare), image.height)
    mask = Image.new("L", (max(right - left, 1) * _FINE, max(bottom - top, 1) * _FINE))
    yield Stencil(mask, (left, top), round(255 * opacity))
    image.paste(color, (left, top), mask.reduce(_FINE))


def fill(image: Image.Image, points: Sequence[Point], color: str, opacity: float = 1) -> None:
    with stencil(image, points, color, opacity, 1) as pen:
        pen.fill(points)


def edged(image: Image.Image, points: Sequence[Point], color: str, edge: str, width: float) -> None:
    fill(image, points, color)
    with stencil(image, points, edge, spare=width + 1) as pen:
        pen.ring(points, width)
