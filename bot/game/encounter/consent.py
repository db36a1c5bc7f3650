"""With no referee, an undo, a redo or an early end needs a player of every side to ask for it."""

from typing import Literal

from bot.game.core import Event, Part, Scene, Stale, View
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
    agreed = tuple(dict.fromkeys((*asked, *(c.side for c in played if c.player == scene.actor.user))))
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
