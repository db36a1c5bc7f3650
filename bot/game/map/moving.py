"""A move on the map, and what it leads to."""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.conduct import note_charge
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Ref, Scene, View, Who
from bot.game.map import routes, upkeep
from bot.game.map.routes import Aim
from bot.game.map.setting_up import MapEvent
from bot.game.map.table import (
    Placed,
    as_other,
    foes_in_contact,
    gap_between,
    in_contact,
    in_view,
    is_aloft,
    piece_of,
    placed,
    require_field,
    scenery_for,
    set_down,
)
from bot.game.movement import Move
from bot.game.wargame import charges
from bot.game.wargame import contact as melees
from bot.game.wargame.commanders import Commanded
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.combat import Angle
from bot.rules.core import CANNOT_MOVE, Refusal, listed, mixed, names, within
from bot.rules.core.fighter import TURNED
from bot.rules.map import contact, marching, shapes, troops
from bot.rules.map.field import Field, is_square_name, terrain_of
from bot.rules.map.going import Halt
from bot.rules.map.marching import Route, Scenery
from bot.rules.map.piece import HAIR, Point, read_facing
from bot.rules.movement import March
from bot.rules.siege import is_ship, is_wall

Manner = Literal["moves", "charges", "withdraws", "charges on", "joins in"]
MOVE_BARS = (*CANNOT_MOVE, "grabbed")


class Marched(MapEvent):
    who: Who
    manner: Manner = "moves"
    square: str
    facing: int
    inches: float = 0
    in_feet: bool = False
    halt: Halt = "arrived"
    files: int | None = None
    """If it has changed them."""
    met: str | None = None
    """A name and no `Who`, so that a hidden move beside someone stays hidden."""
    contact: Angle | None = None
    """Where it has struck `met`, if that is an enemy."""
    caught: bool = False
    """It is `met` who made the contact, on its flank or its rear."""
    sought: str | None = None
    """Whom it made for, and did not reach."""
    ground: tuple[str, ...] = ()
    """Whatever it crossed that is not as good as open."""
    joins: bool = False
    """`met` is a friend, whom it has come to be with."""
    together: bool = False
    """It is one of the moves of a simultaneous turn."""


class Discovered(MapEvent):
    who: Who
    side: str
    line: str
    square: str


class Stuck(Refusal):
    def __init__(self, text: str, route: Route) -> None:
        super().__init__(text)
        self.route = route


def aim_of(view: View, move: Move) -> Aim:
    field = require_field(view)
    if move.terrain:
        raise Refusal("The map knows the ground. Leave out terrain, and say where to go.")
    facing = None if move.facing is None else read_facing(move.facing)
    aim = Aim(charge=move.charge, withdraw=move.withdraw, facing=facing, files=move.files, pace=move.pace)
    if move.to is None:
        return aim._replace(advance=move.charge)
    if move.withdraw:
        raise Refusal("A withdrawal goes straight back from the enemy. Leave out to.")
    point, target = destination(view, field, move.to)
    return aim._replace(point=point, target=target)


def is_a_square(view: View, to: Ref) -> bool:
    """Whoever is named like a square is meant by that name."""
    is_a_name = isinstance(to, int) or any(names.fold(c.name) == names.fold(to) for c in view.visible())
    return not is_a_name and is_square_name(str(to))


def destination(view: View, field: Field, to: Ref) -> tuple[Point | None, int | None]:
    if is_a_square(view, to):
        return field.middle_of(field.read_square(str(to))), None
    found = view.find(to)
    if found.hidden or not found.in_fight:
        return piece_of(found).at, None
    return None, found.id


def with_what_is_there(view: View, mover: Combatant, aim: Aim) -> Aim:
    """To be sent to where an enemy stands is to be sent against them."""
    foes = (c for c in in_view(view) if c.side != mover.side) if aim.point else ()
    there = next((c for c in foes if aim.point and shapes.gap_to(piece_of(c), aim.point) < HAIR), None)
    return aim._replace(point=None, target=there.id) if there else aim


