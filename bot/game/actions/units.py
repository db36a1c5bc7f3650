"""/unit: splitting and combining, commanders, rallying, disorder and the second rank."""

from dataclasses import dataclass

from bot.game import arrivals, harm
from bot.game.actions.combatants import take_out
from bot.game.battle import command, flight
from bot.game.battle.field import require_battle
from bot.game.campaign import enrolment
from bot.game.conditions import impose, lift, require_in_fight
from bot.game.events import Audience, Event, Who
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.game.state import Combatant
from bot.rules import limits, names
from bot.rules.fighter import Condition
from bot.rules.refusal import Refusal
from bot.rules.stats import Stats
from bot.rules.wargame import troops


class UnitSplit(Event):
    who: Who
    into: Who


class UnitsCombined(Event):
    who: Who
    joined: tuple[Who, ...]


class CommanderPlaced(Event):
    who: Who
    unit: Who | None = None
    near: tuple[Who, ...] = ()

    @property
    def audience(self) -> Audience:
        return "owner" if self.who.hidden else "table"


class Disordered(Event):
    who: tuple[Who, ...]


def _before_the_battle(scene: Scene, ref: Ref) -> Combatant:
    require_battle(scene)
    unit = require_in_fight(scene.own(ref))
    if scene.header.turn:
        raise Refusal("Units split and combine only before the first turn. The referee can still use /add and /edit.")
    if unit.stats.is_object or not unit.is_group:
        raise Refusal(f"{unit.name} stands alone, and is not a unit.")
    return unit


def _resized(stats: Stats, count: int, archers: int) -> Stats:
    numbers = {name: value for name, value in stats.numbers.items() if name != troops.FRONT_ARCHERS}
    return stats.but(count=count, numbers=numbers | ({troops.FRONT_ARCHERS: archers} if archers else {}))


def _share_of(stats: Stats, count: int, archers: int) -> Stats:
    """A part that gets none of the archers gets none of their bows."""
    if stats.numbers.get(troops.FRONT_ARCHERS) and not archers:
        stats = stats.but(weapons=stats.melee_weapons)
    return _resized(stats, count, archers)


@dataclass(frozen=True)
class Split(Action):
    label = "split"
    open_to_players = True

    name: Ref
    figures: int | None = None
    new_name: str | None = None

    def apply(self, scene: Scene) -> None:
        unit = _before_the_battle(scene, self.name)
        standing, least = unit.health.standing, troops.least_figures(unit.stats)
        figures = standing // 2 if self.figures is None else self.figures
        if min(figures, standing - figures) < least:
            raise Refusal(
                f"{unit.name} has {standing} figures, and each part needs at least {least}. One would be too small."
            )
        arrivals.require_room(scene, 1)
        stem = unit.name[: limits.NAME - 4]
        name = names.clean(self.new_name) if self.new_name else arrivals.numbered(scene, stem, 1, first=2)[0]
        arrivals.free_name(scene, name)
        archers = troops.front_archers(unit)
        leaving, count = archers * figures // standing, unit.health.count - figures
        stats = _share_of(unit.stats, figures, leaving)
        # Both halves keep what is known of the whole, such as its place on a campaign's roster.
        fresh = unit.health.but(count=figures, lost=0, damage=0)
        part = scene.put(unit.but(id=scene.new_id(), name=name, stats=stats, health=fresh, morale_due=None))
        for commander in (unit.part(command.Commanded) or command.Commanded()).by:
            command.place(scene, commander, part.id, "near")
        rest = scene.change(
            unit.id, stats=_share_of(unit.stats, count, archers - leaving), health=unit.health.but(count=count)
        )
        scene.emit(UnitSplit(who=scene.who(rest), into=scene.who(part)))
        scene.events += [harm.health_event(scene, rest), harm.health_event(scene, part)]


def _kind_of(unit: Combatant) -> Stats:
    return _share_of(unit.stats, 1, 0)


