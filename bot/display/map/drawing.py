"""A sketch as a picture, and a run of them as an animation."""

import io
import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.display.map import ground
from bot.display.map.sheet import INK, PAPER, Scale, edged, fill, lettering, stencil, write
from bot.display.map.sketch import Reach, Sketch, Token
from bot.rules.map import shapes
from bot.rules.map.piece import HEADINGS, Piece, Point, along, between

SIZE, ANIMATED_SIZE = 840, 600
GOLD, BLUE, RED = "#ffcf4d", "#1f5fbf", "#b3261e"
_GLYPHS = {"horse": "♞", "bow": "➶", "commander": "★", "work": "♜"}
_STEPS_A_TURN = 3


class Livery(NamedTuple):
    words: str
    color: str
    text: str
    cut: float
    """How much of a tag's corners is cut away: none for a square, and half for a point."""
    round: bool = False


LIVERIES = (
    Livery("white, with square tags", "#fffdf7", INK, 0),
    Livery("red, with round tags", "#a3201a", "#ffffff", 0, round=True),
    Livery("blue, with pointed tags", "#1f4f9e", "#ffffff", 0.5),
    Livery("yellow, with cut corners", "#f2c230", INK, 0.28),
    Livery("green, with square tags", "#1f6b3a", "#ffffff", 0),
    Livery("pink, with round tags", "#f3b9d2", INK, 0, round=True),
)


def livery_of(side: int) -> Livery:
    return LIVERIES[side % len(LIVERIES)]


def png(sketch: Sketch, backdrop: bytes | None = None) -> bytes:
    file, image = io.BytesIO(), draw(sketch, backdrop, SIZE)
    if backdrop:
        image.save(file, "PNG", compress_level=1)
    else:
        image.quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG", compress_level=1)
    return file.getvalue()


def gif(moments: Sequence[Sketch], backdrop: bytes | None = None) -> bytes:
    """The pieces slide from each moment to the next, and rest there."""
    frames, times = [], []
    for at, moment in enumerate(moments):
        for step in range(1 if at else _STEPS_A_TURN, _STEPS_A_TURN + 1):
            tokens = tuple(_on_its_way(token, step / _STEPS_A_TURN) for token in moment.tokens)
            frame = draw(moment._replace(tokens=tokens), backdrop, ANIMATED_SIZE)
            frames.append(frame.quantize(128, Image.Quantize.FASTOCTREE))
            times.append(800 if step == _STEPS_A_TURN else 140)
    file = io.BytesIO()
    frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=[*times[:-1], 3_000], loop=0)
    return file.getvalue()


def _on_its_way(token: Token, share: float) -> Token:
    if len(token.path) < 2:
        return token
    place = between(token.path[0], token.path[-1], share)
    return token._replace(piece=token.piece.to(place), path=(token.path[0], place))


def draw(sketch: Sketch, backdrop: bytes | None, size: int) -> Image.Image:
    scale = Scale(sketch.field, sketch.frame, size)
    bare = ground.table(scale, backdrop)
    image, (left, top, right, bottom) = bare.copy(), scale.box
    shown = [t for t in sketch.tokens if _is_in(scale, t.piece)]
    if sketch.reach:
        _reach(image, scale, sketch.reach)
    for token in (each for each in sketch.tokens if each.arm != "commander"):
        _arrow(image, scale, token)
    for token in shown:
        _block(image, scale, token)
    # Nothing may stray over the labels.
    for strip in (
        (0, 0, image.width, top),
        (0, 0, left, image.height),
        (right, 0, *image.size),
        (0, bottom, *image.size),
    ):
        image.paste(bare.crop(strip), strip[:2])
    for point in sketch.melees:
        _melee(image, scale, point, small=not any(token.is_unit for token in sketch.tokens))
    taken: list[tuple[float, float, float, float]] = []
    # A commander's star keeps its place, and the tags of the units make way for it.
    for token in sorted(shown, key=lambda each: (each.is_unit, each.arm == "commander")):
        _tag(image, scale, token, taken)
    if sketch.caption:
        middle, half = (
            ((left + right) / 2, top + 12 * scale.unit),
            lettering(sketch.caption, round(12 * scale.unit)).width / 2,
        )
        edged(image, _plate(middle, half + 6 * scale.unit, 9 * scale.unit, LIVERIES[0]), PAPER, INK, scale.unit * 0.7)
        write(image, middle, sketch.caption, 12 * scale.unit, INK)
    return image


