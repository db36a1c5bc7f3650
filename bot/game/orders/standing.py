"""/order: what a combatant does in a turn in which nobody acts for it."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.specials import can_shoot, specials_of
from bot.game.core import Action, Combatant, OwnerEvent, Ref, Scene, SecretPart, View, Who
from bot.game.map import moving
from bot.game.map.breath import can_breathe
from bot.game.map.routes import Aim
from bot.game.map.table import field_of, is_simultaneous
from bot.rules.core import Refusal, names
from bot.rules.map import troops
from bot.rules.map.field import square_name

Do = Literal["attack", "shoot", "hold", "withdraw", "auto", "advance", "charge", "go", "countercharge"]
ON_A_MAP: tuple[Do, ...] = ("advance", "charge", "go", "countercharge")


class Order(SecretPart):
    is_its_players = True

    do: Do = "hold"
    target: int | None = None
    """Without one, or once that one is out of the fight, the bot picks."""
    turn: int | None = None
    """The one turn that it is for. An order with none stands until it is changed."""
    square: tuple[int, int] | None = None
    half: bool = False
    facing: Annotated[int, Field(ge=0, le=7)] | None = None
    files: PositiveInt | None = None


HOLD, AUTO = Order(), Order(do="auto")


class Ordered(OwnerEvent):
    who: tuple[Who, ...]
    do: Do
    target: str | None = None
    """A name and no `Who`, whose player would be told."""
    half: bool = False
    facing: int | None = None
    files: int | None = None
    for_one_turn: bool = False


def turn_to_order(view: View) -> int:
    return max(view.header.turn, 1)


def order_of(view: View, combatant: Combatant) -> Order:
    """With no referee, the bot plays everyone who has no player."""
    if view.header.is_unrefereed and combatant.player is None:
        return AUTO
    return order_given(view, combatant) or HOLD


def order_given(view: View, combatant: Combatant) -> Order | None:
    """Unless it was for an earlier turn."""
    order = combatant.part(Order)
    return order if order and order.turn in (None, turn_to_order(view)) else None


def may_shoot(view: View, combatant: Combatant) -> bool:
    if can_breathe(view, combatant):
        return True
    return can_shoot(view, combatant) or bool(specials_of(view, combatant).hurls_as) or combatant.stats.is_object


@dataclass(frozen=True)
class GiveOrder(Action):
    label = "standing order"
    open_to_players = True

    do: Do
    name: Ref | tuple[int, ...] | None = None
    """One, several, or a side."""
    target: Ref | None = None
    """For `go`, it may be a square."""
    half: bool = False
    facing: int | None = None
    files: int | None = None
    for_one_turn: bool = False
    """An order to move always is."""

    def apply(self, scene: Scene) -> None:
        doers = self._doers(scene)
        order, target = self._order(scene)
        scene.recorded = any(doer.part(Order) != order for doer in doers)
        for doer in doers:
            self._require_sense(scene, doer, target)
            scene.put(doer.with_part(order))
        told = Ordered(who=tuple(map(scene.who, doers)), do=self.do, for_one_turn=order.turn is not None)
        where = target.name if target else order.square and square_name(order.square)
        scene.emit(told.but(target=where, half=self.half, facing=self.facing, files=self.files))

    def _order(self, scene: Scene) -> tuple[Order, Combatant | None]:
        field = field_of(scene)
        if self.do in ON_A_MAP and field is None:
            raise Refusal(f"An order to {self.do} needs a map, and this encounter has none.")
        if self.do == "countercharge" and not is_simultaneous(scene):
            raise Refusal("Horse are ordered to charge if charged only under turns:simultaneous.")
        if self.target is not None and self.do in ("hold", "withdraw", "advance", "countercharge"):
            raise Refusal(f"An order to {self.do} has no target. Leave out target.")
        if self.do == "go" and (self.target, self.facing, self.files) == (None, None, None):
            raise Refusal("Say where to go, in the target option: a square or a name.")
        turn = turn_to_order(scene) if self.for_one_turn or self.do in ON_A_MAP else None
        order = Order(do=self.do, turn=turn, half=self.half, facing=self.facing, files=self.files)
        if field and self.target is not None and self.do in ("go", "charge") and moving.is_a_square(scene, self.target):
            return order.but(square=field.read_square(str(self.target))), None
        target = None if self.target is None else require_in_fight(scene.find(self.target))
        if target and target.hidden:
            raise Refusal(target.that("is hidden, and an order is carried out only on what the whole table knows."))
        return order.but(target=target and target.id), target

    def _require_sense(self, scene: Scene, doer: Combatant, target: Combatant | None) -> None:
        if target and target.side == doer.side and self.do != "go":
            raise Refusal(f"{target.name} is on the side of {doer.name}. A standing order is against a foe.")
        if self.do == "shoot" and not may_shoot(scene, doer):
            raise Refusal(doer.that("has nothing to shoot with. Order an attack instead."))
        if self.do == "countercharge" and not troops.is_horse(doer):
            raise Refusal(f"Only horse can be ordered to charge if charged, and {doer.that('is')} on foot.")
        if self.do in ON_A_MAP:
            aim = Aim(target=target.id if target else None, charge=self.do == "charge", files=self.files)
            moving.require_a_mover(scene, doer, aim)

    def _doers(self, scene: Scene) -> list[Combatant]:
        if self.name is None:
            return [require_in_fight(scene.own(None))]
        typed = self.name if isinstance(self.name, str) else ""
        is_a_name = any(names.fold(c.name) == names.fold(typed) for c in scene.visible())
        if typed and not is_a_name and (side := scene.find_side(typed)):
            # A referee's order for a side leaves the players' own alone.
            mine = (None, scene.actor.user) if scene.is_referee else (scene.actor.user,)
            if own := [c for c in scene.visible() if c.side == side and c.in_fight and c.player in mine]:
                return own
            raise Refusal(f"Nobody of {side} is yours to order.")
        return [require_in_fight(scene.require_control(each)) for each in scene.find_all(self.name)]
