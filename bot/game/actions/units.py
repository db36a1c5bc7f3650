"""/unit: rallying, disorder and the second rank."""

from dataclasses import dataclass

from bot.game.battle import flight
from bot.game.battle.field import require_battle
from bot.game.conditions import impose, lift, require_in_fight
from bot.game.events import Event, Who
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.rules.fighter import Condition
from bot.rules.refusal import Refusal
from bot.rules.wargame import troops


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
        if not unit.has(*flight.IN_FLIGHT):
            raise Refusal(unit.that("is not in flight, and has no need to rally."))
        fled = unit.part(flight.Flight) or flight.Flight(since=turn)
        if self.turn is not None and (self.turn != turn or fled.tried == turn):
            raise Stale(f"That is out of date: {unit.that('tries')} once in a turn, with that turn's button.")
        if fled.tried == turn:
            scene.remind(unit, "had already tried in this turn.")
        elif fled.since == turn:
            scene.remind(unit, "broke in this turn, and should wait for the next.")
        needs = flight.rally_needs(scene, unit)
        face = scene.dice.roll(1)[0] if needs else None
        commanded = face is not None and troops.is_commanded(unit)
        rallied = face is None or any(abs(face - good) <= commanded for good in needs)
        scene.put(unit.with_part(fled.but(tried=turn)))
        if rallied:
            flight.rally(scene, unit.id)
        scene.emit(flight.RallyTried(who=scene.who(unit), rallied=rallied, needs=needs, face=face, commanded=commanded))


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
        if self.by_menu and (not runners[0].has(*flight.IN_FLIGHT) or all(unit.has("disordered") for unit in units)):
            raise Stale("That is out of date: they have rallied, or are disordered already.")
        if not all(map(scene.controls, friends)) and not any(unit.has(*flight.IN_FLIGHT) for unit in runners):
            raise Refusal(f"{runners[0].name} is not in flight, so only the referee can disorder another's unit.")
        turn = scene.header.turn
        for unit in units:
            scene.put(unit.with_part(flight.Tangled(friends=tuple(each.id for each in units), turn=turn)))
            impose(scene, unit.id, Condition(name="disordered", until=turn + 1), announce=False)
        scene.emit(Disordered(who=tuple(map(scene.who, units))))


@dataclass(frozen=True)
class TakeRank(Action):
    label = "change of rank"
    open_to_players = True

    name: Ref
    second: bool = True

    def apply(self, scene: Scene) -> None:
        if not scene.options.on("thirty"):
            raise Refusal(
                "Only the Combat of the Thirty has a second rank. Elsewhere, give /melee the figures in contact."
            )
        for figure in scene.find_all(self.name):
            if require_in_fight(scene.require_control(figure)).has(troops.SECOND_RANK) == self.second:
                raise Refusal(f"{figure.name} is already in the {'second' if self.second else 'front'} rank.")
            if self.second:
                impose(scene, figure.id, Condition(name=troops.SECOND_RANK))
            else:
                lift(scene, figure.id, troops.SECOND_RANK)
