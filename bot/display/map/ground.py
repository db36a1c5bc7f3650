"""The table itself: the ground, or the picture beneath it, with the grid and its labels."""

import functools
import io
import math
import random
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.display.map.sheet import INK, PAPER, Scale, write
from bot.rules.map.field import Square, column_name, ground_by_square, squares_in

GRASS, FLOOR = "#d3d8a4", "#e9e1cf"
_FINE = 2

Spot = tuple[float, float]
Pattern = Callable[[ImageDraw.ImageDraw, Spot, float, str], None]
"""Draws one mark of a kind of ground, at a place and of a size."""


def _tree(pen: ImageDraw.ImageDraw, at: Spot, size: float, color: str) -> None:
    pen.circle((at[0] + size * 0.1, at[1] + size * 0.12), size * 0.5, "#3c5f3a")
    pen.circle(at, size * 0.48, color)
    pen.circle((at[0] - size * 0.14, at[1] - size * 0.14), size * 0.18, "#7aa866")


def _strokes(*lines: Sequence[Spot]) -> Pattern:
    def draw(pen: ImageDraw.ImageDraw, at: Spot, size: float, color: str) -> None:
        for line in lines:
            pen.line([(at[0] + x * size, at[1] + y * size) for x, y in line], color, max(round(size / 13), 2), "curve")

    return draw


def _stones(pen: ImageDraw.ImageDraw, at: Spot, size: float, color: str) -> None:
    for x, y, radius in ((-0.2, -0.1, 0.12), (0.2, 0.15, 0.09), (0.1, -0.25, 0.06)):
        pen.circle((at[0] + x * size, at[1] + y * size), radius * size, color)


_WAVES = _strokes([(step / 10 - 0.35, 0.07 * math.sin(step * 1.6)) for step in range(8)])
_SLOPE = _strokes([(-0.32, 0.14), (-0.1, -0.12), (0.1, -0.12), (0.32, 0.14)])
_HATCH = _strokes([(-0.3, 0.25), (0, -0.25)], [(0, 0.25), (0.3, -0.25)])


class Look(NamedTuple):
    color: str
    mark: str
    pattern: Pattern | None = None
    share: float = 1
    """Of the places for a mark, those that have one."""


LOOKS = {
    "woods": Look("#93b378", "#58874d", _tree),
    "hill": Look("#d9be86", "#a2803f", _SLOPE, 0.6),
    "downhill": Look("#e0d09c", "#a2803f", _strokes([(-0.22, -0.12), (0, 0.14), (0.22, -0.12)]), 0.6),
    "marsh": Look(
        "#a5c4ad",
        "#4d7a68",
        _strokes([(-0.3, 0.2), (0.3, 0.2)], [(-0.2, -0.1), (0, 0.2), (0.2, -0.1)], [(0, -0.2), (0, 0.2)]),
        0.8,
    ),
    "rough": Look("#c9bf9c", "#8b8266", _stones),
    "road": Look("#e2cfa6", "#c2a976"),
    "ditch": Look("#ab9572", "#6f5c3f", _HATCH),
    "rampart": Look("#c0a583", "#6f5c3f", _strokes([(-0.3, 0.2), (0, -0.25), (0.3, 0.2), (-0.3, 0.2)])),
    "stream": Look("#b0d4e8", "#6ba3c7", _WAVES, 0.5),
    "river": Look("#7db2d9", "#e1f0fa", _WAVES),
    "pond": Look("#5f97c4", "#cfe6f5", _WAVES, 0.5),
    "ice": Look(
        "#e2eef5",
        "#c3d9e6",
        _strokes([(-0.5, -0.2), (-0.1, 0), (0.1, -0.1), (0.5, 0.25)], [(-0.1, 0), (-0.15, 0.35)]),
        0.09,
    ),
    "wall": Look("#4a4541", "#35312e"),
}
_UNKNOWN = Look("#c9bf9c", "#8b8266", _HATCH)