def require_a_mover(view: View, mover: Combatant, aim: Aim) -> None:
    if is_wall(mover.stats):
        raise Refusal(f"{mover.name} is a structure, and stays where it is.")
    if is_ship(mover.stats):
        raise Refusal("A ship moves by its own rules. Use /ship move, and the referee sets it down with /map place.")
    if aim.target == mover.id:
        raise Refusal(f"{mover.name} cannot go to themselves. Name a square, or someone else.")
    if aim.charge and mover.has(TURNED):
        raise Refusal(mover.that("is turned, and can only flee."))
    if aim.charge and aim.files:
        raise Refusal("Nobody changes formation in a charge. Leave out files.")
    routes.inches_of(view, mover, March(charge=aim.charge))
    if aim.files is not None:
        piece = piece_of(mover)
        after = piece.with_figures(piece.figures, within(aim.files, 1, piece.figures, f"The files of {mover.name}"))
        troops.reforming_cost(require_field(view), mover, piece, after)


def is_held_in_melee(view: View, mover: Combatant, aim: Aim) -> bool:
    """In a battle, once a round has been fought it may withdraw or turn to face. Before that it stands."""
    if not view.rules.spec.has_units or mover.has(*IN_FLIGHT):
        return False
    foes = [foe for foe in foes_in_contact(view, mover) if not foe.has(*IN_FLIGHT)]
    has_fought = mover.engaged(view.header.turn)
    turns_only = aim.facing is not None and aim == Aim(facing=aim.facing)
    return bool(foes) and not (has_fought and (aim.withdraw or turns_only))


@dataclass(frozen=True)
class MapMove(Action):
    label = "move"
    open_to_players = True

    name: Ref | None
    aim: Aim

    def apply(self, scene: Scene) -> None:
        field, mover = require_field(scene), require_in_fight(scene.own(self.name))
        aim = with_what_is_there(scene, mover, self.aim)
        require_a_mover(scene, mover, aim)
        if aim._replace(pace=None) == Aim():
            most = routes.inches_of(scene, mover, March(pace=aim.pace)) * routes.move_left(scene, mover)
            far = f"{most * 10:.0f} feet" if field.is_dungeon else f"{mixed(Fraction(round(most * 4), 4))} inches"
            raise Refusal(f"Say where {mover.name} goes, in the to option: a square or a name. They can go {far}.")
        left = self._left(scene, mover, aim)
        scenery = scenery_for(scene, mover)
        route = planned(scene, scenery, mover, aim, min(left, aim.most))
        if begin_deed(scene, mover, "move", *MOVE_BARS) is not None:
            go(scene, scenery, mover.id, aim, route)
            _bring_the_leaders(scene, mover)
            upkeep.keep_the_table(scene)

    def _left(self, scene: Scene, mover: Combatant, aim: Aim) -> float:
        if not (scene.header.turn or scene.is_referee):
            raise Refusal("The fight has yet to begin. Until it does, set pieces down with /map place.")
        if is_held_in_melee(scene, mover, aim):
            scene.remind(mover, "is in contact with the enemy, and may only withdraw or turn, after a round of melee.")
        if mover.acts.fired and scene.rules.spec.has_units and not scene.rules.may_split_move(mover):
            scene.remind(mover, "may not move after a shot.")
        turns_free = aim == Aim(facing=aim.facing) and not (mover.is_group and scene.rules.spec.has_units)
        if (left := routes.move_left(scene, mover)) > 0.01 or turns_free:
            return left
        if not scene.is_referee:
            raise Refusal(mover.that("has used all of this turn's move."))
        scene.remind(mover, "has already moved in this turn.")
        return 1.0


def _bring_the_leaders(scene: Scene, unit: Combatant) -> None:
    """A commander who has not moved goes with the unit that he is with."""
    for key, reach in unit.part_or_blank(Commanded).by.items():
        leader, aim = scene[key], Aim(target=unit.id)
        if reach == "with" and not (leader.acts.moved or leader.has(*MOVE_BARS) or foes_in_contact(scene, leader)):
            with suppress(Refusal):
                scenery = scenery_for(scene, leader)
                go(scene, scenery, key, aim, planned(scene, scenery, leader, aim, routes.move_left(scene, leader)))


