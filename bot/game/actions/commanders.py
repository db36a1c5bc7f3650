"""/unit command: where a commander stands."""

from dataclasses import dataclass

from bot.game.battle import command
from bot.game.battle.field import require_battle
from bot.game.conditions import require_in_fight
from bot.game.events import Audience, Event, Who
from bot.game.scene import Action, Scene
from bot.game.sight import Ref, Stale
from bot.game.state import Combatant
from bot.rules.refusal import Refusal


class CommanderPlaced(Event):
    who: Who
    unit: Who | None = None
    near: tuple[Who, ...] = ()

    @property
    def audience(self) -> Audience:
        return "owner" if self.who.hidden else "table"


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
        if command.reach_of(unit, commander.id) == self.reach:
            raise Stale(f"That is out of date: {commander.name} is there already.")
        if self.reach == "with":
            scene.require_control(commander)
            for other in [c.id for c in scene.combatants.values() if command.reach_of(c, commander.id) == "with"]:
                command.place(scene, commander.id, other, None)
        command.place(scene, commander.id, _follower(commander, unit), self.reach)
        _tell_placement(scene, commander)
