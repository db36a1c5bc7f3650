"""What a piece can shoot at: its arc, and its line of sight."""

import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

from bot.rules.core import rulebook
from bot.rules.map import shapes
from bot.rules.map.field import Field, blocks_of
from bot.rules.map.going import stretches
from bot.rules.map.piece import Piece, Point, between
from bot.rules.map.room import first_met, octagon, overlaps

Arc = Literal["foot", "horse", "all round"]
_FAR = 400.0


class Line(NamedTuple):
    """From a shooter to its target."""

    in_arc: bool
    ground: str | None = None
    """The terrain that hides all of the target."""
    troops: int | None = None
    """The piece that hides what the terrain leaves in view."""

    @property
    def is_clear(self) -> bool:
        return self.in_arc and self.ground is None and self.troops is None


def arc_of(piece: Piece, arc: Arc, reach: float = _FAR) -> shapes.Area:
    """From its front corners, 45 degrees to each side. Horse also shoot to their whole left."""
    wide, deep = piece.width / 2, piece.depth / 2
    far_right = wide + reach, deep + reach
    if arc == "all round":
        corners = [
            (-wide - reach, -deep - reach),
            (-wide - reach, deep + reach),
            far_right,
            (wide + reach, -deep - reach),
        ]
    elif arc == "horse":
        corners = [(0, deep), (0, -deep - reach), (-wide - reach, -deep - reach), (-wide - reach, deep + reach)]
        corners += [far_right, (wide, deep)]
    else:
        corners = [(-wide, deep), (-wide - reach, deep + reach), far_right, (wide, deep)]
    return tuple(piece.point(right, ahead, piece.facing) for right, ahead in corners)


def line_to(field: Field, shooter: Piece, arc: Arc, target: Piece, screens: Sequence[tuple[int, Piece]]) -> Line:
    """The best line to any part of the target that is in the arc. `screens` are the pieces that block sight."""
    eye = shooter.front
    if arc == "all round" or all(_is_ahead(shooter, corner) for corner in target.corners):
        marks = [shapes.nearest_on(target, eye), target.at, *target.corners]
    elif not (marks := shapes.part_within(target, arc_of(shooter, arc))):
        return Line(in_arc=False)
    troops, best = [octagon(None, piece, key) for key, piece in screens], None
    # A mark is drawn a little in from the edge, so that a line cannot slip along a seam between two obstacles.
    for mark in (between(mark, target.at, 0.02) for mark in marks):
        if ground := _hiding_ground(field, shooter, target, mark):
            best = best or Line(True, ground=ground)
        elif (met := first_met(eye, mark, troops)) is None:
            return Line(True)
        elif best is None or best.ground:
            best = Line(True, troops=met[1].key)
    assert best
    return best


def _is_ahead(piece: Piece, point: Point) -> bool:
    right, ahead = piece.sees(point, piece.facing)
    return ahead - piece.depth / 2 >= max(abs(right) - piece.width / 2, 0)


def _hiding_ground(field: Field, shooter: Piece, target: Piece, mark: Point) -> str | None:
    """Squares in which either stands hide nothing, so that troops at the edge of a wood can see and be seen."""
    hides = rulebook().map.hides
    if not field.ground or not blocks_of(field, hides):
        return None
    eye = shooter.front
    for start, end, kind in stretches(field, (eye, mark)):
        if kind in hides:
            steps = math.ceil(math.dist(start, end) * 4 / field.square) + 1
            squares = {field.square_at(between(start, end, (step + 0.5) / steps)) for step in range(steps)}
            blocks = (field.block((square, square)) for square in squares)
            if any(not overlaps(block, shooter) and not overlaps(block, target) for block in blocks):
                return kind
    return _wall_at_a_corner(field, eye, mark)


def _wall_at_a_corner(field: Field, eye: Point, mark: Point) -> str | None:
    """Two squares of wall that meet at their corners leave no chink."""
    walls = [octagon(None, wall) for wall in blocks_of(field, ("wall",))]
    apart = math.dist(eye, mark) or 1
    x, y = (eye[1] - mark[1]) / apart / 100, (mark[0] - eye[0]) / apart / 100
    beside = (((eye[0] + x * way, eye[1] + y * way), (mark[0] + x * way, mark[1] + y * way)) for way in (1, -1))
    return "wall" if walls and all(first_met(start, end, walls) for start, end in beside) else None


def has_cover(field: Field, piece: Piece) -> bool:
    return field.ground_at(piece.at) in rulebook().map.covers
