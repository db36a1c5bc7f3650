"""The orders that the Orders panel gives on a map, one unit at a time or to a whole side."""

from dataclasses import dataclass, replace

from bot.game.act.deeds import is_its_moment, may_shoot
from bot.game.combat.attack import Attack
from bot.game.core import Action, Combatant, Scene, Stale, View
from bot.game.map.moving import MOVE_BARS, MapMove
from bot.game.map.table import foes_in_contact, is_simultaneous, on_the_table, require_field
from bot.game.map.upkeep import unit_led_by
from bot.game.orders import manoeuvres
from bot.game.orders.carrying_out import attempt
from bot.game.orders.standing import GiveOrder, Order, order_given, turn_to_order
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import Refusal
from bot.rules.siege import is_ship, is_wall


def commanded(view: View) -> list[Combatant]:
    """This person's own, with the units first. A referee's are those that have no player, if there are any."""
    able = (c for c in on_the_table(view) if view.controls(c) and not (is_wall(c.stats) or is_ship(c.stats)))
    own = sorted(able, key=lambda c: not c.is_group)
    mine = [c for c in own if c.player == view.actor.user]
    return [*mine, *(c for c in own if c.player is None and view.is_referee)] or own


def is_free(view: View, unit: Combatant) -> bool:
    """To go where it is told."""
    if unit.conditions and unit.has(*MOVE_BARS, *IN_FLIGHT, "disordered"):
        return False
    return not (view.rules.spec.has_units and foes_in_contact(view, unit))


def needs_an_order(view: View, unit: Combatant) -> bool:
    """A commander who is with a unit needs none, since he goes with it."""
    waits = order_given(view, unit) is None and not unit.acts.moved and is_free(view, unit)
    return waits and not (unit.stats.has("commander") and unit_led_by(view, unit))


def acts_at_once(view: View, unit: Combatant) -> bool:
    return bool(view.header.turn) and not is_simultaneous(view) and is_its_moment(view, unit, "move")


def _require_this_turn(view: View, turn: int) -> None:
    require_field(view)
    if turn != turn_to_order(view):
        raise Stale("That panel is out of date: play has moved on. Press Orders again.")


@dataclass(frozen=True)
class Direct(Action):
    """Outside a simultaneous turn it is carried out as it is given, if its moment has come."""

    label = "order"
    open_to_players = True

    turn: int
    order: GiveOrder

    def apply(self, scene: Scene) -> None:
        _require_this_turn(scene, self.turn)
        replace(self.order, for_one_turn=self.order.do != "auto").apply(scene)
        scene.recorded = True
        assert isinstance(self.order.name, int)
        if deed := _deed_for(scene, scene[self.order.name]):
            deed.apply(scene)
            if any(event.bends_a_rule for event in scene.events):
                raise Stale(scene[self.order.name].that("can no longer do that in this turn."))


def _deed_for(scene: Scene, unit: Combatant) -> Action | None:
    order = order_given(scene, unit)
    if order is None or order.do == "auto" or not scene.header.turn or is_simultaneous(scene):
        return None
    if order.do == "shoot" and order.target:
        is_due = scene.header.allows("shoot") and not (scene.header.phase and scene.header.allows("move"))
        return Attack(order.target, unit.id, missile=True) if is_due and may_shoot(scene, unit) else None
    aim = manoeuvres.aim_for(scene, unit, order) if acts_at_once(scene, unit) else None
    return MapMove(unit.id, aim) if aim else None


@dataclass(frozen=True)
class DirectAll(Action):
    """Everyone who still needs an order advances, or does as in the last turn. The hidden lie in wait."""

    label = "orders"
    open_to_players = True

    turn: int
    again: bool = False

    def apply(self, scene: Scene) -> None:
        _require_this_turn(scene, self.turn)
        waiting = [c for c in commanded(scene) if needs_an_order(scene, c) and not c.hidden]
        orders = {c.id: order for c in waiting if (order := self._order_for(scene, c))}
        if not orders:
            why = (
                "None of those who are left had an order in the last turn." if waiting else "All of yours have orders."
            )
            raise Refusal(f"{why} To change one, pick that unit.")
        for key, order in orders.items():
            scene.put(scene[key].with_part(order))
        # Those in front go first, and the rest try again once those have made room.
        for _ in range(2):
            for key in (key for key in orders if not scene[key].acts.moved):
                if deed := _deed_for(scene, scene[key]):
                    attempt(scene, deed, [key])

    def _order_for(self, view: View, unit: Combatant) -> Order | None:
        last = unit.part(Order)
        if self.again:
            return last.but(turn=self.turn, files=None) if last and last.turn == self.turn - 1 else None
        led = manoeuvres.unit_to_lead(view, unit) if unit.stats.has("commander") else None
        return Order(do="go", target=led.id, turn=self.turn) if led else Order(do="advance", turn=self.turn)
