"""The bot as a general: the order that it gives a combatant on a map. It goes by what the whole table can see."""

import math

from bot.game.core import Combatant, View
from bot.game.map import moving, routes
from bot.game.map.moving import angle_between
from bot.game.map.routes import Aim
from bot.game.map.table import foes_in_contact, gap_between, is_aloft, piece_of, require_field, scenery_for
from bot.game.orders import manoeuvres
from bot.game.orders.standing import HOLD, Order
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.combat import Angle
from bot.rules.core import Refusal
from bot.rules.map import contact
from bot.rules.map import troops as drill
from bot.rules.map.piece import bearing
from bot.rules.movement import March
from bot.rules.wargame import troops
from bot.rules.wargame.melee import Stance, melee_pool

MOST_FOES_WEIGHED = 4
MORALE_WORTH = 0.05
"""In points, for each by which its total after a melee would exceed the foe's."""
PATIENCE = 4
"""Turns for which it waits to be attacked, before it goes to seek a fight that it would rather not have."""
INCHES_BEHIND = 3.5


def order_for(view: View, unit: Combatant) -> Order:
    if unit.stats.is_object:
        return Order(do="shoot")
    if touching := foes_in_contact(view, unit):
        return _in_melee(view, unit, touching)
    if not (view.rules.spec.has_units and unit.is_group):
        return _alone(view, unit)
    foes = [foe for foe in manoeuvres.foes_by_distance(view, unit) if not is_aloft(foe)]
    foes = [foe for foe in foes if foe.is_group][:MOST_FOES_WEIGHED] or foes[:1]
    if not foes:
        return HOLD
    worths = {foe.id: _worth(view, unit, foe) for foe in foes}
    in_reach = (foe for foe in sorted(foes, key=lambda foe: -worths[foe.id]) if _has_a_clear_run(view, unit, foe))
    best = next(in_reach, None)
    if manoeuvres.is_an_archer(view, unit) and not (best and worths[best.id] > 0 and foes_in_contact(view, best)):
        if drill.is_horse(unit) and worths[foes[0].id] < 0 and _can_charge(view, foes[0], unit):
            return Order(do="withdraw")
        return HOLD if manoeuvres.best_shot(view, unit) else Order(do="go", target=foes[0].id, half=True)
    # Horse would rather meet a charge with a charge than take it standing.
    meets = best and drill.is_horse(unit) and _can_charge(view, best, unit)
    if best and (worths[best.id] > 0 or meets or foes_in_contact(view, best)):
        return Order(do="charge", target=best.id)
    return _approach(view, unit, foes, worths)


def _has_a_clear_run(view: View, unit: Combatant, foe: Combatant) -> bool:
    if not _can_charge(view, unit, foe):
        return False
    try:
        return moving.planned(view, scenery_for(view, unit), unit, Aim(target=foe.id, charge=True), 1).met == foe.id
    except Refusal:
        return False


def _in_melee(view: View, unit: Combatant, touching: list[Combatant]) -> Order:
    """Taken in the flank or the rear alone, it turns to face."""
    if unit.is_group and all(angle_between(view, foe, unit) != "front" for foe in touching):
        piece = piece_of(unit)
        return Order(do="go", facing=(piece.lie + contact.side_touched(piece, piece_of(touching[0]))) % 8)
    return HOLD


def _alone(view: View, unit: Combatant) -> Order:
    if view.rules.spec.has_units and unit.stats.has("commander") and (led := manoeuvres.unit_to_lead(view, unit)):
        return _lead(view, led)
    shoots = manoeuvres.is_a_shooter(view, unit)
    near = manoeuvres.foes_by_distance(view, unit)[: manoeuvres.MOST_TARGETS_TRIED]
    return HOLD if shoots and next(manoeuvres.shots_at(view, unit, near), None) else Order(do="attack")


def _lead(view: View, unit: Combatant) -> Order:
    """A commander goes with a unit that moves. He keeps clear behind one that stands, lest he share its rout."""
    piece, field = piece_of(unit), require_field(view)
    behind = piece.point(0, -piece.depth / 2 - INCHES_BEHIND)
    if order_for(view, unit).do not in ("charge", "go") and field.holds(behind):
        return Order(do="go", square=field.square_at(behind))
    return Order(do="go", target=unit.id)


def _kills(unit: Combatant, foe: Combatant, stance: Stance) -> float:
    pool = melee_pool(unit, foe, stance)
    chance = min(max(7 - pool.needs + pool.each, 0), 6) / 6
    return min(pool.dice * chance / troops.hits_at_once(foe), foe.health.standing)


def _worth(view: View, unit: Combatant, foe: Combatant) -> float:
    """In points, what it can expect from the first round of a charge."""
    ours, theirs = piece_of(unit), piece_of(foe)
    angle: Angle = contact.zone(theirs, ours.at)
    edge = theirs.ranks if angle == "flank" else theirs.files
    dealt = _kills(unit, foe, Stance(min(ours.files, edge + 2), angle, charge=True))
    is_busy = foes_in_contact(view, foe) or foe.has(*IN_FLIGHT)
    answer = Stance(min(edge, ours.files + 2), charge=not is_busy and angle == "front")
    taken = 0 if angle == "rear" else _kills(foe, unit, answer) / (2 if is_busy else 1)
    totals = [troops.rating(c) * (c.health.standing - lost) for c, lost in ((unit, taken), (foe, dealt))]
    helpers = sum(troops.rating(c) * c.health.standing for c in foes_in_contact(view, foe))
    exchange = dealt * float(troops.points(foe, 1)) - taken * float(troops.points(unit, 1))
    return exchange + MORALE_WORTH * (totals[0] + helpers - totals[1])


def _can_charge(view: View, unit: Combatant, foe: Combatant) -> bool:
    return gap_between(unit, foe) <= manoeuvres.charge_reach(view, unit, foe)


def _approach(view: View, unit: Combatant, foes: list[Combatant], worths: dict[int, float]) -> Order:
    """Horse ride out unless a stronger foe is free to meet them. Foot keep the line for as long as patience lasts."""
    move = routes.inches_of(view, unit, March()) or 1
    prey = max(foes, key=lambda foe: worths[foe.id] / math.ceil(1 + gap_between(unit, foe) / move))
    is_outmatched = any(worths[foe.id] < 0 and not foes_in_contact(view, foe) for foe in foes)
    if (worths[prey.id] > 0 and drill.is_horse(unit) and not is_outmatched) or view.header.turn > PATIENCE:
        prey = prey if worths[prey.id] > 0 else foes[0]
        return Order(do="go", target=prey.id, half=gap_between(unit, prey) <= move + 1)
    if contact.zone(piece_of(unit), piece_of(foes[0]).at) != "front":
        return Order(do="go", facing=round(bearing(piece_of(unit).at, piece_of(foes[0]).at)) % 8)
    return HOLD
