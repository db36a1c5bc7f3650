"""Moments that mechanics react to, so that none has to be named by the code that causes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, ParamSpec, TypeVar

if TYPE_CHECKING:
    from bot.game.scene import Scene
    from bot.game.state import Blow, Combatant, Waiting
    from bot.rules.attack import Roll, Strike
    from bot.rules.ruleset import Phase

P = ParamSpec("P")
R = TypeVar("R")


class Hook(Generic[P, R]):
    def __init__(self) -> None:
        self._ranked: list[tuple[int, str, Callable[P, R]]] = []
        self.listeners: list[Callable[P, R]] = []

    def listen(self, order: int = 50) -> Callable[[Callable[P, R]], Callable[P, R]]:
        """Lower orders run first."""

        def add(listener: Callable[P, R]) -> Callable[P, R]:
            self._ranked.append((order, f"{listener.__module__}.{listener.__qualname__}", listener))
            self._ranked.sort(key=lambda entry: entry[:2])
            self.listeners = [each for _, _, each in self._ranked]
            return listener

        return add

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> list[R]:
        return [listener(*args, **kwargs) for listener in self.listeners]


entered: Hook[[Scene, list[int]], None] = Hook()
"""These combatants have been added by one command."""
left: Hook[[Scene, int], None] = Hook()
"""A combatant has fallen or left the fight, or is about to be removed."""
hiding: Hook[[Scene, Combatant], None] = Hook()
"""A combatant in the open is being hidden. A listener may refuse."""
acting: Hook[[Scene, Combatant, str], None] = Hook()
"""A combatant sets about one of the deeds that phases allow."""
aiming: Hook[[Scene, Combatant, Combatant, Strike], Strike] = Hook()
"""Attacker and target, before any die. Each listener passes the strike on, amends it or refuses it."""
attack_begins: Hook[[Scene, Combatant, Strike], None] = Hook()
"""Once, however many targets share the attack."""
closing: Hook[[Scene, Blow], None] = Hook()
"""An attack is about to be rolled, and its target may get a blow in first."""
attacked: Hook[[Scene, Blow], None] = Hook()
"""An attack has been made, whatever comes of it."""
parry_asked: Hook[[Scene, Waiting], None] = Hook()
landed: Hook[[Scene, Blow, Roll], None] = Hook()
"""An attack's hits have been dealt."""
moved: Hook[[Scene, int, bool], None] = Hook()
"""A combatant has moved, and whether it charged."""
round_begins: Hook[[Scene, tuple[int, int]], None] = Hook()
"""Two duellists begin a round after their first."""
rested: Hook[[Scene, int], None] = Hook()
"""A combatant has said that it rests in this turn."""
condition_lifted: Hook[[Scene, int, str], None] = Hook()
next_pressed: Hook[[Scene], None] = Hook()
phase_begins: Hook[[Scene, Phase], None] = Hook()
"""Also for a phase that is skipped."""
turn_ends: Hook[[Scene], None] = Hook()
turn_begins: Hook[[Scene], None] = Hook()
encounter_ends: Hook[[Scene], None] = Hook()
