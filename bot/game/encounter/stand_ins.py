"""A player hands their combatant to a stand-in, and takes it back."""

from dataclasses import dataclass

from bot.game.core import Action, Combatant, Event, Part, Scene, Stale, Who
from bot.rules.core import Refusal


class Lent(Part):
    player: int | None = None
    """Whose it really is."""


class HandedOver(Event):
    who: Who
    back: bool = False


def hand_over(scene: Scene, combatant: Combatant, to: int) -> None:
    user, lent = scene.actor.user, combatant.part(Lent)
    owner = lent.player if lent else combatant.player
    if user != owner:
        scene.require_control(combatant)
        if to != owner:
            raise Refusal(f"You are standing in for the player of {combatant.name}, and can hand it only back to them.")
    if to == combatant.player:
        raise Refusal(combatant.that("is theirs to play already."))
    if combatant.hidden:
        raise Refusal(combatant.that("is hidden, so only the referee can hand it over."))
    kept = combatant.without(Lent) if to == owner else combatant.with_part(Lent(player=owner))
    scene.emit(HandedOver(who=scene.who(scene.put(kept.but(player=to))), back=to == owner))


@dataclass(frozen=True)
class TakeBack(Action):
    label = "change of player"
    open_to_players = True

    name: int

    def apply(self, scene: Scene) -> None:
        combatant = scene.find(self.name)
        if (lent := combatant.part(Lent)) is None or lent.player != scene.actor.user:
            raise Stale(f"That button is for whoever has handed {combatant.name} to a stand-in.")
        hand_over(scene, combatant, scene.actor.user)


def hand_back_the_lent(scene: Scene) -> None:
    """So that a campaign knows whose they are."""
    for combatant in list(scene.combatants.values()):
        if lent := combatant.part(Lent):
            scene.put(combatant.without(Lent).but(player=lent.player))
