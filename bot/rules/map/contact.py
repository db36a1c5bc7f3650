"""Pieces in contact: front, flank and rear, squaring up, and the figures that fight."""

import math
from collections.abc import Iterator, Sequence

from bot.rules.combat import Angle
from bot.rules.map.field import Field
from bot.rules.map.piece import HAIR, HEADINGS, Piece, Point, along, may_be_within, radius, spans
from bot.rules.map.room import Octagon, is_free, octagon

ANGLES: tuple[Angle, ...] = ("front", "flank", "rear")
_TOUCH = 20 * HAIR
_ANGLE_OF_SIDE: dict[int, Angle] = {0: "front", 2: "flank", 4: "rear", 6: "flank"}


def side_towards(piece: Piece, point: Point, facing: int | None = None) -> int:
    """In eighths from its front. Lines at 45 degrees from the corners divide the sides, and a tie favors the piece."""
    right, ahead = piece.sees(point, facing)
    beside, beyond = abs(right) - piece.width / 2, abs(ahead) - piece.depth / 2
    if ahead >= 0 and beyond >= beside - _TOUCH:
        return 0
    return 4 if ahead < 0 and beyond > beside + _TOUCH else 2 if right > 0 else 6


def sides_by_nearness(field: Field, target: Piece, point: Point) -> list[int]:
    """In eighths from the front of its rectangle. A tie favors the target, and then the middle of the table."""

    def rank(side: int) -> tuple[float, int, float]:
        way = (target.lie + side) % 8
        beyond = target.sees(point, way)[1] - spans(target)[way % 4]
        return -round(beyond, 2), abs((way - target.facing + 4) % 8 - 4), field.off_middle(target.at, way)

    return sorted((0, 2, 4, 6), key=rank)


def zone(target: Piece, point: Point) -> Angle:
    return _ANGLE_OF_SIDE[side_towards(target, point, target.facing)]


def touches(one: Piece, other: Piece) -> bool:
    """Two corners that meet are no contact."""
    if not may_be_within(one, other, 2 * _TOUCH):
        return False
    ring = octagon(one, other)
    if not ring.holds(one.at, _TOUCH):
        return False
    if (one.lie - other.lie) % 2:
        return True
    return any(high - low > _TOUCH for low, high in (_shared(one, other, side) for side in (0, 2)))


def is_beside(field: Field, one: Piece, other: Piece, squares: int = 1) -> bool:
    """Whether they stand in squares that adjoin, at a side or at a corner, or are so many apart."""
    for ours, theirs, axis in ((one.x, other.x, 2), (one.y, other.y, 0)):
        (low, high), (their_low, their_high) = (
            (math.floor((middle - reach) / field.square + _TOUCH), math.ceil((middle + reach) / field.square - _TOUCH))
            for middle, reach in ((ours, _core(one, axis)), (theirs, _core(other, axis)))
        )
        if max(low - their_high, their_low - high) >= squares:
            return False
    return True


def _core(piece: Piece, axis: int) -> float:
    """A man who straddles a line is in the square that his middle is in."""
    return max(spans(piece)[axis] - 0.25, 2 * _TOUCH)


def _shared(piece: Piece, other: Piece, side: int) -> tuple[float, float]:
    """The stretch of that side of a piece, from its middle, which lies opposite the other."""
    length = piece.depth if side % 4 else piece.width
    way = (piece.lie + side + 2) % 8
    middle, reach = piece.sees(other.at, way)[1], spans(other)[way % 4]
    return max(middle - reach, -length / 2), min(middle + reach, length / 2)


def side_touched(piece: Piece, other: Piece) -> int:
    """The side of a piece that the other is farthest beyond, in eighths from the front of its rectangle."""
    ours, theirs = spans(piece), spans(other)

    def beyond(side: int) -> float:
        way = (piece.lie + side) % 8
        return round(piece.sees(other.at, way)[1] - ours[way % 4] - theirs[way % 4], 3)

    return max((0, 2, 6, 4), key=beyond)


def angle_of(attacker: Piece, target: Piece, came_from: Point | None = None) -> Angle:
    """It gains no better an angle than it had where its move began."""
    if target.is_round:
        struck = zone(target, along(target.at, HEADINGS[side_touched(target, attacker)], 1))
    else:
        struck = _ANGLE_OF_SIDE[side_touched(target, attacker)]
    return min(struck, zone(target, came_from), key=ANGLES.index) if came_from else struck


