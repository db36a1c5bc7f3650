"""Attacks that wait for a defender's choice, and the moments at which they stop waiting."""

from collections.abc import Callable

from bot.game import blows, hooks
from bot.game.conditions import require_free
from bot.game.scene import Scene
from bot.game.state import Combatant, Waiting
from bot.rules.refusal import Refusal


def withdraw(scene: Scene, waiting: Waiting) -> None:
    scene.set(waiting=tuple(other for other in scene.header.waiting if other.token != waiting.token))


def land_unparried(scene: Scene, which: Callable[[Waiting], bool]) -> None:
    # Each landing may fell its defender, and that withdraws the rest.
    while waiting := next(filter(which, scene.header.waiting), None):
        withdraw(scene, waiting)
        with scene.dice.untyped():
            blows.land(scene, waiting.blow, waiting.roll)


def set_about(scene: Scene, doer: Combatant, deed: str, *bars: str) -> Combatant | None:
    """The doer once any attack waiting on them has landed, or None if that felled them.

    `bars` are the conditions that forbid the deed.
    """
    if turn_away(scene, require_free(doer, *bars)) is None:
        return None
    hooks.acting(scene, scene[doer.id], deed)
    return scene[doer.id]


def turn_away(scene: Scene, doer: Combatant) -> Combatant | None:
    """The doer leaves the attacks that wait on them unanswered. None if those fell them."""
    if any(waiting.blow.target == doer.id for waiting in scene.header.waiting):
        if scene.dice.has_typed and not scene.is_referee:
            # A refusal about the number of dice would give away what the waiting attack does.
            raise Refusal(f"An attack is waiting on {doer.name}. Answer it before you type dice for anything else.")
        land_unparried(scene, lambda waiting: waiting.blow.target == doer.id)
        if not scene[doer.id].in_fight:
            scene.dice.forget_typed()
            scene.guide(doer, "falls before they can act.")
            return None
    return scene[doer.id]


@hooks.turn_ends.listen(order=10)
@hooks.encounter_ends.listen(order=10)
def _land_all(scene: Scene) -> None:
    land_unparried(scene, lambda _: True)


@hooks.left.listen()
def _withdraw_attacks_on(scene: Scene, gone: int) -> None:
    for waiting in scene.header.waiting:
        if waiting.blow.target == gone:
            withdraw(scene, waiting)
