"""From what a combatant means to do, to the route that it takes."""

import math
from contextlib import suppress
from typing import NamedTuple

from bot.game.core import Combatant, View
from bot.game.map.table import foes_in_contact, is_aloft, piece_of, placed
from bot.game.movement import allowance_of
from bot.rules.core import Refusal, rulebook
from bot.rules.map import contact, marching, troops
from bot.rules.map.field import Field
from bot.rules.map.going import Legs
from bot.rules.map.marching import Other, Route, Scenery
from bot.rules.map.piece import Piece, Point, bearing
from bot.rules.map.room import room_near
from bot.rules.movement import March, Pace
from bot.rules.siege import engine_allowance


class Aim(NamedTuple):
    """With no target, point or advance, it only turns or changes its files."""

    target: int | None = None
    point: Point | None = None
    advance: bool = False
    charge: bool = False
    withdraw: bool = False
    facing: int | None = None
    files: int | None = None
    pace: Pace | None = None
    most: float = 1.0
    """The share of its move that it will use."""


def inches_of(view: View, mover: Combatant, march: March) -> float:
    if mover.stats.is_object:
        allowance = engine_allowance(mover.stats, march, inches=view.rules.spec.measured_sieges)
    else:
        allowance = allowance_of(view, mover, march)
    return allowance.distance / (rulebook().combat.feet_per_inch if allowance.unit == "feet" else 1)


def move_left(view: View, mover: Combatant) -> float:
    spot, turn = placed(mover), view.header.turn
    if turn and spot.changing_until >= turn:
        return 0.0
    return max(1 - spot.spent, 0.0) if spot.turn == turn else 1.0


def legs_of(view: View, field: Field, mover: Combatant, aim: Aim, left: float) -> Legs:
    march = March(pace=aim.pace, charge=aim.charge, withdraw=aim.withdraw)
    has_roads = any(kind == "road" for kind, _ in field.ground)
    return Legs(
        inches=max(inches_of(view, mover, march), _to_keep_up(view, mover, aim)),
        left=left,
        eighth=troops.turning_cost(field, mover),
        on_road=inches_of(view, mover, march.but(terrain="road")) if has_roads else 0.0,
        charge=aim.charge,
        curves=troops.is_horse(mover),
        flies=is_aloft(mover),
        shuns=("marsh",) if mover.stats.is_object else (),
    )


def _to_keep_up(view: View, mover: Combatant, aim: Aim) -> float:
    """A commander charges with the unit that he leads."""
    led = view[aim.target] if aim.target is not None and mover.stats.has("commander") else None
    if led and led.side == mover.side and led.acts.charged:
        with suppress(Refusal):
            return inches_of(view, mover, March(charge=True))
    return 0


def away_from(piece: Piece, foes: list[Piece]) -> int:
    """The facing that leads straight away from them. With none, or with one on either hand, it is to its rear."""
    ways = [_way_to(piece, foe) for foe in foes]
    from_the_rear = [(piece.facing + 4 + eighths) % 8 for eighths in (0, 1, -1, 2, -2, 3, -3, 4)]
    return min(from_the_rear, key=lambda away: round(sum(math.cos((away - way) * math.pi / 4) for way in ways), 3))


def _way_to(piece: Piece, foe: Piece) -> int:
    if not contact.touches(piece, foe):
        return round(bearing(piece.at, foe.at)) % 8
    if piece.is_round:
        return (foe.lie + contact.side_touched(foe, piece) + 4) % 8
    return (piece.lie + contact.side_touched(piece, foe)) % 8


def reformed(scenery: Scenery, mover: Combatant, piece: Piece, files: int, left: float) -> Route:
    """Its `spent` is more than a move if the change takes several."""
    after = piece.with_figures(piece.figures, files)
    cost = float(troops.reforming_cost(scenery.field, mover, piece, after))
    if min(cost, 1) > left + 1e-6:
        raise Refusal(mover.that("has too little of this turn's move left to change formation."))
    place = room_near(scenery.field, after.at, scenery.standing_room(after), 1)
    if place is None:
        raise Refusal(mover.that(f"has no room there to stand in {files} files."))
    return Route(after.to(place), (piece.at,), cost)


def route_for(view: View, scenery: Scenery, mover: Combatant, aim: Aim, legs: Legs) -> Route:
    """To where it stops or first touches. It has yet to square up."""
    piece = piece_of(mover)
    if scenery.field.is_dungeon and mover.is_group:  # it goes wherever one of its members could
        piece = piece._replace(files=1, figures=1)
    if aim.withdraw:
        foes = [piece_of(foe) for foe in foes_in_contact(view, mover)]
        return marching.advance(scenery, piece, legs, away_from(piece_of(mover), foes))
    if aim.target is not None:
        return _towards(scenery, mover, piece, view[aim.target], legs)
    if aim.point is not None:
        return marching.go_to(scenery, piece, aim.point, legs)
    route = turned(scenery, marching.standing(piece), aim.facing, legs)
    if aim.advance and route.halt == "arrived":
        route = route.then(marching.advance(scenery, route.piece, legs.after(route.spent)))
    return route


def turned(scenery: Scenery, route: Route, facing: int | None, legs: Legs) -> Route:
    """With a turn at its end, the shorter way round."""
    if facing is None or facing == route.piece.facing:
        return route
    eighths = (facing - route.piece.facing + 3) % 8 - 3
    return route.then(marching.turn(scenery, route.piece, eighths, legs.after(route.spent)))


def _towards(scenery: Scenery, mover: Combatant, piece: Piece, target: Combatant, legs: Legs) -> Route:
    mark = scenery.other(target.id) or Other(target.id, piece_of(target))
    if scenery.other(target.id) is None:
        scenery = Scenery(scenery.field, (*scenery.others, mark))
    if target.side == mover.side and target.is_group and not mover.is_group:
        rest = [each for each in scenery.solid if each is not mark.piece]
        if berth := contact.leaders_berth(scenery.field, piece, mark.piece, rest):
            route = marching.go_to(scenery, piece, berth.at, legs)
            is_there = math.dist(route.piece.at, berth.at) <= piece.depth
            return route._replace(piece=berth, met=target.id) if is_there else route
    return marching.close_with(scenery, piece, mark, legs)


def at_rest(scenery: Scenery, mover: Combatant, route: Route, came_from: Point) -> Route:
    """Squared up, clear of those that it passed through, and with its whole shape again."""
    route, whole = marching.settled(scenery, route, came_from), piece_of(mover)
    if route.piece.figures == whole.figures:
        return route
    usual = troops.new_piece(scenery.field, mover, great=False).turned(route.piece.facing)
    for at in range(len(route.path), 0, -1):
        place = route.piece.at if at == len(route.path) else route.path[at - 1]
        if found := marching.squeezed(scenery, usual.to(place)):
            return route._replace(piece=found, path=route.path[:at])
    return marching.standing(whole, "cramped")
