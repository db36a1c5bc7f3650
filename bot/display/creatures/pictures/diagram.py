"""The ground round a creature, seen from above with the creature facing up the page."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.display.creatures.pictures.canvas import (
    BLUSH,
    FADED,
    FIELD,
    GOLD,
    INK,
    RED,
    SMALLEST_TEXT,
    WHITE,
    WIDTH,
    Box,
    Canvas,
    fitted,
    text_width,
)
from bot.display.creatures.pictures.faces import Face, draw_face
from bot.display.creatures.pictures.labels import LABEL_WIDTH
from bot.rules.movement import Position

ROOM: dict[Position, int] = {"far": 6, "front": 6, "side": 6, "back": 6, "on": 2, "under": 2}
"""How many tags each position has space for."""

_MARGIN, _GAP = 10, 6
_INNER = WIDTH - 2 * _MARGIN
_HEADER, _CAPTION, _ROW, _HEAD = 92, 34, 40, 62
_FLANK, _ACROSS = 166, 3
_TAG_WIDTH, _TAG_TEXT = LABEL_WIDTH + 14, 26

_SKULL = (
    (0.5, 0.0),
    (0.62, 0.22),
    (0.76, 0.36),
    (0.94, 0.08),
    (0.93, 0.6),
    (1.0, 1.2),
    (0.0, 1.2),
    (0.07, 0.6),
    (0.06, 0.08),
    (0.24, 0.36),
    (0.38, 0.22),
)
_EYE = ((0.22, 0.52), (0.44, 0.72), (0.4, 0.84), (0.27, 0.78))


@dataclass(frozen=True)
class Heading:
    face: Face
    title: str
    subtitle: str


Tags = tuple[tuple[Position, str], ...]


@functools.lru_cache(maxsize=128)
def diagram(heading: Heading, tags: Tags, struck: tuple[Position, ...]) -> bytes:
    at = {position: [label for where, label in tags if where == position] for position in ROOM}
    tall = {position: _height(math.ceil(len(at[position]) / _ACROSS)) for position in ("far", "front", "back")}
    tall |= {position: _height(len(at[position])) for position in ("on", "under")}
    body = _HEAD + tall["on"] + 2 * _GAP + tall["under"]

    far = Box(_MARGIN, _HEADER + _MARGIN, _INNER, tall["far"])
    front = Box(_MARGIN, far.bottom + 3 * _GAP, _INNER, tall["front"])
    left = Box(_MARGIN, front.bottom + _GAP, _FLANK, max(body, _height(math.ceil(len(at["side"]) / 2))))
    right = left._replace(left=front.right - _FLANK)
    back = Box(_MARGIN, left.bottom + _GAP, _INNER, tall["back"])
    middle = Box(left.right + _GAP, left.top, right.left - left.right - 2 * _GAP, left.height)
    under = Box(middle.left, middle.bottom - tall["under"], middle.width, tall["under"])
    on = Box(middle.left + 5, middle.top + _HEAD, middle.width - 10, under.top - middle.top - _HEAD - 2 * _GAP)

    canvas = Canvas(back.bottom + _MARGIN)
    draw_face(canvas, Box(_MARGIN, _MARGIN, 62, _HEADER - _MARGIN), heading.face)
    _titles(canvas, heading, left=_MARGIN + 76)
    for dash in range(_MARGIN + 4, WIDTH - 2 * _MARGIN, 26):
        canvas.box(Box(dash, far.bottom + 1.5 * _GAP - 1, 16, 2), FADED, radius=0)
    _creature(canvas, middle._replace(height=under.top - middle.top - _GAP))
    zones: list[tuple[Position, Box, list[str]]] = [
        ("far", far, at["far"]),
        ("front", front, at["front"]),
        ("side", left, at["side"][::2]),
        ("side", right, at["side"][1::2]),
        ("on", on, at["on"]),
        ("under", under, at["under"]),
        ("back", back, at["back"]),
    ]
    for position, box, labels in zones:
        _zone(canvas, box, position, struck=position in struck)
        _tags(canvas, box, labels, struck=position in struck)
    return canvas.png()


@functools.lru_cache(maxsize=256)
def card_with_area(heading: Heading, struck: tuple[Position, ...]) -> bytes:
    """The card large, beside a plan of its area with nobody on it."""
    card = Box(_MARGIN, _MARGIN, 164, _HEADER - _MARGIN + 4 * (_CAPTION + _GAP))
    canvas = Canvas(card.bottom + _MARGIN)
    draw_face(canvas, card, heading.face)
    left = card.right + 14
    _titles(canvas, heading, left)
    width, flank = WIDTH - _MARGIN - left, 86
    far, front, middle, back = (
        Box(left, _HEADER + _GAP + row * (_CAPTION + _GAP), width, _CAPTION) for row in range(4)
    )
    zones: list[tuple[Position, str, Box]] = [
        ("far", "far", far),
        ("front", "front", front),
        ("side", "side", middle._replace(width=flank)),
        ("on", "on, under", middle._replace(left=left + flank + _GAP, width=width - 2 * (flank + _GAP))),
        ("side", "side", middle._replace(left=middle.right - flank, width=flank)),
        ("back", "back", back),
    ]
    for position, caption, box in zones:
        _zone(canvas, box, caption, struck=position in struck)
    return canvas.png()


def _height(rows: int) -> int:
    return _CAPTION + rows * _ROW + 2 * bool(rows)


def _titles(canvas: Canvas, heading: Heading, left: float) -> None:
    room = WIDTH - _MARGIN - left
    canvas.text((left, 32), *fitted(heading.title, 36, room), INK, anchor="lm")
    canvas.text((left, 71), *fitted(heading.subtitle, 26, room), FADED, anchor="lm")


def _creature(canvas: Canvas, box: Box) -> None:
    head = box._replace(height=_HEAD - 4)
    canvas.shape(head, _SKULL, INK)
    canvas.box(Box(box.left, head.bottom - 2, box.width, box.bottom - head.bottom + 2), INK, radius=12)
    canvas.shape(head, _EYE, GOLD)
    canvas.shape(head, ((1 - across, down) for across, down in _EYE), GOLD)


def _zone(canvas: Canvas, box: Box, caption: str, *, struck: bool) -> None:
    """A struck one is hatched and heavily edged, so that color is not its only mark."""
    caption, center = caption.upper(), (box.left + box.width / 2, box.top + _CAPTION / 2)
    canvas.box(box, BLUSH if struck else FIELD)
    if struck:
        canvas.hatch(box.inset(3))
        canvas.box(box, None, edge=RED, line=4)
        plate = text_width(caption, SMALLEST_TEXT) + 16
        canvas.box(Box(center[0] - plate / 2, box.top + 1, plate, _CAPTION - 4), RED, radius=5)
    canvas.text(center, caption, SMALLEST_TEXT, WHITE if struck else FADED)


def _tags(canvas: Canvas, box: Box, labels: Sequence[str], *, struck: bool) -> None:
    across = _ACROSS if box.width == _INNER else 1
    for row, first in enumerate(range(0, len(labels), across)):
        beside = labels[first : first + across]
        left = box.left + (box.width - len(beside) * (_TAG_WIDTH + _GAP) + _GAP) / 2
        for column, label in enumerate(beside):
            tag = Box(left + column * (_TAG_WIDTH + _GAP), box.top + _CAPTION + row * _ROW, _TAG_WIDTH, _ROW - 4)
            canvas.box(tag, WHITE, edge=RED if struck else INK, radius=14)
            canvas.text(tag.at(0.5, 0.5), *fitted(label, _TAG_TEXT, LABEL_WIDTH), INK)
