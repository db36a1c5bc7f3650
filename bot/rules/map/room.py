"""What is in a piece's way, and where there is room for it.

Every edge on the table runs in one of four directions. So the places from which one piece would overlap another form
an octagon, and a slide is a line that is cut against it, with no polygon built.
"""

import heapq
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bot.rules.map.field import Field
from bot.rules.map.piece import HAIR, HEADINGS, Piece, Point, spans

_AXES = HEADINGS[:4]
_SLANT = HEADINGS[3][0]
_MOST_TRIES, _MOST_TRIES_IN_BATTLE = 2_500, 120
"""Lines that are tried in the search for a way round: enough for many rooms, or for a few units in the way."""


class Octagon(NamedTuple):
    """The places that the middle of one piece cannot take because of another."""

    key: int | None
    """The other's, or None for a wall."""
    middles: tuple[float, ...]
    reaches: tuple[float, ...]

    def holds(self, point: Point, margin: float = -HAIR) -> bool:
        x, y = point
        middles, reaches = self.middles, self.reaches
        return (
            abs(x - middles[2]) < reaches[2] + margin
            and abs(-y - middles[0]) < reaches[0] + margin
            and abs((x - y) * _SLANT - middles[1]) < reaches[1] + margin
            and abs((x + y) * _SLANT - middles[3]) < reaches[3] + margin
        )

    def entry(self, start: Point, end: Point) -> tuple[float, int] | None:
        """The share of a slide after which it is stopped, and the facing of the side that stops it."""
        return self.cut(_on_axes(start), _on_axes(end))

    def cut(self, starts: Sequence[float], ends: Sequence[float]) -> tuple[float, int] | None:
        enters, leaves, touches, side = 0.0, 1.0, -math.inf, 0
        for axis in (0, 2, 1, 3):
            start, end, reach = starts[axis] - self.middles[axis], ends[axis] - self.middles[axis], self.reaches[axis]
            inner = reach - HAIR
            if (start >= inner and end >= inner) or (start <= -inner and end <= -inner):
                return None
            if abs(step := end - start) > 1e-9:
                near = -1 if step > 0 else 1
                enters, leaves = max(enters, (near * inner - start) / step), min(leaves, (-near * inner - start) / step)
                if (touch := (near * reach - start) / step) > touches and start * near >= inner:
                    touches, side = touch, axis + 4 * (near < 0)
        return (max(touches, 0.0), side) if enters < leaves else None

    def corners(self) -> Iterator[Point]:
        limits = [sign * middle + reach for sign in (1, -1) for middle, reach in zip(*self[1:], strict=True)]
        for side in range(8):
            (a, b), (c, d), one, other = HEADINGS[side - 1], HEADINGS[side], limits[side - 1], limits[side]
            yield (one * d - other * b) / (a * d - b * c), (other * a - one * c) / (a * d - b * c)


def _on_axes(point: Point) -> tuple[float, ...]:
    x, y = point
    return -y, (x - y) * _SLANT, x, (x + y) * _SLANT


def octagon(piece: Piece | None, other: Piece, key: int | None = None) -> Octagon:
    """With no piece, it is the other's own outline."""
    theirs = spans(other)
    if piece is None:
        return Octagon(key, _on_axes(other.at), theirs)
    ours = spans(piece)
    reaches = ours[0] + theirs[0], ours[1] + theirs[1], ours[2] + theirs[2], ours[3] + theirs[3]
    return Octagon(key, _on_axes(other.at), reaches)


def overlaps(one: Piece, other: Piece) -> bool:
    return octagon(one, other).holds(one.at)


def is_free(point: Point, octagons: Iterable[Octagon], margin: float = -HAIR) -> bool:
    return not any(each.holds(point, margin) for each in octagons)


def first_met(start: Point, end: Point, octagons: Iterable[Octagon]) -> tuple[float, Octagon] | None:
    """What stops a slide, and after what share of it."""
    starts, ends, first = _on_axes(start), _on_axes(end), None
    west, east = sorted((start[0], end[0]))
    for each in octagons:
        if not west - each.reaches[2] < each.middles[2] < east + each.reaches[2]:
            continue
        if (cut := each.cut(starts, ends)) and (first is None or cut[0] < first[0] - 1e-9):
            first = cut[0], each
    return first


def way_round(field: Field, start: Point, goal: Point, octagons: Sequence[Octagon]) -> list[Point]:
    """The corners of a short way to the goal, or to as near as it gets. Only what is met is gone round."""
    if first_met(start, goal, octagons) is None:
        return [start, goal]
    order = itertools.count()
    queue = [(0.0, next(order), 0.0, goal, start)]
    came_from: dict[Point, Point] = {start: start}
    gone = {start: 0.0}
    rounded: set[tuple[Point, Octagon]] = set()
    for _ in range(_MOST_TRIES if field.is_dungeon else _MOST_TRIES_IN_BATTLE):
        if not queue or goal in came_from:
            break
        _, _, length, place, last = heapq.heappop(queue)
        if place in came_from:
            continue
        if (met := first_met(last, place, octagons)) is None:
            came_from[place], gone[place], last, onward = last, length, place, [goal]
        elif (last, met[1]) in rounded:
            continue
        else:
            rounded.add((last, met[1]))
            onward = [(round(x, 7), round(y, 7)) for x, y in met[1].corners() if field.holds((x, y))]
        for corner in onward:
            length = gone[last] + math.dist(last, corner)
            # Of two ways that are as long, the one nearer the middle wins, as it does on a mirrored table.
            guess = length + math.dist(corner, goal) + 1e-5 * math.dist(corner, field.middle)
            heapq.heappush(queue, (guess, next(order), length, corner, last))
    path = [goal if goal in came_from else min(came_from, key=lambda place: _left_to_go(place, goal, octagons))]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return [*reversed(path), *[goal] * (path[0] != goal)]


def _left_to_go(place: Point, goal: Point, octagons: Sequence[Octagon]) -> float:
    met = first_met(place, goal, octagons)
    return round(math.dist(place, goal) * (1 - met[0]), 3) if met else 0


def room_near(field: Field, point: Point, octagons: Sequence[Octagon], most: float) -> Point | None:
    """The nearest free place on the table, within so many inches."""
    near = [each for each in octagons if each.holds(point, most)]
    if field.holds(point) and is_free(point, near):
        return point
    places, step = _ways_out(point, near), field.square / 3
    for ring in range(1, math.ceil(most / step) + 1):
        radius, count = ring * step, 8 * min(ring, 4)
        turns = (math.tau * at / count for at in range(count))
        tried = [place for place in places if radius - step <= math.dist(point, place) <= radius]
        tried += [(point[0] + radius * math.cos(turn), point[1] + radius * math.sin(turn)) for turn in turns]
        tried.sort(key=lambda place: (round(math.dist(point, place), 6), round(math.dist(place, field.middle), 6)))
        if found := next((place for place in tried if field.holds(place) and is_free(place, near)), None):
            return found
    return None


def _ways_out(point: Point, octagons: Sequence[Octagon]) -> list[Point]:
    """Straight out through each side of whatever it overlaps, which leaves it touching."""
    places, now = [], _on_axes(point)
    for each in (each for each in octagons if each.holds(point)):
        for axis, (east, south) in enumerate(_AXES):
            for sign in (1, -1):
                step = each.middles[axis] + sign * each.reaches[axis] - now[axis]
                places.append((point[0] + east * step, point[1] + south * step))
    return places
