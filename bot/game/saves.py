"""Saving throws."""

from bot.game.events import Event, Who
from bot.game.scene import Scene
from bot.game.state import Combatant


class Saved(Event):
    who: Who
    face: int
    needs: int
    bonus: int = 0

    @property
    def passed(self) -> bool:
        return self.face == 6 or (self.face != 1 and self.face + self.bonus >= self.needs)


def roll_saves(scene: Scene, savers: list[Combatant], needs: int, bonus: int = 0) -> list[Saved]:
    """One throw each, and one for a whole group. The caller announces each beside its effect."""
    faces = scene.dice.roll(len(savers))
    return [Saved(who=scene.who(c), face=face, needs=needs, bonus=bonus) for c, face in zip(savers, faces, strict=True)]
