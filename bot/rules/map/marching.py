"""A piece's move: the turn that it begins with, its way, and where it ends."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.core import rulebook
from bot.rules.map import contact, shapes
from bot.rules.map.field import Field, walls_of
from bot.rules.map.going import Halt, Legs, walk
from bot.rules.map.piece import HAIR, HEADINGS, Piece, Point, along, bearing, between, may_be_within, spans, swing
from bot.rules.map.room import Octagon, first_met, is_free, octagon, room_near, way_round


class Other(NamedTuple):
    """Another piece, as it stands to the one that moves."""

    key: int
    piece: Piece
    enemy: bool = False
    controls: bool = False
    """It is a body of enemy troops, who let nobody by at either side."""
    yields: bool = False
    """It may be passed through, though nobody may stop on it."""


@dataclass(frozen=True)
class Scenery:
    field: Field
    others: tuple[Other, ...]

    @functools.cached_property
    def solid(self) -> list[Piece]:
        return [*walls_of(self.field), *(other.piece for other in self.others)]

    def other(self, key: int | None) -> Other | None:
        return next((other for other in self.others if other.key == key), None)

    def standing_room(self, piece: Piece, inches: float = math.inf) -> list[Octagon]:
        """For places within so many inches of where it is."""
        return [octagon(piece, each) for each in self.solid if may_be_within(piece, each, inches)]

    def has_room(self, piece: Piece) -> bool:
        return self.field.holds(piece.at) and is_free(piece.at, self.standing_room(piece, 0))

    def in_the_way(self, piece: Piece, legs: Legs, target: int | None = None) -> list[Octagon]:
        """Ground that an enemy controls is no bar to one who stands in it already, or who is making for them."""
        found = [octagon(piece, wall) for wall in walls_of(self.field) if self.field.is_dungeon or not legs.flies]
        inches = rulebook().map.controlled_inches
        for other in (each for each in self.others if each.key == target or not (each.yields or legs.flies)):
            wider = other.controls and other.key != target and octagon(piece, other.piece.widened(inches), other.key)
            found.append(wider if wider and not wider.holds(piece.at) else octagon(piece, other.piece, other.key))
        return [each for each in found if not each.holds(piece.at)]


class Route(NamedTuple):
    piece: Piece
    """Where it ends."""
    path: tuple[Point, ...]
    """The way that its middle went, before any squaring up."""
    spent: float = 0.0
    halt: Halt = "arrived"
    met: int | None = None
    """The piece that stopped it."""
    crossed: tuple[str, ...] = ()
    eighths: int = 0
    """Those that it paid to turn."""

    @property
    def inches(self) -> float:
        return sum(itertools.starmap(math.dist, itertools.pairwise(self.path)))

    def then(self, later: "Route") -> "Route":
        return later._replace(
            path=(*self.path, *later.path[1:]),
            spent=self.spent + later.spent,
            crossed=tuple(dict.fromkeys((*self.crossed, *later.crossed))),
            eighths=self.eighths + later.eighths,
        )


def standing(piece: Piece, halt: Halt = "arrived") -> Route:
    return Route(piece, (piece.at,), halt=halt)


def turn(scenery: Scenery, piece: Piece, eighths: int, legs: Legs, towards: Point | None = None) -> Route:
    """About its middle, as far as its move allows. With no room there, it first steps to where there is."""
    eighths = _either_way(scenery.field, piece, eighths)
    most = math.floor(legs.left / legs.eighth + 1e-6) if legs.eighth else 4
    taken = int(math.copysign(min(abs(eighths), most), eighths))
    if not taken:
        return standing(piece, "spent" if eighths else "arrived")
    cost = abs(taken) * legs.eighth
    halt: Halt = "arrived" if taken == eighths else "spent"
    turned, spare = piece.turned(piece.facing + taken), legs.after(cost)
    if is_free(piece.at, scenery.standing_room(turned, 0)):
        return Route(turned, (piece.at,), cost, halt, eighths=abs(taken))
    most_aside = min(spare.left * spare.inches, piece.width + piece.depth)
    room = scenery.standing_room(turned, most_aside + 1)
    bars = [each for each in scenery.in_the_way(piece, legs) if each.holds(piece.at, most_aside + 1)]
    for place in _steps_aside(scenery.field, piece, most_aside, towards):
        is_clear = is_free(place, room) and first_met(piece.at, place, bars) is None
        if is_clear and (step := walk(scenery.field, (piece.at, place), spare)).halt == "arrived":
            return Route(turned.to(place), step.path, cost + step.spent, halt, None, step.crossed, abs(taken))
    return standing(piece, "cramped")


def _either_way(field: Field, piece: Piece, eighths: int) -> int:
    """An about face goes round by the middle of the table."""
    if abs(eighths) != 4:
        return eighths
    return min((4, -4), key=lambda way: field.off_middle(piece.at, piece.facing + way // 2))


def _steps_aside(field: Field, piece: Piece, most: float, towards: Point | None) -> Iterator[Point]:
    goal = towards or piece.point(0, 1_000)
    for halves in range(1, math.floor(2 * most + HAIR) + 1):
        ring = (along(piece.at, heading, halves / 2) for heading in HEADINGS)
        yield from sorted(
            filter(field.holds, ring),
            key=lambda place: (round(math.dist(place, goal), 6), round(math.dist(place, field.middle), 6)),
        )


def follow(scenery: Scenery, piece: Piece, path: Sequence[Point], legs: Legs, bars: Sequence[Octagon]) -> Route:
    """Along a path until something stops it."""
    clear, met = [path[0]], None
    halt: Halt = "arrived"
    for start, goal in itertools.pairwise(path):
        end = _on_the_table(scenery.field, start, goal)
        if stop := first_met(start, end, bars):
            end, halt, met = between(start, end, stop[0]), "blocked", stop[1].key
        elif end != goal:
            halt = "edge"
        clear.append(end)
        if halt != "arrived":
            break
    went = walk(scenery.field, clear, legs)
    if went.halt != "arrived":
        halt, met = went.halt, None
    return Route(piece.to(went.path[-1]), went.path, went.spent, halt, met, went.crossed)


def _on_the_table(field: Field, start: Point, goal: Point) -> Point:
    if field.holds(goal):
        return goal
    limits = zip(start, goal, (field.width, field.height), strict=True)
    shares = [(min(max(end, 0), size) - first) / (end - first) for first, end, size in limits if end != first]
    return between(start, goal, max(min(shares), 0))


def advance(scenery: Scenery, piece: Piece, legs: Legs, facing: int | None = None) -> Route:
    """Straight on, or that way without turning, for as much of its move as it has."""
    heading = HEADINGS[piece.facing if facing is None else facing]
    goal = along(piece.at, heading, max(legs.inches, legs.on_road) * legs.left + 1)
    end = goal if facing is not None else _wholly_on_the_table(scenery.field, piece, goal)
    route = follow(scenery, piece, (piece.at, end), legs, scenery.in_the_way(piece, legs))
    return route._replace(halt="edge") if route.halt == "arrived" and end != goal else route


def _wholly_on_the_table(field: Field, piece: Piece, goal: Point) -> Point:
    """As far towards the goal as it can go before its leading side is at an edge."""
    limits = zip(piece.at, goal, (field.width, field.height), (spans(piece)[2], spans(piece)[0]), strict=True)
    shares = [
        ((size - span if end > first else span) - first) / (end - first)
        for first, end, size, span in limits
        if abs(end - first) > HAIR
    ]
    return goal if min(shares) >= 1 else between(piece.at, goal, max(min(shares), 0))


def go_to(scenery: Scenery, piece: Piece, goal: Point, legs: Legs) -> Route:
    """A charge goes straight, and any other move goes round what is in its way."""
    if math.dist(piece.at, goal) < HAIR:
        return standing(piece)
    first = _face(scenery, piece, goal, legs)
    if first.halt != "arrived":
        return first
    piece, legs = first.piece, legs.after(first.spent)
    bars = scenery.in_the_way(piece, legs)
    if legs.charge:
        return first.then(follow(scenery, piece, (piece.at, goal), legs, bars))
    # If it is not the goal that is taken but the ground round it, the nearest place will do.
    near = room_near(scenery.field, goal, [*bars, *scenery.standing_room(piece)], scenery.field.square)
    return first.then(follow(scenery, piece, way_round(scenery.field, piece.at, near or goal, bars), legs, bars))


def _face(scenery: Scenery, piece: Piece, goal: Point, legs: Legs) -> Route:
    eighths = _either_way(scenery.field, piece, swing(piece.facing, bearing(piece.at, goal)))
    if legs.charge and legs.curves and eighths:
        eighths -= 1 if eighths > 0 else -1
    turned = turn(scenery, piece, eighths, legs, goal)
    # One who turns for nothing need not have room to.
    return standing(piece) if turned.halt == "cramped" and not legs.eighth else turned


def close_with(scenery: Scenery, piece: Piece, target: Other, legs: Legs) -> Route:
    """To the nearest edge of another piece. `met` is that piece if it gets there."""
    if contact.touches(piece, target.piece):
        return standing(piece, "blocked")._replace(met=target.key)
    rest = [each for each in scenery.solid if each is not target.piece]
    sides = contact.sides_by_nearness(scenery.field, target.piece, piece.at)[: 1 if legs.charge else 4]
    berth = next(filter(None, (_berth(scenery.field, piece, target.piece, each, rest) for each in sides)), None)
    tries, is_beyond_reach = [], shapes.gap(piece, target.piece) > max(legs.inches, legs.on_road) * legs.left
    for aim in _aims(piece, target.piece, berth):
        first = _face(scenery, piece, aim, legs)
        if first.halt != "arrived":
            tries.append(first)
            continue
        now, spare = first.piece, legs.after(first.spent)
        if math.dist(now.at, aim) < HAIR:  # it has stepped onto that very point, to have room to turn
            tries.append(first)
            continue
        bars = scenery.in_the_way(now, spare, target.key)
        beyond = between(now.at, aim, 1 + (target.piece.width + target.piece.depth + 1) / math.dist(now.at, aim))
        if (stop := first_met(now.at, beyond, bars)) is None:
            continue
        tries.append(first.then(follow(scenery, now, (now.at, beyond), spare, bars)))
        is_on_its_way = is_beyond_reach and tries[-1].halt == "spent" and stop[1].key == target.key
        if tries[-1].met == target.key or is_on_its_way:
            return tries[-1]
        if stop[1].key != target.key and not legs.charge:
            tries.pop()
    if berth and not legs.charge and not any(each.inches for each in tries):
        tries.append(_round_to(scenery, piece, target, berth, legs))
    ranked = sorted(tries, key=lambda each: (each.halt not in ("spent", "arrived"), _left(each, target), each.spent))
    return ranked[0] if ranked else standing(piece, "blocked")


def _berth(field: Field, piece: Piece, target: Piece, side: int, rest: Sequence[Piece]) -> Piece | None:
    return contact.free_berth(field, piece, target, side, rest, fully=True)


def _left(route: Route, target: Other) -> float:
    return round(shapes.gap(route.piece, target.piece), 3)


def _aims(piece: Piece, target: Piece, berth: Piece | None) -> list[Point]:
    """Points on the straight lines that are worth trying: first those with the least turning, then the best contact."""
    ours, theirs = shapes.shortest_way(piece, target)
    aims = [
        *([berth.at] if berth else []),
        piece.point(0, math.dist(piece.at, target.at), piece.facing),
        (piece.x + theirs[0] - ours[0], piece.y + theirs[1] - ours[1]),
        target.at,
    ]
    apart = (aim for aim in aims if math.dist(aim, piece.at) > HAIR)
    return sorted(apart, key=lambda aim: 0 if piece.is_round else abs(swing(piece.facing, bearing(piece.at, aim))))


def _round_to(scenery: Scenery, piece: Piece, target: Other, berth: Piece, legs: Legs) -> Route:
    first = _face(scenery, piece, berth.at, legs)
    if first.halt != "arrived":
        return first
    now, spare = first.piece, legs.after(first.spent)
    bars = scenery.in_the_way(now, spare, target.key)
    goal = room_near(scenery.field, berth.at, bars, now.width + now.depth) or berth.at
    path = [*way_round(scenery.field, now.at, goal, bars), target.piece.at]
    return first.then(follow(scenery, now, path, spare, bars))


def settled(scenery: Scenery, route: Route, came_from: Point) -> Route:
    """One that has reached an enemy squares up, and one that has passed through others stops clear of them."""
    piece, met = route.piece, scenery.other(route.met)
    if met and met.enemy:
        rest = [each for each in scenery.solid if each is not met.piece]
        piece = contact.squared_up(scenery.field, piece, met.piece, came_from, rest)
    if scenery.has_room(piece):
        return route._replace(piece=piece)
    room = scenery.standing_room(piece)
    for at in range(len(route.path) - 1, 0, -1):
        start, end = route.path[at - 1 : at + 1]
        steps = math.ceil(round(math.dist(start, end) * 8, 3)) or 1
        back = (between(end, start, step / steps) for step in range(steps + 1))
        if place := next((place for place in back if is_free(place, room)), None):
            return route._replace(piece=piece.to(place), path=(*route.path[:at], place))
    return route._replace(piece=piece.to(route.path[0]), path=route.path[:1])


def fall_back(scenery: Scenery, piece: Piece, away: int, legs: Legs, *, back_turned: bool) -> Route:
    """Straight away, or 45 degrees from that if an enemy or a wall stands there. It is `cramped` if it has no way."""

    def is_barred(route: Route) -> bool:
        met = scenery.other(route.met)
        return route.halt == "blocked" and route.inches < 1 and (met is None or met.enemy)

    aside = sorted((away - 1, away + 1), key=lambda way: scenery.field.off_middle(piece.at, way))
    for way in (away % 8, *(each % 8 for each in aside)):
        if not is_barred(route := advance(scenery, piece, legs, way)):
            facings = (way, piece.facing + 4, piece.facing) if back_turned else (way + 4, piece.facing)
            route = settled(scenery, route._replace(met=None), piece.at)._replace(met=route.met)
            turned = next(filter(scenery.has_room, map(route.piece.turned, facings)), route.piece)
            return route._replace(piece=turned)
    return standing(piece, "cramped")


def ambushed(route: Route, unseen: Sequence[Other]) -> Route:
    """As far as the first of those whom it did not know to go round."""
    bars = [octagon(route.piece, other.piece, other.key) for other in unseen]
    for at, (start, end) in enumerate(itertools.pairwise(route.path), 1):
        if stop := first_met(start, end, bars):
            place = between(start, end, stop[0])
            cut = route._replace(piece=route.piece.to(place), path=(*route.path[:at], place), met=stop[1].key)
            return cut._replace(halt="blocked", spent=route.spent * cut.inches / (route.inches or 1))
    return route


def squeezed(scenery: Scenery, piece: Piece) -> Piece | None:
    """A group in a dungeon, in the nearest shape to its own that there is room for, at or beside that place."""
    walls = [octagon(None, wall) for wall in walls_of(scenery.field)]
    widths = sorted(range(1, min(piece.figures, piece.files + 2) + 1), key=lambda files: abs(files - piece.files))
    beside = sorted((piece.facing - 1, piece.facing + 1), key=lambda way: scenery.field.off_middle(piece.at, way))
    facings = (piece.facing, *beside * (piece.facing % 2))
    shapes_to_try = [piece._replace(files=files).turned(facing) for files in widths for facing in facings]
    for loosely in (False, True):
        for shape in shapes_to_try:
            most = (shape.width + shape.depth) / 2 if loosely else 0.3
            place = room_near(scenery.field, piece.at, scenery.standing_room(shape), most)
            if place and first_met(piece.at, place, walls) is None:
                return shape.to(place)
    return None
