"""What the orders of a siege or a sea fight share: their default subjects, and buttons that act once."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.game.core import Action, Combatant, Ref, Scene, SecretPart, Stale, View
from bot.rules.core import Refusal, Stats, listed


class OrdersGiven(SecretPart):
    at: dict[str, int]
    """The version at which each kind of order was last given."""


@dataclass(frozen=True, kw_only=True)
class Order(Action):
    open_to_players = True

    seen: int | None = None
    """For a button: the version at which it was made."""

    def claim(self, scene: Scene, subject: int, kind: str) -> Combatant:
        """Refuses a button if the same kind of order has been given since it was made."""
        given = scene[subject].part(OrdersGiven) or OrdersGiven(at={})
        if self.seen is not None and given.at.get(kind, 0) > self.seen:
            raise Stale("That button is out of date: the order has been given since. Use the newest one.")
        return scene.put(scene[subject].with_part(OrdersGiven(at=given.at | {kind: scene.version})))


def was_given_lately(view: View, subject: Combatant, kind: str) -> bool:
    """In this turn, or under `turns:phases` in this phase."""
    given = subject.part(OrdersGiven)
    return given is not None and given.at.get(kind, 0) > view.header.step


def one_of(
    view: View,
    ref: Ref | None,
    fits: Callable[[Stats], bool],
    noun: str,
    preferred: Callable[[Combatant], bool] = lambda _: True,
) -> Combatant:
    """The wall or ship named, or else the only one that can be meant."""
    if ref is not None:
        named = view.find(ref)
        if not fits(named.stats):
            raise Refusal(f"{named.name} is not a {noun}. Name one, or bring one in with /add.")
        return named
    present = [c for c in view.visible() if fits(c.stats)]
    likely = [c for c in present if preferred(c)] or present
    if len(likely) == 1:
        return likely[0]
    if not likely:
        raise Refusal(f"There is no {noun} here. The referee can bring one in with /add.")
    raise Refusal(f"Say which {noun}: {listed((c.name for c in likely), 'or')}.")
