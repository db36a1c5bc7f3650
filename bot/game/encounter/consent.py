"""With no referee, an undo, a redo or an early end needs a player of every side to ask for it."""

from typing import Literal

from bot.game.core import Combatant, Event, Part, Scene, Stale, View
from bot.rules.core import Refusal

Deed = Literal["undo", "redo", "end"]


class Consent(Part):
    deed: Deed
    sides: tuple[str, ...]
    """Those that have asked."""


class ConsentAsked(Event):
    is_a_request = True

    deed: Deed
    user: int
    sides: tuple[str, ...]
    """Those that have yet to agree."""
    players: tuple[int, ...]
    version: int


def require_a_part(view: View, deed: str) -> None:
    if view.actor.user not in (view.header.host, *(c.player for c in view.combatants.values())):
        raise Refusal(f"Only someone who plays in this fight can {deed}.")


def all_agree(scene: Scene, deed: Deed) -> bool:
    """Counts this person's sides in. If others are still to agree, it asks them."""
    require_a_part(scene, f"ask to {deed}")
    played = [c for c in scene.combatants.values() if c.player is not None]
    earlier = scene.header.part(Consent)
    asked = earlier.sides if earlier and earlier.deed == deed else ()
    own = dict.fromkeys(c.side for c in played if c.player == scene.actor.user)
    # Someone who plays on several sides does not speak for those that have another player.
    shared = {c.side for c in played if c.player != scene.actor.user and len(own) > 1}
    agreed = tuple(dict.fromkeys((*asked, *([side for side in own if side not in shared] or [*own][:1]))))
    others = [c for c in played if c.side not in agreed]
    if not others:
        return True
    sides = tuple(dict.fromkeys(c.side for c in others))
    if agreed == asked:
        raise Stale(f"That waits for a player of {sides[0]} to ask for it too.")
    scene.remember(Consent(deed=deed, sides=agreed))
    players = tuple(dict.fromkeys(c.player for c in others if c.player))
    scene.emit(ConsentAsked(deed=deed, user=scene.actor.user, sides=sides, players=players, version=scene.version))
    return False


def forget_consent(scene: Scene) -> None:
    """It was for the game as it stood."""
    consent = scene.header.part(Consent) if scene.header.is_unrefereed else None
    if consent and scene.recorded and consent is scene.before.header.part(Consent):
        scene.header = scene.header.without(Consent)


def refuse_before_the_start(scene: Scene, doer: Combatant, deed: str) -> None:
    if scene.header.is_unrefereed and not scene.header.turn:
        raise Refusal("The fight has yet to begin. It does so when everyone has pressed Done.")


def require_a_fair_arrival(scene: Scene, side: str) -> None:
    """Once it has begun, a newcomer may join only the players who fight the bot together."""
    played = [c for c in scene.combatants.values() if c.player is not None]
    if own := next((c for c in played if c.player == scene.actor.user and c.side != side), None):
        raise Refusal(f"With no referee, a player is on one side only, and yours is {own.side}.")
    if scene.header.turn and any(c.side != side or (c.player == scene.actor.user and c.in_fight) for c in played):
        raise Refusal("This fight has begun, and with no referee nobody can allow reinforcements.")
