"""Keeping the table true after anything has happened: losses, crowding, melees, commanders and positions."""

import math

from bot.game.core import Blow, Combatant, Part, Scene, View
from bot.game.creatures.nature import Creature
from bot.game.map import positions
from bot.game.map.survey import survey_of
from bot.game.map.table import (
    Mapped,
    Placed,
    about,
    field_of,
    gap_between,
    has_map,
    in_contact,
    in_view,
    on_the_table,
    piece_of,
    placed,
    scenery_for,
    set_down,
    shaped,
)
from bot.game.wargame import charges, commanders
from bot.game.wargame import contact as melees
from bot.rules.core import Refusal, rulebook
from bot.rules.map import contact, deployment, marching
from bot.rules.map.field import Field, walls_of
from bot.rules.map.piece import HAIR, Piece, may_be_within
from bot.rules.map.room import is_free, octagon, overlaps, room_near

MOST_MOMENTS = 40


class Trail(Part):
    """Where it stood as each turn began, for the animation. A turn in which nothing changed has no entry."""

    moments: tuple[tuple[int, Piece | None], ...] = ()


def keep_the_table(scene: Scene) -> None:
    if not scene.recorded or (field := field_of(scene)) is None:
        return
    if not scene.rules.spec.has_units and _is_undisturbed(scene):
        return
    draw_up_newcomers(scene, field)
    before, survey = scene.before.combatants, survey_of(scene)
    known = survey.with_room or before
    moved = [c for c in scene.combatants.values() if _has_changed(known.get(c.id), c) and c.in_fight]
    for each in moved:
        _reshape(scene, field, each)
    make_room(scene, field, [c.id for c in moved])
    survey.with_room = dict(scene.combatants)
    if scene.rules.spec.has_units:
        _close_up(scene, field)
        if any(_has_changed(before.get(c.id), c) for c in scene.combatants.values()):
            _close_on_their_units(scene, field)
            reckon_commands(scene)
    positions.keep_positions(scene, field)


def _is_undisturbed(scene: Scene) -> bool:
    """As after most blows: nobody has come, gone, moved or taken up a position."""
    before = scene.before.combatants
    if scene.header.part(Mapped) != scene.before.header.part(Mapped) or survey_of(scene).with_room:
        return False
    changed = [(before.get(key), now) for key, now in scene.combatants.items() if before.get(key) is not now]
    return all(was and not _has_changed(was, now) and _stance(was) == _stance(now) for was, now in changed)


def _stance(c: Combatant) -> tuple[object, ...]:
    return c.position, c.positions, c.part(Creature)


def _spot(c: Combatant) -> tuple[Piece, bool] | None:
    return (spot.piece, spot.drawn_up) if (spot := c.part(Placed)) else None


def _has_changed(was: Combatant | None, now: Combatant) -> bool:
    if was is now or was is None:
        return was is None
    facts = ((_spot(c), c.health.standing, c.in_fight, c.hidden, c.side, c.stats) for c in (was, now))
    return next(facts) != next(facts)


def draw_up_newcomers(scene: Scene, field: Field) -> None:
    """Units come first, so that they take the front line, and the hidden last, so that they displace nobody."""
    newcomers = [c for c in scene.combatants.values() if c.in_fight and c.part(Placed) is None]
    for each in sorted(newcomers, key=lambda c: (c.hidden, not c.is_group)):
        present = on_the_table(scene) if each.hidden else in_view(scene)
        edge = edge_of(each.side, present)
        behind = each.stats.has("commander") or each.stats.is_object
        piece = deployment.draw_up(field, shaped(scene, field, each), edge, [*map(piece_of, present)], behind=behind)
        if piece is None:
            who = "everyone" if each.hidden else each.name
            raise Refusal(f"The map has no room for {who}. The referee can lay a larger one with /map start.")
        scene.put(scene[each.id].with_part(Placed(piece=piece, edge=edge, drawn_up=True)))


def edge_of(side: str, present: list[Combatant]) -> int:
    edges = {c.side: placed(c).edge for c in sorted(present, key=lambda c: not c.hidden)}
    return edges[side] if side in edges else deployment.edge_for(side, list(edges.values()))


def _reshape(scene: Scene, field: Field, combatant: Combatant) -> None:
    """A rider who is unhorsed takes less room."""
    usual = shaped(scene, field, combatant)
    piece = piece_of(combatant)._replace(across=usual.across, deep=usual.deep)
    if piece != placed(combatant).piece:
        set_down(scene, combatant.id, piece)