def planned(view: View, scenery: Scenery, mover: Combatant, aim: Aim, left: float) -> Route:
    """Refuses a charge that cannot go straight, and a move that would get nowhere."""
    legs, piece = routes.legs_of(view, scenery.field, mover, aim, left), piece_of(mover)
    first = marching.standing(piece)
    if aim.files not in (None, piece.files):
        first = routes.reformed(scenery, mover, piece, aim.files or 1, left)
        mover = mover.with_part(placed(mover).but(piece=first.piece))
    route = first.then(routes.route_for(view, scenery, mover, aim, legs.after(first.spent)))
    met = scenery.other(route.met)
    if aim.charge and route.halt == "ground":
        raise Refusal(f"Nobody can charge across {route.crossed[-1]} terrain. Move without the charge.")
    if aim.charge and route.halt == "blocked" and not (met and met.enemy):
        what = view[met.key].that("is") if met else "A wall or a pond is"
        raise Refusal(f"{what} in the way, and a charge goes straight. Move without the charge, to go round.")
    if (aim.point or aim.target or aim.withdraw) and not (met and met.enemy):
        route = routes.turned(scenery, route, aim.facing, legs)
    if route.piece == piece or not (
        route.inches > 1e-3 or route.spent or route.piece.facing != piece.facing or aim.files
    ):
        raise Stuck(_why_not(view, mover, aim, route), route)
    return route


def _why_not(view: View, mover: Combatant, aim: Aim, route: Route) -> str:
    if route.met is not None:
        other = view[route.met].name
        return mover.that(f"is at {other} already." if route.met == aim.target else f"has {other} in the way.")
    return mover.that(
        {
            "arrived": "is there already.",
            "spent": "has too little of this turn's move left for that.",
            "cramped": "has no room to turn there.",
            "edge": "is at the edge of the table.",
            "ground": f"cannot enter {listed(route.crossed[-1:])}.",
        }.get(route.halt, "has no way through.")
    )


def go(scene: Scene, scenery: Scenery, who: int, aim: Aim, route: Route, manner: Manner | None = None) -> Marched:
    """Takes a route that was planned in sight of those in the open, and tells of it."""
    start = scene[who]
    route = come_to_rest(scene, scenery, who, route, began_at(scene, start))
    if manner is None:
        note_move(scene, who, route, charge=aim.charge)
    told = account_of(scene, start, aim, route, manner)
    scene.emit(told)
    declare_charge(scene, who, route.met, charge=aim.charge)
    return told


def began_at(view: View, mover: Combatant) -> Point:
    spot = placed(mover)
    return spot.path[0] if spot.turn == view.header.turn and spot.path else piece_of(mover).at


def come_to_rest(scene: Scene, scenery: Scenery, who: int, route: Route, came_from: Point) -> Route:
    mover, field = scene[who], scenery.field
    hidden = (c for c in scene.combatants.values() if c.hidden and c.in_fight and c.part(Placed))
    lurking = (c for c in hidden if c.side != mover.side and not is_aloft(mover))
    unseen = [as_other(field, mover, c) for c in lurking]
    route = marching.ambushed(route, unseen)
    if found := next((other for other in unseen if other.key == route.met), None):
        scenery = Scenery(field, (*scenery.others, found))
    route = routes.at_rest(scenery, mover, route, came_from)
    record(scene, who, route)
    if (met := scenery.other(route.met)) and (met.enemy or found):
        for each in (met.key, who):
            discover(scene, field, each)
    return route


def record(scene: Scene, who: int, route: Route) -> None:
    turn = scene.header.turn
    spot = placed(scene[who]).in_turn(turn)
    path = (*(spot.path or route.path[:1]), *route.path[1:-1], route.piece.at)
    changing = piece_of(scene[who]).files != route.piece.files and route.spent >= 1 and scene.rules.spec.has_units
    set_down(
        scene,
        who,
        route.piece,
        turn=turn,
        path=tuple((round(x, 3), round(y, 3)) for x, y in path[:1] + path[1:][-12:]),
        spent=round(min(spot.spent + route.spent, 1), 6),
        drawn_up=False,
        changing_until=turn + math.ceil(route.spent) - 1 if changing else spot.changing_until,
    )