@functools.lru_cache(maxsize=12)
def table(scale: Scale, backdrop: bytes | None) -> Image.Image:
    """It is shared, so draw on a copy."""
    left, top, right, bottom = scale.box
    ground = _beneath(scale, backdrop, ((right - left) * _FINE, (bottom - top) * _FINE))
    shown, by_square = squares_in(scale.frame), ground_by_square(scale.field)
    painted = ground.copy() if backdrop else ground
    for kind in dict.fromkeys(by_square[at] for at in shown if at in by_square):
        _paint(ImageDraw.Draw(painted), scale, kind, [at for at in shown if by_square.get(at) == kind])
    image = Image.new("RGB", scale.pixels, PAPER)
    image.paste((Image.blend(ground, painted, 0.7) if backdrop else ground).reduce(_FINE), (left, top))
    _rule(image, scale)
    return image


def _beneath(scale: Scale, backdrop: bytes | None, size: tuple[int, int]) -> Image.Image:
    field = scale.field
    if backdrop is None:
        return Image.new("RGB", size, FLOOR if field.is_dungeon else GRASS)
    picture, (first, last) = Image.open(io.BytesIO(backdrop)).convert("RGB"), scale.frame
    wide, high = picture.width / field.columns, picture.height / field.rows
    part = (
        first[0] * wide,
        first[1] * high,
        min((last[0] + 1) * wide, picture.width),
        min((last[1] + 1) * high, picture.height),
    )
    return picture.resize(size, Image.Resampling.BILINEAR, part)


def _paint(pen: ImageDraw.ImageDraw, scale: Scale, kind: str, squares: list[Square]) -> None:
    look, side, by_square = LOOKS.get(kind, _UNKNOWN), scale.square * _FINE, ground_by_square(scale.field)
    corners = {at: ((at[0] - scale.frame[0][0]) * side, (at[1] - scale.frame[0][1]) * side) for at in squares}

    def is_bare(column: int, row: int) -> bool:
        return 0 <= column < scale.field.columns and 0 <= row < scale.field.rows and (column, row) not in by_square

    for (column, row), (x, y) in corners.items():
        ways = ((-1, -1), (1, -1), (1, 1), (-1, 1))
        first, second, third, fourth = (is_bare(column + a, row) and is_bare(column, row + b) for a, b in ways)
        box = round(x), round(y), round(x + side), round(y + side)
        radius = 0 if kind == "wall" else int(side * 0.4)
        pen.rounded_rectangle(box, radius, look.color, corners=(first, second, third, fourth))
    across = 2 if scale.square > 12 * scale.unit else 1
    for (column, row), (x, y) in corners.items() if look.pattern else ():
        scatter = random.Random(column * 100 + row)  # so that a square looks the same in every picture
        for place in range(across * across):
            near = [(part + 0.5 + scatter.uniform(-0.13, 0.13)) * side / across for part in divmod(place, across)]
            if look.pattern and scatter.random() < look.share:
                look.pattern(pen, (x + near[0], y + near[1]), side / across * 0.85, look.mark)


def _rule(image: Image.Image, scale: Scale) -> None:
    """Where squares are small, only every second or third is labelled."""
    pen, (left, top, right, bottom) = ImageDraw.Draw(image, "RGBA"), scale.box
    (first_column, first_row), size = scale.frame[0], 10 * scale.unit
    for at in range(scale.squares[0]):
        x, name = left + at * scale.square, column_name(first_column + at)
        pen.line([(x, top), (x, bottom)], "#211c1830")
        if (first_column + at) % math.ceil(size * (1.6 if scale.frame[1][0] > 25 else 1) / scale.square) == 0:
            write(image, (x + scale.square / 2, top / 2), name, size, INK)
    for at in range(scale.squares[1]):
        y = top + at * scale.square
        pen.line([(left, y), (right, y)], "#211c1830")
        if (first_row + at) % math.ceil(size / scale.square) == 0:
            write(image, (left / 2, y + scale.square / 2), str(first_row + at + 1), size * 0.92, INK)
    pen.rectangle(scale.box, outline=INK, width=2)