def make_room(scene: Scene, field: Field, suspects: list[int]) -> None:
    """Of two that overlap, one goes to the nearest free place: the hidden one, or the one that matters less."""

    def standing(c: Combatant) -> tuple[bool, bool, bool, bool, int]:
        return not c.hidden, not placed(c).drawn_up, c.is_group or c.stats.is_object, c.id not in suspects, -c.id

    for key in (each for each in suspects if scene[each].in_fight and scene[each].part(Placed)):
        piece = piece_of(scene[key])
        if not field.holds(piece.at) or any(overlaps(piece, wall) for wall in walls_of(field)):
            _move_aside(scene, field, scene[key])
        for other in [c.id for c in about(scene, piece_of(scene[key]), 0, hidden=True) if c.id != key]:
            if overlaps(piece_of(scene[key]), piece_of(scene[other])):
                _move_aside(scene, field, min(scene[key], scene[other], key=standing))


def _move_aside(scene: Scene, field: Field, who: Combatant) -> None:
    pieces = {c.id: piece_of(c) for c in on_the_table(scene)}
    piece, most = pieces[who.id], math.hypot(field.width, field.height)
    others = [each for key, each in pieces.items() if key != who.id and (who.hidden or not scene[key].hidden)]
    if (unit := unit_led_by(scene, who)) and not unit.hidden:
        rest = [each for key, each in pieces.items() if key not in (who.id, unit.id) and not scene[key].hidden]
        piece = _to_his_unit(scene, field, who, unit, rest) or piece
    place = room_near(field, piece.at, [octagon(piece, each) for each in (*walls_of(field), *others)], most)
    if place is None:
        name = "everyone" if who.hidden else who.name
        raise Refusal(f"That would leave no room on the map for {name}.")
    moved = piece_of(set_down(scene, who.id, piece.to(place)))
    for key in (key for key in pieces if scene[key].hidden and not who.hidden and overlaps(moved, pieces[key])):
        _move_aside(scene, field, scene[key])


def _close_up(scene: Scene, field: Field) -> None:
    """Losses may open a gap in a melee, and whoever can then steps up. A melee that nobody can reach is over."""
    kept = []
    for lock in melees.locks(scene):
        target = lock.bout.target.unit
        still = tuple(each for each in lock.bout.attackers if each.ruled or _closes(scene, field, each.unit, target))
        if still:
            kept.append(lock if still == lock.bout.attackers else lock.but(bout=lock.bout.but(attackers=still)))
    melees.keep(scene, kept)
    for unit in [c for c in on_the_table(scene) if c.part(charges.UnderCharge)]:
        for charge in charges.declared_on(scene, unit):
            if not _closes(scene, field, charge.by, unit.id):
                charges.strike_off(scene, charge.by, unit.id)


def _closes(scene: Scene, field: Field, one: int, other: int) -> bool:
    if not (scene[one].part(Placed) and scene[other].part(Placed)) or in_contact(field, scene[one], scene[other]):
        return True
    for mover, target in ((scene[one], scene[other]), (scene[other], scene[one])):
        was = scene.before.combatants.get(target.id)
        lost = max(was.health.standing - target.health.standing, 0) if was else 0
        piece, mark = piece_of(mover), piece_of(target)
        if gap_between(mover, target) <= lost * mark.deep + HAIR:
            rest = scenery_for(scene, mover, (c for c in in_view(scene) if c.id != target.id)).solid
            berth = contact.free_berth(field, piece, mark, contact.side_touched(mark, piece), rest)
            if berth and (berth.facing == piece.facing or piece.is_round):
                set_down(scene, mover.id, berth)
                make_room(scene, field, [mover.id])
                return True
    return False


def unit_led_by(view: View, leader: Combatant) -> Combatant | None:
    led = (c for c in on_the_table(view) if c.side == leader.side) if leader.stats.has("commander") else ()
    return next((c for c in led if commanders.reach_of(c, leader.id) == "with"), None)


def is_beside(view: View, one: int, other: int) -> bool:
    return gap_between(view[one], view[other]) <= 20 * HAIR


