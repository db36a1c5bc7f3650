"""The one question that every attack asks: how does the attacker stand to the target?"""

from typing import NamedTuple

from bot.game.core import Combatant, View
from bot.rules.combat import Angle, Intent
from bot.rules.core import Refusal


class Means(NamedTuple):
    """How an attack would get there. By default it is a blow or a grip."""

    missile: bool = False
    engine: str | None = None
    intent: Intent = "kill"
    weapon: str | None = None
    in_passing: bool = False
    angle_typed: bool = False
    figures_typed: bool = False
    ruled: bool = False
    """What was typed is the referee's, whoever now calls for the blow."""

    @property
    def by_hand(self) -> bool:
        return not (self.missile or self.engine)


class Situation(NamedTuple):
    figures: int = 1
    """Those who are in contact, or who shoot. For an engine, those in its hit area."""
    angle: Angle = "front"
    distance: int | None = None
    cover: bool = False
    indirect: bool = False


class MeasuredByTheMap(Refusal):
    def __init__(self, option: str) -> None:
        super().__init__(f"The map measures that, and only the referee can overrule it. Leave out {option}.")


def situation(view: View, attacker: Combatant | None, target: Combatant, means: Means, typed: Situation) -> Situation:
    """Refuses a target that is out of reach. A map measures the rest, and without one it is as it was typed.

    An engine that is not on the board has no attacker.
    """
    placed = view.sequence.measured(view, attacker, target, means, typed)
    view.sequence.reaching(view, attacker, target, means)
    return placed


def spare_heroes_in_melee(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if means.missile and view.rules.shelters_from_missiles(target) and target.engaged(view.header.turn):
        raise Refusal(f"{target.name} is a hero in melee, and cannot be shot at. Pick another target.")


def is_overhead(attacker: Combatant, target: Combatant) -> bool:
    return target.has("flying") and attacker.position_to(target.id) != "on" and not attacker.has("flying")


def refuse_fliers(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    """Getting away from a creature takes no reach, though it be overhead."""
    if attacker and means.by_hand and means.intent != "disengage" and is_overhead(attacker, target):
        raise Refusal(target.that("is flying, out of reach of all but missiles and those on it. Shoot, or wait."))
