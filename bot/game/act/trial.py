"""Trying an action without keeping it, to learn whether the rules allow it."""

import random

from bot.game.core import Action, Actor, Combatant, Context, Encounter, Scene, Server, View
from bot.rules.core import Dice, Refusal

_NOWHERE = -1
_NO_SERVER = Server()


class _Trial(Scene):
    narrated = False

    def remind(self, about: Combatant, text: str) -> None:
        super().remind(about, text)
        if self.events[-1].bends_a_rule:
            raise Refusal(about.that(text))


def trial_scene(view: View, actor: Actor | None = None) -> Scene:
    """A copy of what the view holds, with no waiting attack, on which anything can be tried."""
    encounter = Encounter(_NOWHERE, 0, 0, 0, view.header.but(waiting=()), view.combatants)
    scene = _Trial(encounter, Context(actor or view.actor, Dice(random.Random(0)), _NO_SERVER))
    scene.steered = view.steered
    return scene


def objection(view: View, action: Action, actor: Actor | None = None) -> str | None:
    """Why the action would be refused, or go ahead with a note that it bends a rule. None if it is legal.

    It is tried on what the view holds. So given a `Sight`, the answer rests on nothing that its reader may not know.
    """
    scene = trial_scene(view, actor)
    try:
        action.apply(scene)
    except Refusal as refusal:
        return str(refusal)
    return "That has been done already in this turn." if any(event.bends_a_rule for event in scene.events) else None


def owner_may(view: View, doer: int | None, action: Action) -> bool:
    """For a button that everyone sees: whether it is legal for the doer's player, or else for the referee."""
    player = view[doer].player if doer is not None else None
    return objection(view, action, Actor(player or next(iter(view.header.referees), 0))) is None
