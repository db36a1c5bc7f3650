"""Retreats and routs: rallying from them, and the disorder that they spread."""

from bot.game.battle import charges, contact
from bot.game.conditions import impose, lift
from bot.game.events import Event, Who
from bot.game.scene import Scene
from bot.game.sight import Sight
from bot.game.state import Blow, Combatant, Part
from bot.rules.attack import Roll
from bot.rules.fighter import Condition
from bot.rules.morale import Check, MoraleRoll
from bot.rules.wargame.figures import figures

IN_FLIGHT = ("retreating", "routing")


class Flight(Part):
    """The condition says whether a unit flees, so that the referee can end it. This says since when."""

    since: int
    tried: int | None = None
    """The last turn in which it tried to rally."""


class Tangled(Part):
    friends: tuple[int, ...]
    turn: int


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


def turns_fled(sight: Sight, unit: Combatant) -> int:
    flight = unit.part(Flight)
    return sight.header.turn - flight.since if flight else 0


def rally_needs(sight: Sight, unit: Combatant) -> tuple[int, ...]:
    """The faces that rally it now. None are needed in its first turn, if it is left alone."""
    fled, rows = turns_fled(sight, unit), figures().rally
    attacked = unit.acts.under_fire or unit.melee_turn == sight.header.turn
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


def flee_or_face_charge(scene: Scene, subjects: list[Combatant], check: Check, roll: MoraleRoll) -> None:
    if check != "charge" or not scene.rules.spec.has_units:
        return
    for subject in subjects:
        unit = scene.put(scene[subject.id].with_part(charges.FacedCharge(turn=scene.header.turn)))
        # A secret result has imposed nothing.
        if roll.band.condition and unit.has(roll.band.condition):
            put_to_flight(scene, unit.id, roll.band.condition)
