"""Melees as the map makes them: who falls on whom, with how many figures, and who may join in."""

import math
from dataclasses import dataclass

from bot.game.combat.attack import Attack
from bot.game.combat.conditions import require_in_fight
from bot.game.core import Action, Combatant, Scene, View
from bot.game.map import moving, routes, upkeep
from bot.game.map.routes import Aim
from bot.game.map.table import (
    Placed,
    about,
    field_of,
    foes_in_contact,
    gap_between,
    has_map,
    in_view,
    piece_of,
    require_field,
    scenery_for,
)
from bot.game.wargame import charges
from bot.game.wargame import contact as locks
from bot.game.wargame.contact import Bout, Contact
from bot.game.wargame.flight import IN_FLIGHT
from bot.game.wargame.melee import MOST_ATTACKERS, Melee, contact_of, mode_between
from bot.rules.core import CANNOT_STRIKE, rulebook
from bot.rules.map import contact, marching
from bot.rules.map.marching import Route
from bot.rules.map.piece import whole_inches
from bot.rules.movement import March


def is_locked(view: View, unit: Combatant) -> bool:
    return any(unit.id in lock.bout.units for lock in locks.locks(view))


def figures_against(view: View, unit: Combatant, foe: Combatant) -> int:
    foes = list({each.id: each for each in (*foes_in_contact(view, unit), foe)}.values())
    laps = [_lapped(view, unit, each) for each in foes]
    counts = contact.figures_facing(piece_of(unit), [piece_of(each) for each in foes], laps)
    return counts[[each.id for each in foes].index(foe.id)]


def _lapped(view: View, unit: Combatant, foe: Combatant) -> int:
    """The figures at each end that have come round, which is as far as the middle of the foe's rear."""
    lock = next((each for each in locks.locks(view) if frozenset((unit.id, foe.id)) in each.bout.pairs), None)
    ours, theirs = piece_of(unit), piece_of(foe)
    if lock is None or contact.side_touched(ours, theirs) != 0:
        return 0
    rounds = lock.rounds + max(lock.turn - max(unit.melee_since, foe.melee_since), 0)
    inches = rounds * float(rulebook().map.lapping_move) * routes.inches_of(view, unit, March())
    return math.floor(min(inches, theirs.depth + theirs.width / 2 - 1) / ours.across)


def figures_striking_back(view: View, bout: Bout, foes: list[int]) -> list[int] | None:
    """The target's, against each of these attackers. None if they were not measured."""
    target = view[bout.target.unit]
    if not (has_map(view) and target.part(Placed)) or bout.target.figures is not None:
        return None
    touching = {foe.id for foe in foes_in_contact(view, target)}
    return [figures_against(view, target, view[foe]) for foe in foes] if touching.issuperset(foes) else None


def _can_attack(unit: Combatant) -> bool:
    return not (unit.conditions and unit.has(*CANNOT_STRIKE, *IN_FLIGHT))


def _owes_a_round(view: View, one: Combatant, other: Combatant) -> bool:
    return not upkeep.has_fought(view, one, other.id) or bool(charges.declared_by(view, one.id, other))


def _exposure(view: View, unit: Combatant, foe: Combatant) -> tuple[bool, int, int, bool]:
    """Of two in contact, the more exposed is the target of their melee."""
    angle = contact.ANGLES.index(moving.angle_between(view, foe, unit))
    beset = sum(_can_attack(each) and _owes_a_round(view, each, unit) for each in foes_in_contact(view, unit))
    return not _can_attack(unit), angle, beset, foe.acts.moved and not unit.acts.charged


