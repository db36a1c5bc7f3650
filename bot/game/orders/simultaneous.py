"""A whole turn under `turns:simultaneous`, and the melees that any turn on a map leaves to be fought."""

from dataclasses import dataclass

from bot.game import magic
from bot.game.combat import blows
from bot.game.combat.attack import Attack, spend_attack
from bot.game.combat.conduct import has_a_shot
from bot.game.core import Action, Blow, Combatant, Scene
from bot.game.map import melees, upkeep
from bot.game.map.breath import can_breathe
from bot.game.map.routes import Aim
from bot.game.map.table import foes_in_contact, gap_between, has_map, is_simultaneous, on_the_table
from bot.game.map.together import Marches
from bot.game.orders import battle_plan, carrying_out, manoeuvres, tactic
from bot.game.orders.carrying_out import attempt
from bot.game.orders.knowledge import Knowledge
from bot.game.orders.standing import AUTO, Order, order_given, order_of
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.combat import Plan
from bot.rules.core import CANNOT_STRIKE, rulebook

MOST_PASSES = 20
"""A melee may bring others into contact, and those are fought in the next pass."""


def move_on(scene: Scene, whole_turn: bool) -> None:
    """As a phase or a turn ends."""
    if scene.header.turn and is_simultaneous(scene):
        return _play_the_turn(scene)
    carrying_out.follow_orders(scene, whole_turn)
    if (
        scene.header.turn
        and has_map(scene)
        and scene.rules.spec.has_units
        and (whole_turn or scene.header.allows("melee"))
    ):
        scene.set(phase=None if whole_turn else scene.header.phase)
        _fight_the_melees(scene)
    return None


def _play_the_turn(scene: Scene) -> None:
    upkeep.keep_the_table(scene)
    carrying_out.roll_what_is_due(scene)
    knowledge, units = Knowledge(scene), on_the_table(scene)
    steered = [c.id for c in units if order_of(scene, c).do == "auto"]
    orders = {c.id: _order_for(scene, knowledge, c) for c in units}
    marches = Marches(scene, _aims(scene, orders))
    marches.go_on(0.5)
    splitting = (c for c in on_the_table(scene) if scene.rules.may_split_move(c) or not marches.is_moving(c.id))
    before = len(scene.events)
    _volleys(scene, {c.id: orders[c.id] for c in splitting}, in_passing=True)
    in_passing, scene.events[before:] = scene.events[before:], []
    marches.go_on(1)
    # Whoever finds that its target has moved goes on after it, with what is left.
    marches.go_on(1)
    told = len(scene.events)
    marches.tell()
    moves = sum(getattr(event, "together", False) for event in scene.events[told:])
    scene.events[told + moves : told + moves] = in_passing
    carrying_out.roll_what_is_due(scene)
    _artillery_and_magic(scene, knowledge, orders, steered)
    _volleys(scene, orders, in_passing=False)
    carrying_out.roll_what_is_due(scene)
    _join_in(scene, orders, steered)
    _fight_the_melees(scene)


def _order_for(scene: Scene, knowledge: Knowledge, unit: Combatant) -> Order:
    order = order_of(scene, unit)
    if order.do == "auto":
        view = knowledge.of(unit)
        return battle_plan.order_for(view, view[unit.id])
    is_general = order_given(scene, unit) is None or (order.do in ("charge", "attack") and not order.target)
    led = upkeep.unit_led_by(scene, unit) if is_general and not order.square else None
    return Order(do="go", target=led.id) if led and not led.hidden else order


def _aims(scene: Scene, orders: dict[int, Order]) -> dict[int, Aim]:
    aims = {key: aim for key in orders if (aim := manoeuvres.aim_for(scene, scene[key], orders[key]))}
    for key in (key for key in orders if orders[key].do == "countercharge"):
        chargers = [scene[at] for at, aim in aims.items() if aim.charge and aim.target == key and aim.most == 1]
        coming = [c for c in chargers if not c.hidden and not foes_in_contact(scene, c)]
        if foe := min(coming, key=lambda c: gap_between(c, scene[key]), default=None):
            aims[key] = Aim(target=foe.id, charge=True, most=0.5)
    return aims


