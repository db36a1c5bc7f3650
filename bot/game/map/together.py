"""The moves of a simultaneous turn: planned apart, made together, and told once."""

import math
from dataclasses import dataclass

from bot.game.core import Combatant, Scene
from bot.game.map import moving, routes, upkeep
from bot.game.map.routes import Aim
from bot.game.map.table import (
    about,
    foes_in_contact,
    in_view,
    is_aloft,
    piece_of,
    placed,
    require_field,
    scenery_for,
    set_down,
)
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import Refusal
from bot.rules.map import marching
from bot.rules.map.marching import Route
from bot.rules.map.piece import HAIR, Point, radius
from bot.rules.map.together import run_together

LOOKS_AHEAD = 6
"""Inches beyond its move within which a unit plans to go round others."""


@dataclass
class _March:
    start: Combatant
    aim: Aim
    began: Point
    so_far: Route
    leaving: frozenset[int]
    """The enemies that it touched when the turn began."""
    whole_move: float
    inches: float = 0.0
    is_over: bool = False
    is_counted: bool = False


class Marches:
    """Everything is done in the order of the board, so nothing depends on who gave orders first."""

    def __init__(self, scene: Scene, aims: dict[int, Aim]) -> None:
        self._scene, self._field = scene, require_field(scene)
        self._marches = {
            c.id: self._march(c, moving.with_what_is_there(scene, c, aims[c.id]))
            for c in list(scene.combatants.values())
            if c.id in aims and self._may_move(c, aims[c.id])
        }
        self._led = {key: upkeep.unit_led_by(scene, scene[key]) for key in self._marches}

    def _march(self, unit: Combatant, aim: Aim) -> _March:
        touching = frozenset(foe.id for foe in foes_in_contact(self._scene, unit))
        legs = routes.legs_of(self._scene, self._field, unit, aim, 1)
        whole_move = math.inf if self._is_a_leader(unit) else max(legs.inches, legs.on_road)
        return _March(unit, aim, moving.began_at(self._scene, unit), _still(unit), touching, whole_move)

    def _may_move(self, unit: Combatant, aim: Aim) -> bool:
        if unit.conditions and unit.has(*moving.MOVE_BARS, *IN_FLIGHT, "disordered"):
            return False
        try:
            moving.require_a_mover(self._scene, unit, aim)
        except Refusal:
            return False
        return not moving.is_held_in_melee(self._scene, unit, aim)

    def is_moving(self, unit: int) -> bool:
        return unit in self._marches

    def go_on(self, until: float) -> None:
        """Until so much of each move is used. Those who go through their own ranks, or unseen, go afterwards."""
        scene = self._scene
        going = [key for key, march in self._marches.items() if self._left(key, until) and self._may_go_on(march)]
        apart = [key for key in going if self._goes_apart(scene[key])]
        if abreast := [key for key in going if key not in apart]:
            self._go_abreast(abreast, until)
        for key in (key for key in apart if self._may_go_on(self._marches[key])):
            self._settle(key, self._plan(key, until, self._in_its_reach(key, until)))
        upkeep.make_room(scene, self._field, going)

    def _left(self, key: int, until: float) -> float:
        """The share of its move that it may use now. A change of formation is not made by halves."""
        aim, used = self._marches[key].aim, 1 - routes.move_left(self._scene, self._scene[key])
        left = (1 if aim.files else min(until, aim.most)) - used
        return left if left >= 1e-3 else 0

    def _may_go_on(self, march: _March) -> bool:
        """Whoever is caught by an enemy stays to fight."""
        unit = self._scene[march.start.id]
        touching = {foe.id for foe in foes_in_contact(self._scene, unit)} if unit.in_fight else set()
        return unit.in_fight and not march.is_over and touching <= march.leaving

    def _goes_apart(self, unit: Combatant) -> bool:
        return unit.hidden or is_aloft(unit) or self._is_a_leader(unit)

    def _is_a_leader(self, unit: Combatant) -> bool:
        """Or any other lone figure that has units of its own side about it."""
        return not (unit.is_group or unit.stats.is_object) and any(
            c.is_group and c.side == unit.side and c.in_fight and not c.hidden for c in self._scene.combatants.values()
        )

    def _go_abreast(self, movers: list[int], until: float) -> None:
        scene, planned, abreast = self._scene, {}, set(movers)
        for key in movers:
            present = self._in_its_reach(key, until)
            # A friend who is on the move is expected to be gone by the time that it gets there.
            fixed = [c for c in present if c.side != scene[key].side or c.id not in abreast]
            route = self._plan(key, until, fixed, present)
            if route.piece.facing != (now := piece_of(scene[key])).facing or route.piece.files != now.files:
                route = self._turned_on_the_spot(key, route, until)
            planned[key] = route
        met = (c for c in in_view(scene) if c.id not in planned and not is_aloft(c))
        standing = {c.id: _still(c) for c in met if c.id not in self._marches or not self._is_a_leader(c)}
        standing = {key: route for key, route in standing.items() if not self._makes_way(key, movers)}
        ran = run_together(
            standing | planned,
            lambda one, other: scene[one].side != scene[other].side,
            lambda key: scene[key].is_group,
        )
        for key in movers:
            set_down(scene, key, ran[key].piece)
        # Whoever made for the other squares up to it, and the other then has no need to.
        for key in sorted(movers, key=lambda key: (ran[key].met != self._marches[key].aim.target, scene[key].able)):
            self._settle(key, ran[key]._replace(piece=piece_of(scene[key])))

    def _in_its_reach(self, key: int, until: float) -> list[Combatant]:
        """Whom it might meet on this part of its move, and whom it is making for."""
        scene, march = self._scene, self._marches[key]
        inches = march.whole_move * max(self._left(key, until), HAIR) + LOOKS_AHEAD
        near, target = about(scene, piece_of(scene[key]), inches), scene.combatants.get(march.aim.target or 0)
        is_far = target and target.in_fight and not target.hidden and all(c.id != target.id for c in near)
        return [*near, target] if target and is_far else near

    def _makes_way(self, key: int, movers: list[int]) -> bool:
        """A leader is in the way of the enemy, but not of his own units."""
        leader = self._scene[key]
        return self._is_a_leader(leader) and all(self._marches[mover].aim.target != key for mover in movers)

    def _turned_on_the_spot(self, key: int, route: Route, until: float) -> Route:
        """Those who plan after it see its new shape. If that has no room where it starts, it moves by itself."""
        scene = self._scene
        turned = route.piece.to(route.path[0])
        if scenery_for(scene, scene[key], about(scene, turned, 0)).has_room(turned):
            set_down(scene, key, turned)
            return route
        self._settle(key, self._plan(key, until, self._in_its_reach(key, until)))
        return _still(scene[key])._replace(halt=self._marches[key].so_far.halt, met=self._marches[key].so_far.met)

    def _plan(self, key: int, until: float, fixed: list[Combatant], present: list[Combatant] | None = None) -> Route:
        scene, march = self._scene, self._marches[key]
        unit, aim = scene[key], march.aim
        left = self._left(key, until)
        if not left or (aim.target is not None and not scene[aim.target].in_fight):
            return _still(unit)._replace(halt="spent")
        if aim.files is not None or aim == Aim(facing=aim.facing):
            fixed = present or fixed
        if all(c.id != aim.target for c in fixed):
            fixed = [*fixed, *(c for c in present or () if c.id == aim.target)]
        for each in (aim, aim._replace(charge=False))[: 1 + aim.charge]:
            try:
                route = moving.planned(scene, scenery_for(scene, unit, fixed), unit, each, left)
            except moving.Stuck as stuck:
                if stuck.route.halt not in ("spent", "arrived"):
                    return _still(unit)._replace(halt=stuck.route.halt, met=stuck.route.met)
            except Refusal:
                continue
            else:
                march.aim = each._replace(files=None) if route.piece.files == each.files else each
                return route
        return _still(unit)._replace(halt=march.so_far.halt, met=march.so_far.met)

    def _settle(self, key: int, route: Route) -> None:
        scene, march = self._scene, self._marches[key]
        unit = scene[key]
        struck = route.met
        has_been_met = (other := self._marches.get(struck or 0)) and other.so_far.met == key and other.is_over
        if has_been_met and any(foe.id == struck for foe in foes_in_contact(scene, unit)):
            route = route._replace(met=None)
        if len(route.path) > 1 or route.spent or route.piece != placed(unit).piece or route.met:
            near = about(scene, route.piece, route.inches + 2 * radius(route.piece) + 3)
            route = moving.come_to_rest(scene, scenery_for(scene, unit, near), key, route, march.began)
        march.so_far = march.so_far.then(route._replace(met=route.met or struck))
        march.inches += route.inches
        march.is_over = any(foe.id not in march.leaving for foe in foes_in_contact(scene, scene[key]))
        if not march.is_counted and (route.spent or route.inches):
            march.is_counted = True
            moving.note_move(scene, key, route, charge=march.aim.charge)

    def _keeps_his_place(self, march: _March) -> bool:
        """A commander who has only gone along with his unit is not worth a line."""
        led = self._led[march.start.id]
        return bool(led and led.id == march.aim.target and upkeep.is_beside(self._scene, march.start.id, led.id))

    def tell(self) -> None:
        """Each move in one line, and then the charges that have struck home. A man who waits in a crowd has no line."""
        scene = self._scene
        made = {key: march for key, march in self._marches.items() if scene[key].in_fight}
        for march in made.values():
            met = march.so_far.met
            touching = [foe.id for foe in foes_in_contact(scene, scene[march.start.id])]
            march.so_far = march.so_far._replace(met=met if met in touching or not touching else touching[0])
            is_news = touching or march.start.is_group or march.inches >= 1 or march.so_far.halt != "blocked"
            if (march.is_counted or march.so_far.halt != "arrived") and is_news and not self._keeps_his_place(march):
                told = moving.account_of(scene, march.start, march.aim, march.so_far)
                scene.emit(told.but(together=True, inches=round(march.inches * 4) / 4))
        for key, march in made.items():
            moving.declare_charge(scene, key, march.so_far.met, charge=march.aim.charge and march.is_counted)
        upkeep.keep_the_table(scene)


def _still(unit: Combatant) -> Route:
    return marching.standing(piece_of(unit))
