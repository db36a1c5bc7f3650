"""What an order means on a map: where it sends a combatant, and what that one can shoot at."""

import math
from collections.abc import Iterator

from bot.game.act.trial import trial_scene
from bot.game.combat.attack import Attack
from bot.game.combat.conduct import has_a_shot
from bot.game.core import Blow, Combatant, Scene, View
from bot.game.map import routes
from bot.game.map.routes import Aim
from bot.game.map.table import about, foes_in_contact, gap_between, in_view, is_aloft, piece_of, require_field
from bot.game.orders.standing import Order
from bot.game.wargame import commanders
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.combat import Plan
from bot.rules.core import Refusal
from bot.rules.map import troops
from bot.rules.map.piece import bearing, swing
from bot.rules.movement import March
from bot.rules.wargame import troops as army

MOST_TARGETS_TRIED = 4
WIDENING_INCHES = (6, 18, 36)
"""The nearest foe is sought close by first, so that a large battle is not measured whole for each unit."""


def foes_by_distance(view: View, unit: Combatant, inches: float = math.inf) -> list[Combatant]:
    """It may leave out those who are farther than so many inches."""
    foes = (c for c in about(view, piece_of(unit), inches) if c.side != unit.side and not c.stats.is_object)
    return sorted(foes, key=lambda foe: round(gap_between(unit, foe), 3))


def nearest_foe(view: View, unit: Combatant) -> Combatant | None:
    """Of those whom it could come to blows with. A unit leaves lone figures until last."""
    for inches in (*WIDENING_INCHES, math.inf):
        near = (foe for foe in foes_by_distance(view, unit, inches) if gap_between(unit, foe) <= inches)
        lone = None
        for foe in (foe for foe in near if is_aloft(unit) or not is_aloft(foe)):
            if foe.is_group or not (unit.is_group and view.rules.spec.has_units):
                return foe
            lone = lone or foe
    return lone


def charge_reach(view: View, unit: Combatant, foe: Combatant) -> float:
    """How far it could charge towards that foe, once it had turned."""
    try:
        inches = routes.inches_of(view, unit, March(charge=True))
    except Refusal:
        return 0
    piece = piece_of(unit)
    eighths = abs(swing(piece.facing, bearing(piece.at, piece_of(foe).at))) - troops.is_horse(unit)
    return inches * max(1 - max(eighths, 0) * troops.turning_cost(require_field(view), unit), 0)


def aim_for(view: View, unit: Combatant, order: Order) -> Aim | None:
    """None if the order is to stay where it is."""
    named = view.combatants.get(order.target or 0)
    target = named if named and named.in_fight and not named.hidden else None
    point = order.square and require_field(view).middle_of(order.square)
    match order.do:
        case "advance":
            return Aim(advance=True, facing=order.facing, most=0.5 if order.half else 1)
        case "withdraw":
            return Aim(withdraw=True)
        case "go" if target or order.target is None:
            aim = Aim(target=target.id if target else None, point=point, facing=order.facing, files=order.files)
            return aim._replace(most=0.5) if order.half else aim
        case "charge" if point:
            return Aim(point=point, charge=True)
        case "charge" | "attack" if not foes_in_contact(view, unit) and (foe := target or nearest_foe(view, unit)):
            if order.do == "charge" or not view.rules.spec.has_units:
                return Aim(target=foe.id, charge=order.do == "charge")
            return Aim(target=foe.id, charge=gap_between(unit, foe) <= charge_reach(view, unit, foe))
    return None


def is_a_shooter(view: View, unit: Combatant) -> bool:
    """Nobody throws away the spear in their hand unless they are told to."""
    weapons = unit.stats.missile_weapons
    return view.rules.can_shoot(unit) and not (weapons and weapons[0] in unit.stats.melee_weapons)


def is_an_archer(view: View, unit: Combatant) -> bool:
    """It would rather shoot than fight."""
    return is_a_shooter(view, unit) and not army.front_archers(unit)


def shots_at(view: View, unit: Combatant, foes: list[Combatant]) -> Iterator[tuple[Blow, Plan]]:
    """Those of these foes that it could hit from where it stands."""
    scene = view if isinstance(view, Scene) else trial_scene(view)
    for foe in foes:
        if not (view.rules.spec.has_units and foes_in_contact(view, foe)):
            try:
                blow, plan = Attack(foe.id, unit.id, missile=True).aimed(scene, unit, [foe])[0]
            except Refusal:
                continue
            if not plan.hopeless:
                yield blow, plan


def best_shot(view: View, unit: Combatant) -> tuple[Blow, Plan] | None:
    """At will: at the nearest unit that it can harm, and at those who flee only for want of another."""
    if not (is_a_shooter(view, unit) and has_a_shot(view, unit)):
        return None
    foes = sorted(foes_by_distance(view, unit)[:MOST_TARGETS_TRIED], key=lambda c: (not c.is_group, c.has(*IN_FLIGHT)))
    return next(shots_at(view, unit, foes), None)


def unit_to_lead(view: View, leader: Combatant) -> Combatant | None:
    """The one that he is with, or else the best that is near and has no commander."""
    units = [c for c in in_view(view) if c.side == leader.side and c.is_group and not c.has(*IN_FLIGHT)]

    def merit(unit: Combatant) -> tuple[bool, bool, float]:
        worth = float(army.points(unit, unit.health.standing)) / (10 + gap_between(leader, unit))
        return commanders.reach_of(unit, leader.id) == "with", not unit.has(army.WITH_COMMANDER), worth

    return max(units, key=merit, default=None)
