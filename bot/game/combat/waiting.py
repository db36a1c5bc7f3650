"""Attacks that wait for a defender's choice, and the moments at which they stop waiting."""

import random
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from bot.game.combat import blows
from bot.game.combat.conditions import require_free
from bot.game.core import Combatant, Scene, SecretPart, Waiting
from bot.game.play import play
from bot.rules.core import Dice, Refusal

Fate = Literal["parried", "taken", "barred", "ignored", "overtaken", "timed out", "dropped"]
FATES_KEPT = 6


class Settled(SecretPart):
    """What became of the latest questions, by token, for whoever presses their buttons afterwards."""

    fates: dict[int, Fate] = {}


def fates_in(scene: Scene) -> dict[int, Fate]:
    return scene.header.part_or_blank(Settled).fates


def withdraw(scene: Scene, waiting: Waiting, fate: Fate) -> None:
    scene.set(waiting=tuple(other for other in scene.header.waiting if other.token != waiting.token))
    if scene.narrated:
        fates = [*fates_in(scene).items(), (waiting.token, fate)]
        scene.remember(Settled(fates=dict(fates[-FATES_KEPT:])))


def land_unparried(scene: Scene, which: Callable[[Waiting], bool], fate: Fate) -> None:
    # Each landing may fell its defender, and that withdraws the rest.
    while waiting := next(filter(which, scene.header.waiting), None):
        withdraw(scene, waiting, fate)
        with scene.dice.untyped():
            blows.land(scene, waiting.blow, waiting.roll)


def begin_deed(scene: Scene, doer: Combatant, deed: str, *bars: str) -> Combatant | None:
    """The doer once any attack waiting on them has landed, or None if that felled them.

    `bars` are the conditions that forbid the deed.
    """
    if land_ignored_attacks(scene, require_free(doer, *bars)) is None:
        return None
    scene.sequence.acting(scene, scene[doer.id], deed)
    return scene[doer.id]


def land_ignored_attacks(scene: Scene, doer: Combatant) -> Combatant | None:
    """The doer leaves the attacks that wait on them unanswered. None if those fell them."""
    if any(waiting.blow.target == doer.id for waiting in scene.header.waiting):
        if scene.dice.has_typed and not scene.is_referee:
            # A refusal about the number of dice would give away what the waiting attack does.
            raise Refusal(f"An attack is waiting on {doer.name}. Answer it before you type dice for anything else.")
        _require_legal(scene)
        land_unparried(scene, lambda waiting: waiting.blow.target == doer.id, "ignored")
        if not scene[doer.id].in_fight:
            scene.dice.forget_typed()
            scene.guide(doer, "falls before they can act.")
            return None
    return scene[doer.id]


def _require_legal(scene: Scene) -> None:
    """Tries the action with nothing waiting, and discards the result.

    Otherwise a mistaken command would be refused only when the blow was not fatal, which tells its dice.
    """
    action, scene.action_to_dry_run, before = scene.action_to_dry_run, None, scene.before
    if action and before.header.waiting:
        unthreatened = replace(before, header=before.header.but(waiting=()))
        play(unthreatened, action, replace(scene.context, dice=Dice(random.Random(0))))


def land_waiting_attacks(scene: Scene) -> None:
    """One that a standing order has only just made waits on, so that its target can answer it."""
    land_unparried(scene, lambda waiting: not scene.is_new(waiting.token), "overtaken")


def withdraw_attacks_on(scene: Scene, gone: int) -> None:
    for waiting in scene.header.waiting:
        if waiting.blow.target == gone:
            withdraw(scene, waiting, "dropped")
