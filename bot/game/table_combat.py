"""What follows a throw on the Fantasy Combat Table."""

from bot.game import harm
from bot.game.scene import Scene
from bot.game.state import Blow
from bot.rules.book.fantasy_table import TableCombatRoll


def kill_or_drive_back(roll: TableCombatRoll, scene: Scene, blow: Blow) -> None:
    if roll.fate == "killed":
        harm.set_health(scene, blow.target, scene[blow.target].health.felled())
    elif roll.fate == "falls back":
        scene.change(blow.target, melee_turn=None)
