"""Commanders: the units that they are with or near, and what their loss does."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from bot.game.combat import harm
from bot.game.combat.conditions import impose, lift, require_in_fight
from bot.game.core import Action, Audience, Combatant, Event, Part, Ref, RefereeNote, Scene, Stale, Who
from bot.game.wargame.units import require_battle
from bot.rules.combat import Check, MoraleRoll
from bot.rules.core import LEFT_THE_FIGHT, Condition, Refusal, rulebook
from bot.rules.wargame import troops

Reach = Literal["with", "near"]
BONUSES = (troops.WITH_COMMANDER, troops.NEAR_COMMANDER)


class Commanded(Part):
    """The rules read the bonus from a condition, which `place` keeps in step with this."""

    by: dict[int, Reach] = {}

    def public(self, seen: Container[int]) -> "Commanded | None":
        by = {commander: reach for commander, reach in self.by.items() if commander in seen}
        return Commanded(by=by) if by or not self.by else None


class CommanderLost(Event):
    who: Who
    side: str


def reach_of(unit: Combatant, commander: int) -> Reach | None:
    return unit.part_or_blank(Commanded).by.get(commander)


def set_reach(scene: Scene, commander: int, unit: int, reach: Reach | None) -> None:
    if reach_of(scene[unit], commander) == reach:
        return
    by = {other: how for other, how in scene[unit].part_or_blank(Commanded).by.items() if other != commander}
    by |= {commander: reach} if reach else {}
    scene.put(scene[unit].with_part(Commanded(by=by)))
    _mark(scene, unit, by)


def _mark(scene: Scene, unit: int, by: dict[int, Reach]) -> None:
    """A hidden commander gives no bonus, since every result would show it."""
    for name in BONUSES:
        lift(scene, unit, name, announce=False)
    if reaches := [reach for commander, reach in by.items() if not scene[commander].hidden]:
        bonus = troops.WITH_COMMANDER if "with" in reaches else troops.NEAR_COMMANDER
        impose(scene, unit, Condition(name=bonus), announce=False)


def renew_command_bonuses(scene: Scene, commander: Combatant) -> None:
    for unit in list(scene.combatants.values()):
        if (led := unit.part(Commanded)) and commander.id in led.by:
            _mark(scene, unit.id, led.by)


def lose_commanders(scene: Scene, gone: int) -> None:
    if not scene.rules.spec.has_units:
        return
    unit, was = scene[gone], scene.before.combatants.get(gone)
    # Someone whom the referee takes off the board is no casualty.
    lost = was is not None and was.in_fight and not unit.in_fight
    for commander, reach in unit.part_or_blank(Commanded).by.items():
        set_reach(scene, commander, gone, None)
        if lost and reach == "with" and scene[commander].in_fight:
            _share_fate(scene, scene[commander], unit)
    for other in [c.id for c in scene.combatants.values() if reach_of(c, gone)]:
        set_reach(scene, gone, other, None)
    if lost and unit.stats.has("commander"):
        _shake_the_side(scene, unit)


def _share_fate(scene: Scene, commander: Combatant, unit: Combatant) -> None:
    if unit.fallen:
        harm.set_health(scene, commander.id, commander.health.felled())
    else:
        impose(scene, commander.id, Condition(name=next(name for name in LEFT_THE_FIGHT if unit.has(name))))


def _shake_the_side(scene: Scene, commander: Combatant) -> None:
    if commander.hidden:
        check = f"Have the side check with /morale and a bonus of {rulebook().battle.commander_lost}."
        text = f"was a hidden commander, so the table is not told. {check}"
        return scene.emit(RefereeNote(about=scene.who(commander), text=text))
    scene.emit(CommanderLost(who=scene.who(commander), side=commander.side))
    for unit in [c for c in scene.combatants.values() if c.side == commander.side and c.in_fight and c.is_group]:
        if troops.checks_morale(unit):
            token = unit.morale_due or scene.version
            scene.change(unit.id, morale_due=token)
            impose(scene, unit.id, Condition(name=troops.LEADERLESS), announce=False)
            if (due := harm.MoraleDue(who=scene.who(unit), token=token)) not in scene.events:
                scene.emit(due)
    return None


def get_over_lost_commander(scene: Scene, subjects: list[Combatant], check: Check, roll: MoraleRoll) -> None:
    for subject in subjects if check == "casualties" else ():
        lift(scene, subject.id, troops.LEADERLESS, announce=False)


class CommanderPlaced(Event):
    who: Who
    unit: Who | None = None
    near: tuple[Who, ...] = ()

    @property
    def audience(self) -> Audience:
        return "owner" if self.who.hidden else "table"


def _commander(scene: Scene, ref: Ref | None) -> Combatant:
    require_battle(scene)
    scene.sequence.refuse_by_hand(scene, "whom a commander is with or near")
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
    reached = [(scene.who(c), reach_of(c, commander.id)) for c in scene.combatants.values()]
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
        reached: dict[int, Reach] = {
            _follower(commander, unit): "near" for unit in (scene.find_all(self.near) if self.near else ())
        }
        if self.unit is not None:
            reached[_follower(commander, scene.find(self.unit))] = "with"
        for unit in scene.visible():
            set_reach(scene, commander.id, unit.id, reached.get(unit.id))
        _tell_placement(scene, commander)


@dataclass(frozen=True)
class ReachUnit(Action):
    """Changes where a commander is towards one unit, whose player may measure that too."""

    label = "commander's place"
    open_to_players = True

    unit: int
    commander: int
    reach: Reach | None

    def apply(self, scene: Scene) -> None:
        commander, unit = _commander(scene, self.commander), scene.own(self.unit)
        if reach_of(unit, commander.id) == self.reach:
            raise Stale(f"That is out of date: {commander.name} is there already.")
        if self.reach == "with":
            scene.require_control(commander)
            for other in [c.id for c in scene.combatants.values() if reach_of(c, commander.id) == "with"]:
                set_reach(scene, commander.id, other, None)
        set_reach(scene, commander.id, _follower(commander, unit), self.reach)
        _tell_placement(scene, commander)
