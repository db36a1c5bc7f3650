"""A sheet to draw on. It is opaque, so that a picture reads the same in the dark theme and the light."""

import functools
import io
from collections.abc import Iterable
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

WIDTH = 540
"""Twice the width at which a phone shows it."""
SMALLEST_TEXT = 22

PAPER = "#f1e7d0"
WHITE = "#fffdf7"
FIELD = "#e0d3b4"
FADED = "#5c503c"
INK = "#211c18"
RED = "#a3201a"
BLUSH = "#f6c3b2"
HATCH = "#d9705c"
GOLD = "#ffcf4d"
PURPLE = "#4d3483"

_FINE = 2
"""Pillow does not smooth shapes, so they are drawn larger and reduced."""
_HATCH_STEP = 18
_COLORS = 64

Point = tuple[float, float]


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    def at(self, across: float, down: float) -> Point:
        """By fractions of its size."""
        return self.left + across * self.width, self.top + down * self.height

    def inset(self, by: float) -> "Box":
        return Box(self.left + by, self.top + by, self.width - 2 * by, self.height - 2 * by)


@functools.cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own, which has little beyond ASCII."""
    return ImageFont.load_default(size * _FINE)


def text_width(text: str, size: int) -> float:
    return _font(size).getlength(text) / _FINE


def fitted(text: str, size: int, room: float) -> tuple[str, int]:
    """The text and its size: made smaller while it stays legible, and after that cut short."""
    while size > SMALLEST_TEXT and text_width(text, size) > room:
        size = max(size - 2, SMALLEST_TEXT)
    while len(text) > 1 and text_width(text, size) > room:
        text = text.removesuffix("…")[:-1].rstrip() + "…"
    return text, size


def _fine(box: Box) -> tuple[int, int, int, int]:
    return round(box.left * _FINE), round(box.top * _FINE), round(box.right * _FINE), round(box.bottom * _FINE)


class Canvas:
    def __init__(self, height: float) -> None:
        self._image = Image.new("RGB", (WIDTH * _FINE, round(height) * _FINE), PAPER)
        self._pen = ImageDraw.Draw(self._image)
        self.box(Box(0, 0, WIDTH, height), None, edge=FADED, radius=0)

    def box(self, box: Box, fill: str | None, *, edge: str | None = None, line: int = 2, radius: float = 8) -> None:
        self._pen.rounded_rectangle(_fine(box), round(radius * _FINE), fill, edge, line * _FINE)

    def hatch(self, box: Box) -> None:
        for reach in range(_HATCH_STEP, round(box.width + box.height), _HATCH_STEP):
            across, down = min(reach, box.width), min(reach, box.height)
            ends = (box.left + across, box.top + reach - across), (box.left + reach - down, box.top + down)
            self._pen.line([(x * _FINE, y * _FINE) for x, y in ends], HATCH, 3 * _FINE)

    def disc(self, center: Point, radius: float, fill: str) -> None:
        self._pen.circle((center[0] * _FINE, center[1] * _FINE), radius * _FINE, fill)

    def shape(self, box: Box, corners: Iterable[Point], fill: str) -> None:
        """`corners` are fractions of the box."""
        points = (box.at(*corner) for corner in corners)
        self._pen.polygon([(x * _FINE, y * _FINE) for x, y in points], fill)

    def text(self, at: Point, text: str, size: int, fill: str, *, anchor: str = "mm") -> None:
        # The outline stands in for a bold face, which the font lacks.
        self._pen.text((at[0] * _FINE, at[1] * _FINE), text, fill, _font(size), anchor, stroke_width=size / 28)

    def png(self) -> bytes:
        file = io.BytesIO()
        self._image.reduce(_FINE).quantize(_COLORS, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=3)
        return file.getvalue()
