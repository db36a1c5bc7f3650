"""/ship: fire, anchors, sailing, repairs, and troops coming and going."""

from dataclasses import dataclass
from typing import Literal

from bot.game.combat import harm
from bot.game.combat.conditions import lift, require_in_fight
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, Who, own_troops
from bot.game.siege import vessels
from bot.game.siege.orders import Order, one_of
from bot.game.siege.vessels import Aboard, ShipNews, vessel
from bot.rules.core import CANNOT_STRIKE, Refusal, within
from bot.rules.siege import is_ship, ships


class Sailed(Event):
    ship: Who
    moves: int
    left: int


class Crossed(Event):
    who: Who
    ship: Who
    how: Literal["embark", "board", "disembark"]

    @property
    def people(self) -> list[Who]:
        return [self.who]


def _ship(scene: Scene, ref: Ref | None) -> Combatant:
    ship = one_of(scene, ref, is_ship, "ship", lambda c: c.in_fight and scene.controls(c))
    return require_in_fight(vessels.require_afloat(ship))


@dataclass(frozen=True)
class Ignite(Order):
    label = "fire on a ship"
    open_to_players = False

    name: Ref

    def apply(self, scene: Scene) -> None:
        ship = self.claim(scene, _ship(scene, self.name).id, "ignite")
        vessels.burn(scene, ship.id, "ignited")


@dataclass(frozen=True)
class Anchor(Order):
    label = "change of anchor"

    name: Ref | None = None
    down: bool | None = None
    """None for the opposite of how it lies."""

    def apply(self, scene: Scene) -> None:
        ship = scene.require_control(_ship(scene, self.name))
        ship = self.claim(scene, ship.id, "anchor")
        if not scene.is_referee:
            vessels.require_crew(ship)
        if self.down == vessel(ship).anchored:
            raise Refusal(f"{ship.name} is {'already' if self.down else 'not'} at anchor.")
        ship = vessels.refit(scene, ship.id, anchored=not vessel(ship).anchored)
        scene.emit(ShipNews(ship=scene.who(ship), news="anchored" if vessel(ship).anchored else "under way"))


@dataclass(frozen=True)
class Sail(Order):
    label = "ship's move"

    name: Ref | None = None
    moves: int = 1

    def apply(self, scene: Scene) -> None:
        ship = scene.require_control(_ship(scene, self.name))
        sail(scene, self.claim(scene, ship.id, "sail"), self.moves)


def sail(scene: Scene, ship: Combatant, moves: int) -> None:
    vessels.require_way(ship, "sail")
    within(moves, 1, vessels.move_left(ship), f"moves for {ship.name}")
    scene.sequence.acting(scene, ship, "move")
    ship = vessels.spend_moves(scene, ship.id, moves)
    scene.emit(Sailed(ship=scene.who(ship), moves=moves, left=max(vessels.move_left(ship) - vessel(ship).sailed, 0)))


@dataclass(frozen=True)
class Repair(Action):
    """Gives back lost Move and the crew, and puts out any fire. /heal mends the hull."""

    label = "ship's repair"

    name: Ref | None = None
    move: int | None = None

    def apply(self, scene: Scene) -> None:
        ship = _ship(scene, self.name)
        if self.move is None:
            ship = vessels.refit(scene, ship.id, lost_move=0, failures=0, abandoned=None, burning=False)
        else:
            full = ships.full_move(ship.stats)
            ship = vessels.refit(scene, ship.id, lost_move=full - within(self.move, 0, full, f"move for {ship.name}"))
        scene.emit(ShipNews(ship=scene.who(ship), news="repaired"))
        scene.emit(harm.health_event(scene, ship))


@dataclass(frozen=True)
class Cross(Order):
    """Troops go on to a ship as passengers or as boarders, or leave it."""

    label = "crossing"

    how: Literal["embark", "board", "disembark"]
    ship: Ref | None = None
    troops: Ref | None = None

    def apply(self, scene: Scene) -> None:
        named = [None] if self.troops is None else [c.id for c in scene.find_all(self.troops)]
        for troops in [own_troops(scene, ref, "troops") for ref in named]:
            if begin_deed(scene, self.claim(scene, troops.id, "cross"), "move", *CANNOT_STRIKE):
                self._cross(scene, scene[troops.id])

    def _cross(self, scene: Scene, troops: Combatant) -> None:
        deck = vessels.carrier_of(scene, troops)
        if self.how == "disembark":
            if deck is None:
                raise Refusal(f"{troops.that('is')} not aboard a ship.")
            scene.put(troops.without(Aboard))
            return scene.emit(Crossed(who=scene.who(troops), ship=scene.who(deck), how=self.how))
        friendly = self.how == "embark"
        ship = one_of(scene, self.ship, is_ship, "ship", lambda c: c.in_fight and (c.side == troops.side) == friendly)
        if deck is vessels.require_afloat(ship):
            raise Refusal(f"{troops.that('is')} already aboard {ship.name}.")
        welcome = ship.side == troops.side or (friendly and scene.controls(ship))
        if not welcome and not vessels.can_board(scene, troops, ship):
            raise Refusal(f"{ship.name} is flying. It can be boarded only from another airship, or by those who fly.")
        passengers = friendly or welcome
        if passengers:
            _require_berths(scene, troops, ship)
        scene.put(troops.with_part(Aboard(ship=ship.id, boarder=not passengers)))
        scene.emit(Crossed(who=scene.who(troops), ship=scene.who(ship), how=self.how))
        for plight in (vessels.OVERBOARD, vessels.FALLING):
            lift(scene, troops.id, plight, announce=False)
        return None


def _require_berths(scene: Scene, troops: Combatant, ship: Combatant) -> None:
    room = vessels.berths_free(scene, ship)
    if troops.health.standing <= room:
        return
    if not scene.counts(ship):
        raise Refusal(f"{ship.name} has not the capacity for {troops.name}. Use another ship.")
    raise Refusal(
        f"{ship.name} has a capacity of {ships.capacity(ship.stats)}, with room for {room} more, and "
        f"{troops.name} would need {troops.health.standing}. Use another ship, or a smaller group."
    )
