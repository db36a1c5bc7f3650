"""Commanders: the units that they are with or near, and what their loss does."""

from typing import Literal

from bot.game import harm
from bot.game.conditions import impose, lift
from bot.game.events import Event, RefereeNote, Who
from bot.game.scene import Scene
from bot.game.state import Combatant, Part
from bot.rules.fighter import LEFT_THE_FIGHT, Condition
from bot.rules.morale import Check, MoraleRoll
from bot.rules.wargame import troops

Reach = Literal["with", "near"]
_BONUSES = (troops.WITH_COMMANDER, troops.NEAR_COMMANDER)


class Commanded(Part):
    """The rules read the bonus from a condition, which `place` keeps in step with this."""

    by: dict[int, Reach] = {}


class CommanderLost(Event):
    who: Who
    side: str


def reach_of(unit: Combatant, commander: int) -> Reach | None:
    return (unit.part(Commanded) or Commanded()).by.get(commander)


def place(scene: Scene, commander: int, unit: int, reach: Reach | None) -> None:
    if reach_of(scene[unit], commander) == reach:
        return
    by = {other: how for other, how in (scene[unit].part(Commanded) or Commanded()).by.items() if other != commander}
    by |= {commander: reach} if reach else {}
    scene.put(scene[unit].with_part(Commanded(by=by)))
    _mark(scene, unit, by)


def _mark(scene: Scene, unit: int, by: dict[int, Reach]) -> None:
    """A hidden commander gives no bonus, since every result would show it."""
    for name in _BONUSES:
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
    for commander, reach in (unit.part(Commanded) or Commanded()).by.items():
        place(scene, commander, gone, None)
        if lost and reach == "with" and scene[commander].in_fight:
            _share_fate(scene, scene[commander], unit)
    for other in [c.id for c in scene.combatants.values() if reach_of(c, gone)]:
        place(scene, gone, other, None)
    if lost and unit.stats.has("commander"):
        _shake_the_side(scene, unit)


def _share_fate(scene: Scene, commander: Combatant, unit: Combatant) -> None:
    if unit.fallen:
        harm.set_health(scene, commander.id, commander.health.felled())
    else:
        impose(scene, commander.id, Condition(name=next(name for name in LEFT_THE_FIGHT if unit.has(name))))


def _shake_the_side(scene: Scene, commander: Combatant) -> None:
    if commander.hidden:
        text = "was a hidden commander, so the table is not told. Have the side check with /morale and a bonus of -2."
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
