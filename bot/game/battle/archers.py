"""Archers in the front rank of a unit."""

from bot.game import hooks
from bot.game.battle.field import is_battle
from bot.game.scene import Scene
from bot.game.state import Combatant
from bot.rules.attack import Strike
from bot.rules.wargame.attacks import shooters


@hooks.aiming.listen()
def _only_the_archers_shoot(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    """So that the result counts those who shot, and not the whole unit."""
    return strike.but(figures=shooters(attacker, strike)) if strike.missile and is_battle(scene) else strike