def _is_in(scale: Scale, piece: Piece) -> bool:
    left, top, right, bottom = scale.box
    xs, ys = ([scale.at(corner)[axis] for corner in piece.corners] for axis in (0, 1))
    return min(xs) < right and max(xs) > left and min(ys) < bottom and max(ys) > top


def _reach(image: Image.Image, scale: Scale, reach: Reach) -> None:
    piece = reach.piece
    if reach.arc and (fan := shapes.within_reach(piece, reach.shot, reach.arc)):
        fill(image, [*map(scale.at, fan)], GOLD, 0.35)
    for inches, color in ((reach.charge * (reach.charge > reach.move), RED), (reach.move, BLUE)):
        if inches:
            ring = [*map(scale.at, shapes.within_reach(piece, inches))]
            with stencil(image, ring, color, 0.85) as pen:
                pen.ring(ring, scale.unit * 1.1)
    halo = [*map(scale.at, shapes.within_reach(piece, 4.5 * scale.unit / scale.inch))]
    edged(image, halo, GOLD, INK, scale.unit * 0.5)


def _arrow(image: Image.Image, scale: Scale, token: Token) -> None:
    """Its head is halfway along the part that the piece does not cover, since a tag may hide its end."""
    legs = list(itertools.pairwise(token.path))
    steps = [(between(start, end, at / 12), start, end) for start, end in legs if start != end for at in range(12)]
    clear = [step for step in steps if shapes.gap_to(token.piece, step[0]) * scale.inch > 2 * scale.unit]
    head, path = scale.unit * (6 if token.is_unit else 4), [*map(scale.at, token.path)]
    if not clear or math.dist(path[0], scale.at(clear[-1][0])) < head:
        return
    place, start, end = clear[len(clear) // 2]
    east, south = ((end[axis] - start[axis]) / math.dist(start, end) for axis in (0, 1))
    tip, neck = (along(scale.at(place), (east, south), way * head / 2) for way in (1, -1))
    livery = livery_of(token.side)
    with stencil(image, path, "#4a4036" if livery.text == INK else livery.color, 0.7, head) as pen:
        pen.line(path, head * 0.25)
        pen.fill([tip, along(neck, (-south, east), head * 0.55), along(neck, (-south, east), -head * 0.55)])


def _block(image: Image.Image, scale: Scale, token: Token) -> None:
    piece, livery, unit = token.piece, livery_of(token.side), scale.unit
    corners = [*map(scale.at, piece.corners)]
    if (piece.is_round and token.arm != "work") or token.arm == "commander":
        return
    if token.hidden:
        fill(image, corners, livery.color, 0.4)
    else:
        fill(image, [(x + unit * 0.8, y + unit * 1.1) for x, y in corners], INK, 0.3)
        fill(image, corners, livery.color)
    if 1 < piece.figures <= 400 and piece.across * scale.inch > 4 * unit:
        with stencil(image, corners, livery.text, 0.22) as pen:
            for place in piece.places():
                pen.fill(
                    _plate(scale.at(place), piece.across * scale.inch / 4, piece.across * scale.inch / 4, LIVERIES[3])
                )
    with stencil(image, corners, INK, spare=2 * unit) as pen:
        for start, end in itertools.pairwise([*corners, corners[0]]):
            dashes = math.ceil(math.dist(start, end) / (5 * unit)) if token.hidden else 1
            for at in range(dashes):
                pen.line(
                    [between(start, end, at / dashes), between(start, end, (at + 1 - token.hidden / 2) / dashes)],
                    unit * 0.7,
                )
        if token.arm != "work":
            band = min(2.4 * unit / scale.inch, piece.depth / 3)
            inner = (piece.point(side * piece.width / 2, piece.depth / 2 - band) for side in (1, -1))
            pen.fill([*corners[:2], *map(scale.at, inner)])


def _plate(middle: Point, wide: float, high: float, livery: Livery) -> list[Point]:
    """From half its width and half its height."""
    x, y = middle
    if livery.round:
        turns = [math.pi * (step / 8 - 0.5) for step in range(9)]
        return [
            (x + way * (wide - high + high * math.cos(t)), y + way * high * math.sin(t))
            for way in (1, -1)
            for t in turns
        ]
    across, down = high * livery.cut * (1.1 if livery.cut == 0.5 else 2), high * livery.cut * 2
    top = [(-wide, down - high), (across - wide, -high), (wide - across, -high), (wide, down - high)]
    return [(x + way * right, y + way * below) for way in (1, -1) for right, below in top]


def _tag(image: Image.Image, scale: Scale, token: Token, taken: list[tuple[float, float, float, float]]) -> None:
    piece, livery, unit = token.piece, livery_of(token.side), scale.unit
    if not token.is_unit and token.arm != "commander":
        return _counter(image, scale, token)
    glyph = "⚑" if token.fleeing else _GLYPHS.get(token.arm, "")
    text, size = (glyph if token.arm == "commander" else glyph + token.tag), round(unit * (9.5 if token.is_unit else 9))
    wide, high = max(lettering(text, size).width / 2 + 2.2 * unit, 5.6 * unit), 5.6 * unit
    if scale.field.is_dungeon:
        text, wide = token.tag, max(lettering(token.tag, size).width / 2 + 1.5 * unit, high)
    # It sits towards the rear, clear of the front edge, and slides along the block if another tag is there.
    east, south = HEADINGS[piece.facing]
    back = (
        max(min(abs(east) * wide + abs(south) * high - piece.depth * scale.inch / 2 + 2.6 * unit, wide), 0)
        * token.is_unit
    )
    slides = (
        share * max(piece.width * scale.inch, 5 * high)
        for share in (0, 0.15, -0.15, 0.25, -0.25, 0.35, -0.35, 0.5, -0.5)
    )
    behind = along(scale.at(piece.at), (east, south), -back)
    places = [along(behind, (-south, east), slide) for slide in slides]
    left, top = scale.box[:2]
    places = [
        (min(max(x, left + wide), image.width - wide), min(max(y, top + high), image.height - high)) for x, y in places
    ]
    free = (p for p in places if all(abs(p[0] - x) >= wide + w or abs(p[1] - y) >= high + h for x, y, w, h in taken))
    taken.append((*(middle := next(free, places[0])), wide, high))
    edged(image, _plate(middle, wide, high, livery), livery.color, BLUE if token.hidden else INK, unit * 0.6)
    return write(image, middle, text, size, livery.text)


def _counter(image: Image.Image, scale: Scale, token: Token) -> None:
    """One who stands alone, with a point on the side that it faces."""
    piece, livery, unit = token.piece, livery_of(token.side), scale.unit
    middle, heading = scale.at(piece.at), HEADINGS[piece.facing]
    half = max(min(piece.width, piece.depth) * scale.inch * 0.47, 6 * unit)
    if piece.is_round and token.arm != "work":
        right, base = (-heading[1], heading[0]), along(middle, heading, half * 0.7)
        nose = along(middle, heading, half * (1.35 if piece.facing % 2 and not livery.round else 1) + 3 * unit)
        fill(image, [nose, along(base, right, half * 0.75), along(base, right, -half * 0.75)], INK)
    edged(
        image,
        _plate(middle, half, half, livery),
        livery.color,
        BLUE if token.hidden else INK,
        unit * (1.3 if token.hidden else 0.6),
    )
    size = min(half * 1.3, 16 * unit)
    write(image, middle, token.tag, size * min(1, 1.75 * half / lettering(token.tag, round(size)).width), livery.text)


def _melee(image: Image.Image, scale: Scale, point: Point, *, small: bool) -> None:
    middle, radius = scale.at(point), scale.unit * (3.5 if small else 5.5)
    edged(image, _plate(middle, radius, radius, LIVERIES[1]), GOLD, INK, scale.unit * 0.6)
    with stencil(image, [middle], INK, spare=radius) as pen:
        for east, south in (HEADINGS[1], HEADINGS[7]):
            hilt = along(middle, (east, south), -radius * 0.38)
            pen.line([along(middle, (east, south), radius * way) for way in (-0.72, 0.72)], radius * 0.17)
            pen.line([along(hilt, (-south, east), radius * way) for way in (-0.26, 0.26)], radius * 0.15)