def _close_on_their_units(scene: Scene, field: Field) -> None:
    """A commander is not parted from his unit by its losses, nor by being jostled."""
    for leader in [c for c in on_the_table(scene) if c.stats.has("commander")]:
        unit, was = unit_led_by(scene, leader), scene.before.combatants
        if unit is None or is_beside(scene, leader.id, unit.id) or unit.id not in was:
            continue
        if unit.health.standing < was[unit.id].health.standing:
            others = (c for c in in_view(scene) if c.id not in (leader.id, unit.id))
            _to_his_unit(scene, field, leader, unit, [*map(piece_of, others)])
            make_room(scene, field, [leader.id])


def _to_his_unit(scene: Scene, field: Field, leader: Combatant, unit: Combatant, others: list[Piece]) -> Piece | None:
    piece, mark = piece_of(leader), piece_of(unit)
    berth = contact.leaders_berth(field, piece, mark, [*walls_of(field), *others])
    is_near = berth and math.dist(berth.at, piece.at) <= mark.width + mark.depth + 2 * field.square
    return piece_of(set_down(scene, leader.id, berth)) if berth and is_near else None


def reckon_commands(scene: Scene) -> None:
    """A commander is with one unit that he touches, and near every other within his reach."""
    present, reach = on_the_table(scene), rulebook().map.command_inches
    for leader in (c for c in present if c.stats.has("commander")):
        led = (c for c in present if c.side == leader.side and not (c.stats.has("commander") or c.stats.is_object))
        gaps = {c.id: gap_between(leader, c) for c in led if may_be_within(piece_of(leader), piece_of(c), reach + 1)}
        touched = [scene[key] for key, gap in gaps.items() if gap <= 20 * HAIR and scene[key].is_group]
        seen = (c for c in touched if not c.hidden or leader.hidden)
        joined = max(seen, key=lambda c: commanders.reach_of(c, leader.id) == "with", default=None)
        for other in present:
            is_near = gaps.get(other.id, math.inf) <= reach + 10 * HAIR
            how: commanders.Reach | None = "with" if joined and other.id == joined.id else "near" if is_near else None
            commanders.set_reach(scene, leader.id, other.id, how)


def refuse_by_hand(view: View, what: str) -> None:
    if has_map(view):
        raise Refusal(f"The map decides {what}. Move the pieces instead.")


def note_who_fought(scene: Scene, blow: Blow) -> None:
    if blow.strike.missile or not has_map(scene):
        return
    turn = scene.header.turn
    for one, other in ((blow.attacker, blow.target), (blow.target, blow.attacker)):
        if (spot := scene[one].part(Placed)) and not has_fought(scene, scene[one], other):
            earlier = spot.fought if spot.fought_in == turn else ()
            scene.put(scene[one].with_part(spot.but(fought_in=turn, fought=(*earlier, other))))


def has_fought(view: View, unit: Combatant, foe: int) -> bool:
    spot = unit.part(Placed)
    return spot is not None and spot.fought_in == view.header.turn and foe in spot.fought


def note_the_moment(scene: Scene) -> None:
    """Only what the whole table can see is noted."""
    if not has_map(scene):
        return
    for each in [c for c in scene.combatants.values() if c.part(Placed)]:
        moments = each.part_or_blank(Trail).moments
        now = piece_of(each) if each.in_fight and not each.hidden else None
        now = now and now._replace(x=round(now.x, 1), y=round(now.y, 1))
        if now != (moments[-1][1] if moments else None):
            scene.put(each.with_part(Trail(moments=(*moments[-MOST_MOMENTS:], (scene.header.turn, now)))))


def forget_the_past(scene: Scene, combatant: Combatant) -> None:
    """Whoever comes into the open brings no arrow from where they hid."""
    if (spot := combatant.part(Placed)) and not _has_just_moved(scene, combatant):
        scene.put(scene[combatant.id].with_part(spot.but(path=spot.path[-1:])))


def _has_just_moved(scene: Scene, combatant: Combatant) -> bool:
    was = scene.before.combatants.get(combatant.id)
    return was is not None and was.part(Placed) != combatant.part(Placed)


def fitted(scene: Scene, field: Field, who: Combatant, piece: Piece, others: list[Combatant]) -> Piece | None:
    """The piece there if it has room. A group in a dungeon takes whatever shape fits."""
    scenery = marching.Scenery(field, tuple(marching.Other(c.id, piece_of(c)) for c in others if c.id != who.id))
    if is_free(piece.at, scenery.standing_room(piece)):
        return piece
    return marching.squeezed(scenery, piece) if field.is_dungeon and who.is_group else None
