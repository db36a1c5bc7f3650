"""Where a combatant stands round a creature, and the blows that push, trip or seize it."""

from bot.game.combat.conditions import impose, lift
from bot.game.core import Event, Scene, Who
from bot.rules.combat.effects import Knock
from bot.rules.core import Condition
from bot.rules.movement import Position


class Pushed(Event):
    who: Who


def place(scene: Scene, combatant: int, creature: int, position: Position) -> None:
    mover = scene[combatant]
    closed = tuple(other for other in mover.closed_with if other != creature or position != "far")
    scene.change(combatant, positions=mover.positions | {creature: position}, closed_with=closed)


def knock(scene: Scene, victim: int, creature: int, how: Knock) -> None:
    if how == "pushed":
        lift(scene, victim, "grabbed", announce=False)
        if scene[creature].hidden:  # the table is told of the push, and knows of nothing to be far from
            scene.change(victim, position="far", positions={}, closed_with=())
        place(scene, victim, creature, "far")
        scene.emit(Pushed(who=scene.who(scene[victim])))
    else:
        impose(scene, victim, Condition(name=how, until=scene.header.turn + 1))
    if how == "grabbed":
        scene.change(victim, held_by=scene[victim].held_by | {creature: 1})
