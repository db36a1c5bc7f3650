"""Archers in the front rank of a unit."""

from bot.game.scene import Scene
from bot.game.state import Combatant
from bot.rules.attack import Strike
from bot.rules.wargame.attacks import shooters


def count_only_archers(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    """So that the result counts those who shot, and not the whole unit."""
    return strike.but(figures=shooters(attacker, strike)) if strike.missile and scene.rules.spec.has_units else strike
