"""Retreats and routs: rallying from them, and the disorder that they spread."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.game.combat.conditions import impose, lift, require_in_fight
from bot.game.core import Action, Blow, Combatant, Event, Part, Question, Ref, Scene, Stale, View, Who
from bot.game.wargame import charges, contact
from bot.game.wargame.units import require_battle
from bot.rules.combat import Check, MoraleRoll, Roll
from bot.rules.core import Condition, Refusal
from bot.rules.wargame import troops
from bot.rules.wargame.figures import figures

IN_FLIGHT = ("retreating", "routing")
_MOVES_FROM_A_CHARGE = 1.5


class Flight(Part):
    """The condition says whether a unit flees, so that the referee can end it. This says since when."""

    since: int
    tried: int | None = None
    """The last turn in which it tried to rally."""


class Tangled(Part):
    friends: tuple[int, ...]
    turn: int

    def public(self, seen: Container[int]) -> "Tangled":
        return self.but(friends=tuple(friend for friend in self.friends if friend in seen))


class TookFlight(Event):
    who: Who


class RallyDue(Event):
    who: Who
    turn: int
    needs: tuple[int, ...] = ()


class RallyTried(Event):
    who: Who
    rallied: bool
    needs: tuple[int, ...] = ()
    face: int | None = None
    commanded: bool = False


class FledTheField(Event):
    who: Who


class DrivenOn(Event):
    who: tuple[Who, ...]


def put_to_flight(scene: Scene, unit: int, condition: str, *, announce: bool = True) -> None:
    """Further blows do not give a unit that already flees any longer to rally."""
    before = scene.before.combatants.get(unit)
    if not (before and before.has(*IN_FLIGHT) and before.part(Flight)):
        scene.put(scene[unit].with_part(Flight(since=scene.header.turn)))
    worst = "routing" if scene[unit].has("routing") else condition
    lift(scene, unit, "retreating", announce=False)
    impose(scene, unit, Condition(name=worst), announce=False)
    contact.disengage(scene, unit)
    if announce:
        scene.emit(TookFlight(who=scene.who(scene[unit])))


def turns_fled(view: View, unit: Combatant) -> int:
    flight = unit.part(Flight)
    return view.header.turn - flight.since if flight else 0


def rally_needs(view: View, unit: Combatant) -> tuple[int, ...]:
    """The faces that rally it now. None are needed in its first turn, if it is left alone."""
    fled, rows = turns_fled(view, unit), figures().rally
    attacked = unit.acts.under_fire or unit.melee_turn == view.header.turn
    return () if fled == 0 or (fled == 1 and not attacked) else rows[min(fled, len(rows)) - 1]


def rally(scene: Scene, unit: int) -> None:
    for name in IN_FLIGHT:
        lift(scene, unit, name, announce=False)
    scene.put(scene[unit].without(Flight))


def _fleeing(scene: Scene) -> list[Combatant]:
    return [c for c in scene.combatants.values() if c.conditions and c.in_fight and c.has(*IN_FLIGHT)]


def rally_those_left_alone(scene: Scene) -> None:
    if not scene.rules.spec.has_units:
        return
    for unit in [c for c in scene.combatants.values() if c.part(Flight) and not c.has(*IN_FLIGHT)]:
        scene.put(unit.without(Flight))
    for unit in _fleeing(scene):
        if unit.part(Flight) is None:
            scene.put(unit.with_part(Flight(since=scene.header.turn)))
        elif turns_fled(scene, unit) == 1 and not rally_needs(scene, unit) and not unit.acts.moved:
            rally(scene, unit.id)
            scene.emit(RallyTried(who=scene.who(unit), rallied=True))


def call_for_rallies(scene: Scene) -> None:
    for unit in _fleeing(scene) if scene.rules.spec.has_units else ():
        if turns_fled(scene, unit) > len(figures().rally):
            scene.emit(FledTheField(who=scene.who(unit)))
            impose(scene, unit.id, Condition(name="routed"), announce=False)
        elif scene[unit.id].in_fight:
            scene.emit(RallyDue(who=scene.who(unit), turn=scene.header.turn, needs=rally_needs(scene, unit)))


def rallies_due(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for unit in noted:
        fled, turn = unit.part(Flight), view.header.turn
        if fled and unit.has(*IN_FLIGHT) and fled.tried != turn and (needs := rally_needs(view, unit)):
            yield Question(RallyDue(who=view.who(unit), turn=turn, needs=needs), (unit.id,))


def end_flight(scene: Scene, gone: int) -> None:
    if scene[gone].has(*IN_FLIGHT) and scene.rules.spec.has_units:
        rally(scene, gone)


def remind_of_flight(scene: Scene, doer: Combatant, deed: str) -> None:
    if not (doer.conditions and scene.rules.spec.has_units):
        return
    if deed == "move" and doer.has("disordered"):
        scene.remind(doer, "is disordered, and cannot move in this turn.")
    elif deed in ("melee", "shoot") and doer.has(*IN_FLIGHT):
        scene.remind(doer, "must rally before it attacks.")


def drive_on_the_disordered(scene: Scene, blow: Blow, roll: Roll) -> None:
    target = scene[blow.target]
    tangled = target.part(Tangled)
    if tangled and target.has("disordered") and scene.header.turn == tangled.turn + 1:
        driven = [c for unit in tangled.friends if (c := scene.combatants.get(unit)) and c.in_fight]
        for unit in driven:
            scene.put(unit.without(Tangled))
            put_to_flight(scene, unit.id, "retreating", announce=False)
        if driven:
            scene.emit(DrivenOn(who=tuple(map(scene.who, driven))))
        for unit in driven:
            scene.sequence.gives_ground(scene, unit.id, 1, [blow.attacker])


def flee_or_face_charge(scene: Scene, subjects: list[Combatant], check: Check, roll: MoraleRoll) -> None:
    if check != "charge" or not scene.rules.spec.has_units:
        return
    for subject in subjects:
        unit = scene.put(scene[subject.id].with_part(charges.FacedCharge(turn=scene.header.turn)))
        # A secret result has imposed nothing.
        if roll.band.condition and unit.has(roll.band.condition):
            put_to_flight(scene, unit.id, roll.band.condition)
            scene.sequence.gives_ground(scene, unit.id, _MOVES_FROM_A_CHARGE, ())


class Disordered(Event):
    who: tuple[Who, ...]


@dataclass(frozen=True)
class Rally(Action):
    label = "rally"
    open_to_players = True

    name: Ref
    turn: int | None = None
    """For a button: the turn that it was made in."""

    def apply(self, scene: Scene) -> None:
        require_battle(scene)
        unit, turn = require_in_fight(scene.own(self.name)), scene.header.turn
        if not unit.has(*IN_FLIGHT):
            raise Refusal(unit.that("is not in flight, and has no need to rally."))
        fled = unit.part(Flight) or Flight(since=turn)
        if self.turn is not None and (self.turn != turn or fled.tried == turn):
            raise Stale(f"That is out of date: {unit.that('tries')} once in a turn, with that turn's button.")
        if fled.tried == turn:
            scene.remind(unit, "had already tried in this turn.")
        elif fled.since == turn:
            scene.remind(unit, "broke in this turn, and should wait for the next.")
        needs = rally_needs(scene, unit)
        face = scene.dice.roll(1)[0] if needs else None
        commanded = face is not None and troops.is_commanded(unit)
        rallied = face is None or any(abs(face - good) <= commanded for good in needs)
        scene.put(unit.with_part(fled.but(tried=turn)))
        if rallied:
            rally(scene, unit.id)
        scene.emit(RallyTried(who=scene.who(unit), rallied=rallied, needs=needs, face=face, commanded=commanded))
        if not rallied:
            scene.sequence.gives_ground(scene, unit.id, 1, ())


@dataclass(frozen=True)
class Disorder(Action):
    label = "disorder"
    open_to_players = True

    name: Ref
    into: Ref | None = None
    by_menu: bool = False

    def apply(self, scene: Scene) -> None:
        require_battle(scene)
        runners = [require_in_fight(scene.require_control(unit)) for unit in scene.find_all(self.name)]
        friends = [] if self.into is None else [require_in_fight(unit) for unit in scene.find_all(self.into)]
        units = list({unit.id: unit for unit in (*runners, *friends)}.values())
        if stranger := next((unit for unit in units if unit.side != units[0].side), None):
            raise Refusal(f"Only friends disorder each other, and {stranger.that('is')} not of {units[0].side}.")
        if self.by_menu and (not runners[0].has(*IN_FLIGHT) or all(unit.has("disordered") for unit in units)):
            raise Stale("That is out of date: they have rallied, or are disordered already.")
        if not all(map(scene.controls, friends)) and not any(unit.has(*IN_FLIGHT) for unit in runners):
            raise Refusal(f"{runners[0].name} is not in flight, so only the referee can disorder another's unit.")
        disorder(scene, units)


def disorder(scene: Scene, units: list[Combatant]) -> None:
    turn = scene.header.turn
    for unit in units:
        scene.put(unit.with_part(Tangled(friends=tuple(each.id for each in units), turn=turn)))
        impose(scene, unit.id, Condition(name="disordered", until=turn + 1), announce=False)
    scene.emit(Disordered(who=tuple(map(scene.who, units))))
