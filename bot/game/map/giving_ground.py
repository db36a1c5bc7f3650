"""Moves that nobody chooses: the beaten fall back, and a charger that has won rides on."""

from collections.abc import Sequence
from typing import Literal

from bot.game.combat.conditions import impose, lift
from bot.game.core import Combatant, Scene, Who
from bot.game.map import moving, routes, upkeep
from bot.game.map.routes import Aim
from bot.game.map.setting_up import MapEvent
from bot.game.map.table import (
    Placed,
    about,
    field_of,
    foes_in_contact,
    piece_of,
    placed,
    require_field,
    scenery_for,
    set_down,
)
from bot.game.wargame import charges, commanders, flight
from bot.rules.core import Condition
from bot.rules.map import marching
from bot.rules.map.field import Field
from bot.rules.map.marching import Route
from bot.rules.wargame import troops

SURROUNDED = "surrounded"


class GaveGround(MapEvent):
    who: Who
    square: str
    inches: float = 0
    in_feet: bool = False
    fleeing: bool = False
    fate: Literal["off the table", "surrounded"] | None = None
    met: str | None = None


def give_ground(scene: Scene, who: int, moves: float, foes: Sequence[int]) -> None:
    """Straight away from those foes. With none named, it goes from any that it touches, or else the way that it ran."""
    field, unit = field_of(scene), scene[who]
    if field is None or not (moves and unit.in_fight and unit.part(Placed)) or unit.stats.is_object:
        return
    piece, fleeing = piece_of(unit), unit.has(*flight.IN_FLIGHT)
    named = [scene[foe] for foe in foes if scene[foe].part(Placed) and not scene[foe].hidden]
    threats = [piece_of(foe) for foe in named or foes_in_contact(scene, unit)]
    has_run = fleeing and flight.turns_fled(scene, unit) > 0
    away = piece.facing if has_run and not threats else routes.away_from(piece, threats)
    scenery = scenery_for(scene, unit)
    legs = routes.legs_of(scene, field, unit, Aim(), moves)
    route = marching.fall_back(scenery, piece, away, legs, back_turned=fleeing)
    leaders = [key for key, reach in unit.part_or_blank(commanders.Commanded).by.items() if reach == "with"]
    # It makes no attack by falling back, and has as much of its own move as it had.
    met, spent = scenery.other(route.met), placed(unit).in_turn(scene.header.turn).spent
    moving.record(scene, who, route)
    set_down(scene, who, route.piece, spent=spent, path=(route.path[0], route.piece.at))
    for leader in leaders:
        _carry_along(scene, scene[leader], route)
    told = GaveGround(who=scene.who(unit), square=field.name_at(route.piece.at), fleeing=fleeing)
    told = told.but(inches=round(route.inches * 4) / 4, in_feet=field.is_dungeon, met=met and scene[met.key].name)
    _meet_its_fate(scene, field, unit, route, told)
    if met and fleeing and scene[met.key].side == unit.side and scene[met.key].is_group and unit.is_group:
        flight.disorder(scene, [scene[who], scene[met.key]])
    upkeep.make_room(scene, field, [who, *leaders])


def _meet_its_fate(scene: Scene, field: Field, unit: Combatant, route: Route, told: GaveGround) -> None:
    if route.halt == "edge" and not field.is_dungeon:
        scene.emit(told.but(fate="off the table"))
        impose(scene, unit.id, Condition(name="routed"), announce=False)
    elif route.halt == "cramped":
        scene.emit(told.but(fate="surrounded"))
        if troops.checks_morale(unit):
            impose(scene, unit.id, Condition(name=SURROUNDED, until=scene.header.turn + 1), announce=False)
    else:
        scene.emit(told)
        lift(scene, unit.id, SURROUNDED, announce=False)


def _carry_along(scene: Scene, leader: Combatant, route: Route) -> None:
    """A commander goes with the unit that he is with, and keeps to its rear."""
    if leader.part(Placed) and route.inches:
        piece, unit = piece_of(leader), route.piece
        behind = unit.point(0, -(unit.depth + piece.depth) / 2)
        place = behind if require_field(scene).holds(behind) else unit.at
        set_down(scene, leader.id, piece.to(place).turned(unit.facing))


def ride_on(scene: Scene, charger: int) -> bool:
    """Along its line, for what is left of its charge. False if there is no map, and the players see to it."""
    field, unit = field_of(scene), scene[charger]
    if field is None or unit.part(Placed) is None:
        return False
    if foes_in_contact(scene, unit) or (left := routes.move_left(scene, unit)) <= 0.01 or not unit.acts.moved:
        return True
    aim, piece = Aim(advance=True, charge=True), piece_of(unit)
    legs = routes.legs_of(scene, field, unit, aim, left)
    scenery = scenery_for(scene, unit, about(scene, piece, max(legs.inches, legs.on_road) + piece.width + piece.depth))
    route = marching.advance(scenery, piece, legs)
    if route.inches > 0.1:
        # Whatever it meets is judged from where it set off again.
        set_down(scene, charger, piece_of(unit), path=())
        scene.put(scene[charger].with_part(charges.ChargeUnspent(turn=scene.header.turn, token=scene.new_id())))
        moving.go(scene, scenery, charger, aim, route, "charges on")
        scene.put(scene[charger].without(charges.ChargeUnspent))
        for leader, reach in unit.part_or_blank(commanders.Commanded).by.items():
            if reach == "with":
                _carry_along(scene, scene[leader], route._replace(piece=piece_of(scene[charger])))
        upkeep.keep_the_table(scene)
    return True
