"""/order: what a combatant does in a turn in which nobody acts for it."""

from dataclasses import dataclass
from typing import Literal

from bot.game.combat.conditions import require_in_fight
from bot.game.combat.specials import can_shoot, specials_of
from bot.game.core import Action, Combatant, OwnerEvent, Ref, Scene, SecretPart, View, Who
from bot.rules.core import Refusal, names

Do = Literal["attack", "shoot", "hold", "withdraw", "auto"]


class Order(SecretPart):
    is_its_players = True

    do: Do = "hold"
    target: int | None = None
    """Without one, or once that one is out of the fight, the bot picks."""


HOLD, AUTO = Order(), Order(do="auto")


class Ordered(OwnerEvent):
    who: tuple[Who, ...]
    do: Do
    target: str | None = None
    """A name and no `Who`, whose player would be told."""


def order_of(view: View, combatant: Combatant) -> Order:
    """With no referee, the bot plays everyone who has no player."""
    if view.header.is_unrefereed and combatant.player is None:
        return AUTO
    return combatant.part(Order) or HOLD


def may_shoot(view: View, combatant: Combatant) -> bool:
    return can_shoot(view, combatant) or bool(specials_of(view, combatant).hurls_as) or combatant.stats.is_object


@dataclass(frozen=True)
class GiveOrder(Action):
    label = "standing order"
    open_to_players = True

    do: Do
    name: Ref | tuple[int, ...] | None = None
    """One, several, or a side."""
    target: Ref | None = None

    def apply(self, scene: Scene) -> None:
        doers = self._doers(scene)
        target = None if self.target is None else require_in_fight(scene.find(self.target))
        if target and self.do in ("hold", "withdraw"):
            raise Refusal(f"An order to {self.do} has no target. Leave out target.")
        if target and target.hidden:
            raise Refusal(target.that("is hidden, and an order is carried out only on what the whole table knows."))
        order = Order(do=self.do, target=target and target.id)
        scene.recorded = any(doer.part(Order) != order for doer in doers)
        for doer in doers:
            if target and target.side == doer.side:
                raise Refusal(f"{target.name} is on the side of {doer.name}. A standing order is against a foe.")
            if self.do == "shoot" and not may_shoot(scene, doer):
                raise Refusal(doer.that("has nothing to shoot with. Order an attack instead."))
            scene.put(doer.with_part(order))
        scene.emit(Ordered(who=tuple(map(scene.who, doers)), do=self.do, target=target and target.name))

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
