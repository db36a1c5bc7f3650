"""/siege assault: ladders, towers, mines and the way through a breach."""

from dataclasses import dataclass
from typing import Literal

from bot.game.combat.waiting import begin_deed
from bot.game.core import Combatant, Ref, Scene, own_troops
from bot.game.siege import walls
from bot.game.siege.orders import Order, one_of
from bot.game.siege.walls import AtTheWall, Escalade, Route
from bot.rules.core import CANNOT_STRIKE, Refusal, within
from bot.rules.siege import is_wall, shots

Approach = Literal["ladders", "tower", "mine", "fill moat", "breach", "clear breach", "withdraw"]


class AssaultBegan(AtTheWall):
    route: Route
    ways: int = 1


class AssaultCalledOff(AtTheWall):
    pass


@dataclass(frozen=True)
class Assault(Order):
    label = "assault"

    method: Approach
    target: Ref | None = None
    attacker: Ref | None = None
    count: int = 1

    def apply(self, scene: Scene) -> None:
        within(self.count, 1, shots.MOST_LADDERS, "count")
        troops = own_troops(scene, self.attacker, "attacker")
        wall = one_of(scene, self.target, is_wall, "structure", lambda c: c.side != troops.side)
        self.claim(scene, troops.id, self.method)
        if (ready := begin_deed(scene, scene[troops.id], "move", *CANNOT_STRIKE)) is None:
            return
        if self.method == "withdraw":
            _withdraw(scene, ready, wall)
        elif self.method in ("ladders", "tower"):
            self._scale(scene, ready, wall, self.method)
        elif self.method == "breach":
            _storm(scene, ready, wall)
        else:
            _require_something_to_do(wall, self.method)
            walls.begin_labor(scene, wall, self.method, ready)

    def _scale(self, scene: Scene, troops: Combatant, wall: Combatant, route: Route) -> None:
        if wall.fallen:
            raise Refusal(f"{wall.name} is down, and there is nothing to climb. Use method: breach.")
        walls.require_approach(wall, "a tower" if route == "tower" else "ladders", moat=route == "tower")
        before = troops.part(Escalade)
        up = before.up if before and before.wall == wall.id else 0
        if up >= troops.health.standing:
            raise Refusal(f"{troops.that('is')} already inside {wall.name}. Fight on with /attack.")
        scene.put(troops.with_part(Escalade(wall=wall.id, route=route, ways=self.count, up=up)))
        scene.emit(AssaultBegan(who=scene.who(troops), wall=scene.who(wall), route=route, ways=self.count))


def _storm(scene: Scene, troops: Combatant, wall: Combatant) -> None:
    if not walls.has_gap(wall):
        raise Refusal(f"{wall.name} has no gap yet. Batter it with /siege attack, or use ladders, a tower or a mine.")
    if walls.is_blocked(wall):
        raise Refusal(f"The gap in {wall.name} is blocked. Use method: clear breach.")
    walls.require_approach(wall, "troops", moat=False)
    scene.put(troops.with_part(Escalade(wall=wall.id, route="breach", up=troops.health.standing)))
    scene.emit(AssaultBegan(who=scene.who(troops), wall=scene.who(wall), route="breach"))


def _withdraw(scene: Scene, troops: Combatant, wall: Combatant) -> None:
    climb = troops.part(Escalade)
    scaling = climb is not None and climb.wall == wall.id
    labors = [labor for labor in walls.works(wall).labors if labor.by == troops.id]
    if not scaling and not labors:
        raise Refusal(f"{troops.that('has')} no assault on {wall.name} to call off.")
    if scaling:
        scene.put(troops.without(Escalade))
    for labor in labors:
        walls.drop_labor(scene, wall.id, labor)
    scene.emit(AssaultCalledOff(who=scene.who(troops), wall=scene.who(wall)))


def _require_something_to_do(wall: Combatant, task: str) -> None:
    if task == "mine":
        if wall.fallen:
            raise Refusal(f"{wall.name} is down, and there is nothing to undermine. Use method: breach.")
        walls.require_approach(wall, "a mine", oil=False)
    elif task == "fill moat" and not walls.has_defense(wall, "moat"):
        raise Refusal(f"{wall.name} has no moat to fill.")
    elif task == "clear breach" and not walls.is_blocked(wall):
        raise Refusal(f"{wall.name} has no blocked gap to clear.")