@dataclass(frozen=True)
class Combine(Action):
    label = "combining of units"
    open_to_players = True

    name: Ref
    others: Ref

    def apply(self, scene: Scene) -> None:
        unit = _before_the_battle(scene, self.name)
        others = [_before_the_battle(scene, other.id) for other in scene.find_all(self.others) if other is not unit]
        if not others:
            raise Refusal(f"Name another unit to join {unit.name}.")
        for other in others:
            if (other.side, other.hidden) != (unit.side, unit.hidden):
                raise Refusal(f"{other.name} and {unit.name} must be on one side, and both in sight or both hidden.")
            enrolment.require_same_entry(unit, other)
            if _kind_of(other) != _kind_of(unit):
                raise Refusal(f"A unit is one troop type, armed alike, and {other.name} differs from {unit.name}.")
        every = [unit, *others]
        count, lost = sum(each.health.count for each in every), sum(each.health.lost for each in every)
        if count > limits.GROUP:
            raise Refusal(f"A unit can have at most {limits.GROUP:,} figures, and that makes {count:,}.")
        scene.emit(UnitsCombined(who=scene.who(unit), joined=tuple(map(scene.who, others))))
        for other in others:
            take_out(scene, other.id)
        stats = _resized(max(every, key=troops.front_archers).stats, count, sum(map(troops.front_archers, every)))
        whole = scene.change(unit.id, stats=stats, health=unit.health.but(count=count, lost=lost))
        scene.emit(harm.health_event(scene, whole))


def _commander(scene: Scene, ref: Ref | None) -> Combatant:
    require_battle(scene)
    if ref is None:
        own = [c for c in scene.visible() if c.stats.has("commander") and c.in_fight and scene.controls(c)]
        if len(own) != 1:
            raise Refusal("Say which commander, in the name option. A commander has the word commander in the stats.")
        return own[0]
    found = require_in_fight(scene.find(ref))
    if not found.stats.has("commander"):
        raise Refusal(f"{found.name} is not a commander. The referee can add that with /edit stats:commander.")
    return found


def _follower(commander: Combatant, unit: Combatant) -> int:
    if require_in_fight(unit).side != commander.side or unit.id == commander.id:
        raise Refusal(f"{commander.name} commands only the others of {commander.side}, and not {unit.name}.")
    return unit.id


def _tell_placement(scene: Scene, commander: Combatant) -> None:
    reached = [(scene.who(c), command.reach_of(c, commander.id)) for c in scene.combatants.values()]
    near = tuple(who for who, reach in reached if reach == "near")
    unit = next((who for who, reach in reached if reach == "with"), None)
    scene.emit(CommanderPlaced(who=scene.who(commander), unit=unit, near=near))


@dataclass(frozen=True)
class PlaceCommander(Action):
    """Says afresh where a commander is."""

    label = "commander's place"
    open_to_players = True

    name: Ref | None = None
    unit: Ref | None = None
    near: Ref | None = None

    def apply(self, scene: Scene) -> None:
        commander = scene.require_control(_commander(scene, self.name))
        reached: dict[int, command.Reach] = {
            _follower(commander, unit): "near" for unit in (scene.find_all(self.near) if self.near else ())
        }
        if self.unit is not None:
            reached[_follower(commander, scene.find(self.unit))] = "with"
        for unit in scene.visible():
            command.place(scene, commander.id, unit.id, reached.get(unit.id))
        _tell_placement(scene, commander)


@dataclass(frozen=True)
class ReachUnit(Action):
    """Changes where a commander is towards one unit, whose player may measure that too."""

    label = "commander's place"
    open_to_players = True

    unit: int
    commander: int
    reach: command.Reach | None

    def apply(self, scene: Scene) -> None:
        commander, unit = _commander(scene, self.commander), scene.own(self.unit)
        if self.reach == "with":
            scene.require_control(commander)
            for other in [c.id for c in scene.combatants.values() if command.reach_of(c, commander.id) == "with"]:
                command.place(scene, commander.id, other, None)
        command.place(scene, commander.id, _follower(commander, unit), self.reach)
        _tell_placement(scene, commander)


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
            raise Refusal(f"{unit.name} is not in flight, and has no need to rally.")
        fled = unit.part(flight.Flight) or flight.Flight(since=turn)
        if self.turn is not None and (self.turn != turn or fled.tried == turn):
            raise Stale(f"That is out of date: {unit.name} tries once in a turn, with that turn's button.")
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
            raise Refusal(f"Only friends disorder each other, and {stranger.name} is not of {units[0].side}.")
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
