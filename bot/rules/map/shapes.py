"""Distances, lines and areas. Shapely is slow to import, so it is loaded when a map first needs it."""

import functools
import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from bot.rules.map.piece import HAIR, Piece, Point, along

if TYPE_CHECKING:
    from shapely import Geometry, Polygon

Area = tuple[Point, ...]
"""The corners of a polygon."""


@functools.lru_cache(maxsize=4096)
def outline(piece: Piece) -> "Polygon":
    return polygon(piece.corners)


def polygon(area: Area) -> "Polygon":
    import shapely

    return shapely.polygons(area)


def gap(one: Piece, other: Piece) -> float:
    """Between their nearest edges."""
    return float(outline(one).distance(outline(other)))


def gap_to(piece: Piece, point: Point) -> float:
    return math.dist(nearest_on(piece, point), point)


def nearest_on(piece: Piece, point: Point) -> Point:
    right, ahead = piece.sees(point)
    wide, deep = piece.width / 2, piece.depth / 2
    return piece.point(min(max(right, -wide), wide), min(max(ahead, -deep), deep))


def shortest_way(one: Piece, other: Piece) -> tuple[Point, Point]:
    """The points of each that are nearest to the other."""
    import shapely

    start, end = _points(shapely.shortest_line(outline(one), outline(other)))
    return start, end


def part_within(piece: Piece, area: Area) -> list[Point]:
    """The middle and the corners of whatever part of a piece lies in an area."""
    part = outline(piece).intersection(polygon(area))
    return [*_points(part.centroid), *_points(part)[:-1]] if part.area > HAIR else []


def within_reach(piece: Piece, inches: float, arc: Area = ()) -> Area:
    """All that is no farther than that from a piece, or the part of it that lies in an arc."""
    reach = outline(piece).buffer(inches, quad_segs=12)
    part = reach.intersection(polygon(arc)) if arc else reach
    return tuple(_points(part)) if part.geom_type == "Polygon" else ()


def figures_under(piece: Piece, area: Area) -> int:
    """A figure of a unit is covered when its middle is. One who stands alone is when any of its base is."""
    import shapely

    shape = polygon(area)
    if not outline(piece).intersects(shape):
        return 0
    if piece.figures == 1:
        return int(outline(piece).intersection(shape).area > HAIR)
    return int(shapely.intersects_xy(shape, piece.places()).sum())


def disc(middle: Point, across: float) -> Area:
    turns = (math.tau * step / 32 for step in range(32))
    return tuple(along(middle, (math.cos(turn), math.sin(turn)), across / 2) for turn in turns)


def wedge(start: Point, towards: Point, length: float, widths: tuple[float, float]) -> Area:
    """A strip or a cone, with its width at the start and at the far end."""
    apart = math.dist(start, towards)
    east, south = ((towards[0] - start[0]) / apart, (towards[1] - start[1]) / apart) if apart else (0, -1)
    end, right = along(start, (east, south), length), (-south, east)
    near, far = (max(width, HAIR) / 2 for width in widths)
    return along(start, right, -near), along(end, right, -far), along(end, right, far), along(start, right, near)


def _points(shape: "Geometry") -> Sequence[Point]:
    import shapely

    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]
