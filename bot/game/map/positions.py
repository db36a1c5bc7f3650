"""Positions round a great creature: read from where a piece stands, and moving the piece when one is chosen."""

from bot.game.core import Combatant, Scene
from bot.game.creatures.nature import is_creature
from bot.game.map.table import in_view, on_the_table, piece_of, placed, set_down
from bot.rules.combat import Angle
from bot.rules.map import contact, marching
from bot.rules.map.field import Field
from bot.rules.map.going import Legs
from bot.rules.map.piece import HEADINGS, Piece, along, bearing
from bot.rules.map.room import room_near
from bot.rules.movement import Position

_BY_ANGLE: dict[Angle, Position] = {"front": "front", "flank": "side", "rear": "back"}


def position_at(field: Field, piece: Piece, creature: Piece) -> Position:
    near = contact.is_beside(field, piece, creature) if field.is_dungeon else contact.touches(piece, creature)
    return _BY_ANGLE[contact.zone(creature, piece.at)] if near else "far"


def keep_positions(scene: Scene, field: Field) -> None:
    if scene.rules.spec.has_units:
        return
    present = on_the_table(scene)
    for creature in (c for c in present if is_creature(scene, c)):
        for key in (c.id for c in present if c.id != creature.id and not c.stats.is_object):
            held, read = scene[key].position_to(creature.id), placed(scene[key]).positions.get(creature.id)
            if read not in (None, held) and not creature.hidden:
                _move_to(scene, field, scene[key], scene[creature.id], held)
            now = position_at(field, piece_of(scene[key]), piece_of(scene[creature.id]))
            if held in ("on", "under") and now == "far":  # whoever rides it goes where it goes
                _move_to(scene, field, scene[key], scene[creature.id], held)
            now = held if held in ("on", "under") else now
            if (now, now) != (held, read):
                one, spot = scene[key], placed(scene[key])
                one = one.with_part(spot.but(positions=spot.positions | {creature.id: now}))
                closed = tuple(other for other in one.closed_with if other != creature.id or now != "far")
                scene.put(one.but(positions=one.positions | {creature.id: now}, closed_with=closed))


def _move_to(scene: Scene, field: Field, who: Combatant, creature: Combatant, position: Position) -> None:
    """With no room at that position, it stays where it is."""
    piece, great = piece_of(who), piece_of(creature)
    now = position_at(field, piece, great)
    if now == position or (position in ("on", "under") and now != "far"):
        return
    scenery = marching.Scenery(
        field, tuple(marching.Other(c.id, piece_of(c)) for c in in_view(scene) if c.id != who.id)
    )
    found = _farther_off(scenery, piece, great) if position == "far" else _beside(scenery, piece, great, position)
    if found:
        set_down(scene, who.id, found, drawn_up=False)


def _beside(scenery: marching.Scenery, piece: Piece, great: Piece, position: Position) -> Piece | None:
    places = (berth for side in (0, 2, 4, 6) for berth in contact.berths(scenery.field, piece, great, side))
    free = [place for place in places if scenery.has_room(place)]
    fitting = (at for at in free if position in ("on", "under") or position_at(scenery.field, at, great) == position)
    return min(fitting, key=lambda place: abs(place.x - piece.x) + abs(place.y - piece.y), default=None)


def _farther_off(scenery: marching.Scenery, piece: Piece, great: Piece) -> Piece | None:
    away, room = round(bearing(great.at, piece.at)), scenery.standing_room(piece)
    legs = Legs(inches=2 * scenery.field.square)
    for way in ((away + aside) % 8 for aside in (0, 1, -1, 2, -2, 3, -3)):
        walled = marching.advance(marching.Scenery(scenery.field, ()), piece, legs, way)
        place = room_near(scenery.field, along(piece.at, HEADINGS[way], walled.inches), room, 0.5)
        if place and position_at(scenery.field, piece.to(place), great) == "far":
            return piece.to(place)
    return None