def figures_facing(piece: Piece, foes: Sequence[Piece], laps: Sequence[int] = ()) -> list[int]:
    """For each foe, the figures that touch it, one more at each end, and as many more as have lapped round.

    No figure is counted against two foes, unless that would leave one of them unopposed.
    """
    taken: dict[tuple[int, int], int] = {}
    rows = [_row_along(piece, foe) for foe in foes]
    reach = [1 + lapped for lapped in (*laps, *[0] * (len(foes) - len(laps)))]
    for beyond in range(max(reach, default=0) + 1):
        for foe, (row, first, last) in enumerate(rows):
            places = range(first, last + 1) if beyond == 0 else (first - beyond, last + beyond)
            for place in places if beyond <= reach[foe] else ():
                if 0 <= place < len(row):
                    taken.setdefault(row[place], foe)
    counts = [list(taken.values()).count(foe) for foe in range(len(foes))]
    return [min(max(count, 1), piece.figures) for count in counts]


def _row_along(piece: Piece, foe: Piece) -> tuple[list[tuple[int, int]], int, int]:
    """The file and rank of each figure on the side that the foe touches, and the first and the last that touch it."""
    side, files, ranks = side_touched(piece, foe), range(piece.files), range(piece.ranks)
    row = {
        0: [(file, 0) for file in files],
        2: [(files[-1], rank) for rank in ranks],
        4: [(file, ranks[-1]) for file in reversed(files)],
        6: [(0, rank) for rank in reversed(ranks)],
    }[side]
    low, high = _shared(piece, foe, side)
    if (piece.lie - foe.lie) % 2:  # only a corner touches
        way = (piece.lie + side) % 8
        corner = piece.sees(min(foe.corners, key=lambda point: piece.sees(point, way)[1]), way)[0]
        low = high = min(max(corner, low), high)
    each = piece.deep if side % 4 else piece.across
    first = min(max(math.floor((low + _TOUCH) / each + len(row) / 2), 0), len(row) - 1)
    return row, first, max(math.ceil((high - _TOUCH) / each + len(row) / 2) - 1, first)


def berths(field: Field, piece: Piece, target: Piece, side: int, *, fully: bool = False) -> Iterator[Piece]:
    """Where it could stand squared up against that side, the nearest first. `fully` begins from the widest contact."""
    outward = (target.lie + side) % 8
    squared = piece.turned(outward + 4)
    ours, theirs, lengthwise = spans(squared), spans(target), (outward + 2) % 4
    out = ours[outward % 4] + theirs[outward % 4]
    least = min(piece.across, 2 * theirs[lengthwise])
    most = theirs[lengthwise] + (ours[lengthwise] - least if (squared.lie - outward) % 2 == 0 else -least / 2)
    widest = min(abs(ours[lengthwise] - theirs[lengthwise]), most)
    now, limit = target.sees(piece.at, outward)[0], widest if fully else most
    first, step = min(max(now, -limit), limit), max(piece.across / 2, most / 12)
    yield squared.to(target.point(first, out, outward))
    steps = math.ceil(2 * most / step)
    offsets = {-most, most, -widest, widest, *(first + step * at for at in range(-steps, steps + 1))} - {first}
    offsets = {each for each in offsets if abs(each) <= most + 1e-9}
    inward = target.sees(field.middle, outward)[0]
    for right in sorted(offsets, key=lambda each: (round(abs(each - first), 4), round(abs(each), 4), -each * inward)):
        yield squared.to(target.point(right, out, outward))


def free_berth(
    field: Field, piece: Piece, target: Piece, side: int, others: Sequence[Piece], *, fully: bool = False
) -> Piece | None:
    squared = piece.turned(target.lie + side + 4)
    near = (other for other in others if may_be_within(other, target, 2 * radius(piece) + 1))
    octagons: list[Octagon] = [octagon(squared, other) for other in near]
    places = berths(field, piece, target, side, fully=fully)
    return next((place for place in places if field.holds(place.at) and is_free(place.at, octagons)), None)


def leaders_berth(field: Field, piece: Piece, unit: Piece, others: Sequence[Piece]) -> Piece | None:
    """A leader rides at the back, where he is not in the way, or else on the nearer flank."""
    sides = sides_by_nearness(field, unit, piece.at)
    sides = sides if unit.is_round else [4, *(side for side in sides if side % 4)]
    return next(filter(None, (free_berth(field, piece, unit, side, others, fully=True) for side in sides)), None)


def squared_up(field: Field, piece: Piece, target: Piece, came_from: Point, others: Sequence[Piece]) -> Piece:
    """Against the side that it struck face on, or else the one from which it came. With no room at either, it stays."""
    came, struck = sides_by_nearness(field, target, came_from)[0], side_touched(target, piece)
    is_no_better = ANGLES.index(_ANGLE_OF_SIDE[struck]) <= ANGLES.index(_ANGLE_OF_SIDE[came])
    is_face_on = piece.facing == (target.lie + struck + 4) % 8 and is_no_better and not piece.is_round
    for side in dict.fromkeys((struck, came) if is_face_on else (came, struck)):
        berth = free_berth(field, piece, target, side, others)
        if berth and math.dist(berth.at, piece.at) <= (piece.width + piece.depth) / 2 + 1.5:
            return berth
    return piece