@dataclass(frozen=True)
class _Volley(Action):
    """It was aimed before any of the turn's volleys had landed."""

    label = "attack"

    blow: Blow
    plan: Plan

    def apply(self, scene: Scene) -> None:
        shooter, strike = self.blow.attacker, self.blow.strike
        scene.sequence.attack_begins(scene, scene[shooter], strike)
        spend_attack(scene, scene[shooter], scene.rules.attack_cost(strike))
        if scene.sequence.keeps_its_shot(scene, scene[shooter]):
            blows.deliver(scene, self.blow, self.plan, None)


def _volleys(scene: Scene, orders: dict[int, Order], *, in_passing: bool) -> None:
    """The hidden shoot only when they are told to. A shot that was ordered and cannot reach is spent at the end."""
    aimed, wide = [], []
    for key, order in orders.items():
        unit, mark = scene[key], scene.combatants.get(order.target or 0) if order.do == "shoot" else None
        if not (unit.in_fight and scene.rules.can_shoot(unit)) or unit.has(*CANNOT_STRIKE, *IN_FLIGHT):
            continue
        if not has_a_shot(scene, unit) or foes_in_contact(scene, unit) or (unit.hidden and order.do != "shoot"):
            continue
        if mark and mark.in_fight and not mark.hidden:
            if shot := next(manoeuvres.shots_at(scene, unit, [mark]), None):
                aimed.append(shot)
            elif not in_passing:
                wide.append(Attack(mark.id, key, missile=True))
        elif order.do != "charge" and (shot := manoeuvres.best_shot(scene, unit)):
            aimed.append(shot)
    for blow, plan in aimed:
        if scene[blow.target].in_fight:
            attempt(scene, _Volley(blow.but(strike=blow.strike.but(pass_through=in_passing)), plan), [blow.attacker])
    for attack in wide:
        assert isinstance(attack.attacker, int)
        if not attempt(scene, attack, [attack.attacker]) and not scene[attack.attacker].acts.shots:
            scene.guide(scene[attack.attacker], "has no shot at the target that was ordered.")


def _artillery_and_magic(scene: Scene, knowledge: Knowledge, orders: dict[int, Order], steered: list[int]) -> None:
    for key, order in orders.items():
        unit = scene[key]
        fires = unit.stats.is_object and order.do in ("shoot", "attack") and not unit.acts.moved
        if unit.in_fight and (fires or ((key in steered or can_breathe(scene, unit)) and not unit.is_group)):
            view = knowledge.of(unit)
            any(
                attempt(scene, action, [key])
                for action in tactic.from_afar(view, view[key], AUTO if key in steered else order)
            )
    for phase in scene.rules.spec.phases:
        magic.land_spells_in_their_phase(scene, phase)


def _join_in(scene: Scene, orders: dict[int, Order], steered: list[int]) -> None:
    """Whoever was told to hold stays out. The bot's own always join, since numbers tell in the morale."""
    for key in (key for key in orders if orders[key].do in ("advance", "charge", "attack", "go") or key in steered):
        unit = scene[key]
        if unit.in_fight and unit.is_group and not (unit.hidden or unit.acts.fired or foes_in_contact(scene, unit)):
            for foe in manoeuvres.foes_by_distance(scene, unit, rulebook().map.join_within + 1)[:2]:
                is_meant = key in steered or orders[key].do != "go" or orders[key].target == foe.id
                if is_meant and (route := melees.way_to_join(scene, unit, foe)):
                    attempt(scene, melees.JoinIn(key, foe.id, route), [key])
                    break


def _fight_the_melees(scene: Scene) -> None:
    """Charges and melees that go on come first, since each has its own question. Then every other contact."""
    tried: set[object] = set()
    carrying_out.fight_what_is_due(scene)
    for _ in range(MOST_PASSES):
        upkeep.keep_the_table(scene)
        if not (due := [melee for melee in melees.melees_due(scene) if melee not in tried]):
            return
        for melee in (each for each in due if melees.is_still_due(scene, each)):
            tried.add(melee)
            assert isinstance(melee.attacker, int)
            if attempt(scene, melee, [melee.attacker]):
                carrying_out.fight_what_is_due(scene)
                upkeep.keep_the_table(scene)