def discover(scene: Scene, field: Field, who: int) -> None:
    if scene[who].hidden:
        found = scene.change(who, hidden=False)
        scene.sequence.revealing(scene, found)
        square = field.name_at(piece_of(found).at)
        scene.emit(Discovered(who=scene.who(found), side=found.side, line=found.stats.line(), square=square))


def note_move(scene: Scene, who: int, route: Route, *, charge: bool) -> None:
    """A lone figure that only turns has not moved."""
    if not (route.spent or route.inches):
        return
    mover = scene[who]
    hindrance = next((kind for kind in route.crossed if not terrain_of(kind).allows_charge), mover.acts.hindered_by)
    scene.put(mover.did(moved=True, move_finished=routes.move_left(scene, mover) <= 0.01, hindered_by=hindrance))
    if charge:
        note_charge(scene, who)
    if not mover.stats.is_object:
        locks = melees.locks(scene)
        scene.sequence.moved(scene, who, charge)
        if foes_in_contact(scene, scene[who]) and not route.inches:  # it has turned to face, and fights on
            melees.keep(scene, list(locks))
        else:
            scene.change(who, melee_turn=None)


def account_of(view: View, start: Combatant, aim: Aim, route: Route, manner: Manner | None = None) -> Marched:
    field, mover = require_field(view), view[start.id]
    target, piece = view.combatants.get(aim.target or 0), piece_of(mover)
    is_there = target is not None and target.side != mover.side and in_contact(field, mover, target)
    met = view.combatants.get(route.met or 0) or (target if is_there else None)
    struck = met is not None and met.side != mover.side and not met.stats.is_object and in_contact(field, mover, met)
    missed = target is not None and target is not met and gap_between(mover, target) > 0.01
    return Marched(
        who=view.who(mover),
        manner=manner or ("charges" if aim.charge else "withdraws" if aim.withdraw else "moves"),
        square=field.name_at(piece.at),
        facing=piece.facing,
        inches=round(route.inches * 4) / 4,
        in_feet=field.is_dungeon,
        halt=route.halt,
        files=piece.files if aim.files and piece.files != piece_of(start).files else None,
        met=met and met.name,
        joins=met is not None and met is target and met.side == mover.side,
        contact=angle_between(view, mover, met) if met and struck else None,
        caught=bool(met and struck and mover.is_group and contact.side_touched(piece, piece_of(met))),
        sought=target.name if target and (missed or (met is target and not struck)) else None,
        ground=tuple(kind for kind in route.crossed if not terrain_of(kind).allows_charge),
    )


def angle_between(view: View, attacker: Combatant, target: Combatant) -> Angle:
    """Troops that are caught changing formation count as flanked. In the Thirty nobody is struck from behind."""
    spot, ours, theirs = placed(attacker), piece_of(attacker), piece_of(target)
    if require_field(view).is_dungeon:
        return contact.zone(theirs, shapes.nearest_on(ours, theirs.at) if attacker.is_group else ours.at)
    has_just_come = spot.turn == view.header.turn and len(spot.path) > 1
    angle = contact.angle_of(ours, theirs, spot.path[0] if has_just_come else None)
    is_changing = placed(target).changing_until >= view.header.turn > 0
    return (
        "flank" if (angle, is_changing) == ("front", True) or (angle == "rear" and view.options.on("thirty")) else angle
    )


def declare_charge(scene: Scene, who: int, met: int | None, *, charge: bool) -> None:
    mover = scene[who]
    if charge and scene.rules.spec.has_units and any(foe.id == met for foe in foes_in_contact(scene, mover)):
        assert met is not None
        charges.declare(scene, mover, scene[met], angle_between(scene, mover, scene[met]), moved=True)