def as_it_stands(view: View, bout: Bout) -> Bout:
    """With the right unit as its target, and with everyone who is in contact with that. A ruling is left alone."""
    if not has_map(view) or any(each.ruled or view[each.unit].part(Placed) is None for each in bout.contacts):
        return bout
    first, target = view[bout.attackers[0].unit], view[bout.target.unit]
    touching = foes_in_contact(view, target)
    if all(foe.id != first.id for foe in touching) or mode_between(view, first, target) != "mass":
        return bout
    is_settled = locks.lock_of(view, bout) is not None and not charges.declared_on(view, first)
    if len(bout.attackers) == 1 and _can_attack(target) and _is_the_target(view, bout, settled=is_settled):
        bout = bout.but(attackers=(bout.target,), target=bout.attackers[0])
        first, target, touching = target, first, foes_in_contact(view, first)
    fellows = (c for c in touching if c.id not in bout.units and c.side == first.side and _can_attack(c))
    more: list[Contact] = [
        contact_of(view, c, None, charging=bool(charges.declared_by(view, c.id, target)))
        for c in fellows
        if _owes_a_round(view, c, target)
    ]
    return bout.but(attackers=(*bout.attackers, *more)[:MOST_ATTACKERS])


def _is_the_target(view: View, bout: Bout, *, settled: bool) -> bool:
    """Whether the one who was named as the attacker is really the target."""
    first, target = view[bout.attackers[0].unit], view[bout.target.unit]
    ours, theirs = _exposure(view, first, target), _exposure(view, target, first)
    return ours[:3] > theirs[:3] if settled else ours > theirs


def melees_due(view: View) -> list[Melee]:
    """One for each pair in contact that has yet to fight in this turn. Each brings in all who share its target."""
    due = [(not unit.acts.charged, unit.id, foe.id) for unit in in_view(view) for foe in _owed_by(view, unit)]
    return [Melee(unit, foe) for _, unit, foe in sorted(due)]


def is_still_due(view: View, melee: Melee) -> bool:
    assert isinstance(melee.attacker, int)
    return any(foe.id == melee.target for foe in _owed_by(view, view[melee.attacker]))


def _owed_by(view: View, unit: Combatant) -> list[Combatant]:
    if not (unit.in_fight and _can_attack(unit)) or unit.stats.is_object:
        return []
    fresh = unit.is_group or not unit.acts.spent
    return [foe for foe in foes_in_contact(view, unit) if (fresh or foe.is_group) and _owes_a_round(view, unit, foe)]


def meets_anew(view: View, bout: Bout) -> bool:
    """A unit that touches several enemies fights each of them once."""
    return has_map(view) and not upkeep.has_fought(view, view[bout.attackers[0].unit], bout.target.unit)


def way_to_join(view: View, unit: Combatant, target: Combatant) -> Route | None:
    """For a unit that is free, and near to an enemy whom a friend is fighting."""
    field, figures = field_of(view), rulebook().map
    if not (field and view.rules.spec.has_units and unit.part(Placed) and target.part(Placed) and unit.is_group):
        return None
    if whole_inches(gap_between(unit, target)) > figures.join_within or target.hidden or unit.side == target.side:
        return None
    if not _can_attack(unit) or unit.has("disordered", *moving.MOVE_BARS) or unit.melee_turn == view.header.turn:
        return None
    if foes_in_contact(view, unit) or all(c.side != unit.side for c in foes_in_contact(view, target)):
        return None
    scenery = scenery_for(view, unit, about(view, piece_of(unit), 2 * figures.join_moving))
    legs = routes.legs_of(view, field, unit, Aim(), 1)._replace(inches=figures.join_moving, on_road=0, eighth=0)
    mark = scenery.other(target.id)
    route = marching.close_with(scenery, piece_of(unit), mark, legs) if mark else None
    return route._replace(spent=0) if route and route.met == target.id else None


@dataclass(frozen=True)
class JoinIn(Action):
    label = "melee"
    open_to_players = True

    unit: int
    target: int
    route: Route
    then: Attack | Melee | None = None

    def apply(self, scene: Scene) -> None:
        unit = require_in_fight(scene.own(self.unit))
        told = moving.go(scene, scenery_for(scene, unit), unit.id, Aim(target=self.target), self.route, "joins in")
        scene.put(scene[unit.id].did(moved=True))
        upkeep.make_room(scene, require_field(scene), [unit.id])
        if self.then and told.contact:
            self.then.apply(scene)
