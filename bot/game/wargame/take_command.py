"""Players take command of a side, or of single units and figures."""

from dataclasses import dataclass

from bot.game.core import Action, Combatant, Event, Ref, Scene, View, Who
from bot.game.core.scenarios import Scenario
from bot.rules.core import Refusal


class CommandOffered(Event):
    """The result carries the menus."""


class CommandTaken(Event):
    user: int
    who: tuple[Who, ...]
    side: str
    given_up: bool = False


def unclaimed(view: View) -> list[Combatant]:
    return [c for c in view.in_the_open() if c.player is None] if view.options.on("open_command") else []


def offer_commands(scene: Scene, scenario: Scenario) -> None:
    if unclaimed(scene):
        scene.emit(CommandOffered())


@dataclass(frozen=True)
class TakeCommand(Action):
    label = "change of command"
    open_to_players = True

    name: Ref
    """A side, or those to command."""
    whole_side: bool = False
    """`name` is any member of the side."""
    give_up: bool = False

    def apply(self, scene: Scene) -> None:
        if not scene.options.on("open_command"):
            raise Refusal("Here the referee gives out commands, with /edit player, unless they turn on open_command.")
        user = scene.actor.user
        holder = user if self.give_up else None
        named, as_side = self._named(scene)
        units = [c for c in named if c.player == holder and c.in_fight and not c.hidden]
        if not units or (not as_side and len(units) < len(named)):
            lack = "are not yours" if self.give_up else "have a player already, or are out of the fight"
            raise Refusal(f"Some or all of those {lack}. The referee can change who plays them with /edit.")
        sides = {c.side for c in (*units, *(c for c in scene.in_the_open() if c.player == user))}
        if len(sides) > 1 and not self.give_up:
            raise Refusal("A player commands on one side only. /unit take with give_up hands back what you have.")
        changed = [scene.put(unit.handed_to(None if self.give_up else user)) for unit in units]
        who = tuple(map(scene.who, changed))
        scene.emit(CommandTaken(user=user, who=who, side=units[0].side, given_up=self.give_up))

    def _named(self, scene: Scene) -> tuple[list[Combatant], bool]:
        if self.whole_side:
            side: str | None = scene.find(self.name).side
        else:
            side = scene.find_side(self.name) if isinstance(self.name, str) else None
        if side is None:
            return scene.find_all(self.name), False
        return [c for c in scene.in_the_open() if c.side == side], True
