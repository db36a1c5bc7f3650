"""The orders that make sense for a combatant just now, for menus to offer. Each action still checks for itself."""

from collections.abc import Iterator
from itertools import product

from bot.game.core import Combatant, View
from bot.game.siege import vessels, walls
from bot.game.siege.aiming import served_by
from bot.game.siege.assault import Approach, Assault
from bot.game.siege.attack import SiegeAttack
from bot.game.siege.defense import Defend, Tactic
from bot.game.siege.orders import Order
from bot.game.siege.sailing import Anchor, Cross, Ignite, Sail
from bot.game.siege.walls import RAM_DISABLED, Escalade, has_defense, has_gap, is_blocked, labor_on, works
from bot.rules.siege import (
    RAM,
    Engine,
    can_harm,
    engine_called,
    handy_engines,
    is_ship,
    is_wall,
    own_engines,
    ships,
    siege_tables,
)


def orders_for(view: View, doer: Combatant) -> Iterator[Order]:
    yield from _shots(view, doer)
    if is_ship(doer.stats):
        yield from _ship_orders(view, doer)
    elif is_wall(doer.stats):
        yield from _defenses(view, doer)
    elif not doer.stats.is_object and doer.in_fight:
        for wall in (c for c in view.visible() if is_wall(c.stats)):
            if wall.side == doer.side:
                yield from _defenses(view, wall)
            else:
                yield from (Assault(method, wall.id, doer.id) for method in _approaches(view, doer, wall))
        yield from _crossings(view, doer)


def loose_shots(view: View, target: Combatant) -> Iterator[Order]:
    """The referee's, with engines that are not on the board."""
    for engine in siege_tables().engines.values():
        if _can_reach(None, engine, target) and (target.stats.is_object or engine.is_artillery):
            yield SiegeAttack(target.id, engine.name)


def _can_reach(doer: Combatant | None, engine: Engine, target: Combatant) -> bool:
    if engine.name == RAM and ((doer or target).has(RAM_DISABLED) or _keeps_rams_off(target)):
        return False
    grounded = doer is None or not ships.can_fly(doer)
    return can_harm(engine, target) and not (engine.contact and grounded and ships.is_aloft(target))


def _keeps_rams_off(wall: Combatant) -> bool:
    return has_defense(wall, "moat") or works(wall).oil_until is not None


def _shots(view: View, doer: Combatant) -> Iterator[Order]:
    if not doer.in_fight or vessels.vessel(doer).abandoned:
        return
    engines = handy_engines(doer.stats)
    if is_ship(doer.stats) and vessels.why_still(doer):
        engines = [engine for engine in engines if not engine.contact]
    if not (doer.stats.is_object or doer.part(vessels.Aboard)):
        # Troops can serve their side's engines, and a group can always find a ram.
        own = (c for c in view.in_the_open() if c.side == doer.side and c.stats.is_object and not is_ship(c.stats))
        mounted = {engine.name: engine for piece in own for engine in own_engines(piece.stats) if engine.name != RAM}
        engines += [engine for engine in mounted.values() if served_by(view, doer, engine) is not doer]
        engines += [engine_called(RAM)] * doer.is_group
    foes = sorted(
        (c for c in view.visible() if c.in_fight and c.side != doer.side), key=lambda c: not c.stats.is_object
    )
    for foe, engine in product(foes, engines):
        worth_it = engine.is_artillery or (foe.stats.is_object and not (doer.is_group and is_ship(foe.stats)))
        if engine.name == RAM and not is_ship(doer.stats):
            worth_it = is_wall(foe.stats)
        if worth_it and _can_reach(doer, engine, foe):
            yield SiegeAttack(foe.id, engine.name, doer.id)


def _ship_orders(view: View, ship: Combatant) -> Iterator[Order]:
    if not ship.in_fight:
        return
    state = vessels.vessel(ship)
    if not vessels.why_still(ship):
        yield Sail(ship.id)
    if not state.abandoned:
        yield Anchor(ship.id, down=not state.anchored)
    if view.is_referee and not state.burning:
        yield Ignite(ship.id)


def _crossings(view: View, troops: Combatant) -> Iterator[Order]:
    deck = vessels.carrier_of(view, troops)
    for ship in (c for c in view.visible() if is_ship(c.stats) and c.in_fight and c is not deck):
        if ship.side != troops.side and vessels.can_board(view, troops, ship):
            yield Cross("board", ship.id, troops.id)
        elif ship.side == troops.side and troops.health.standing <= vessels.berths_free(view, ship):
            yield Cross("embark", ship.id, troops.id)
    if troops.part(vessels.Aboard):
        yield Cross("disembark", troops=troops.id)


def _approaches(view: View, troops: Combatant, wall: Combatant) -> Iterator[Approach]:
    climb, moat, oil = troops.part(Escalade), has_defense(wall, "moat"), works(wall).oil_until is not None
    here = climb if climb and climb.wall == wall.id else None
    outside = here is None or here.up < troops.health.standing
    possible: dict[Approach, object] = {
        "breach": outside and has_gap(wall) and not is_blocked(wall) and not oil,
        "clear breach": is_blocked(wall) and not labor_on(view, wall, "clear breach"),
        "ladders": outside and not wall.fallen and not oil,
        "tower": outside and not wall.fallen and not oil and not moat,
        "mine": not wall.fallen and not moat and not labor_on(view, wall, "mine"),
        "fill moat": moat and not labor_on(view, wall, "fill moat"),
        "withdraw": here or any(labor.by == troops.id for labor in works(wall).labors),
    }
    return (method for method, holds in possible.items() if holds)


def _defenses(view: View, wall: Combatant) -> Iterator[Order]:
    if has_gap(wall) and not is_blocked(wall) and not labor_on(view, wall, "block breach"):
        yield Defend("block breach", wall.id)
    if wall.fallen:
        return
    for climber in walls.climbers_on(view, wall, "ladders"):
        yield Defend("stones", wall.id, climber.id)
        yield Defend("push ladder", wall.id, climber.id)
    rammer = walls.rammer_of(view, wall)
    possible: dict[Tactic, object] = {
        "oil": works(wall).oil_until is None,
        "disable ram": works(wall).rammed and not (rammer or wall).has(RAM_DISABLED),
        "countermine": labor_on(view, wall, "mine"),
    }
    yield from (Defend(tactic, wall.id) for tactic, holds in possible.items() if holds)
    if rammer:
        yield Defend("stones", wall.id, rammer.id)
