"""Saving throws, and /save."""

from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.overrides import MOST_AMOUNT
from bot.game.core import Action, Combatant, Event, Scene, Who
from bot.rules.core import Refusal, checked_bonus, within
from bot.rules.core.expression import roll_expression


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


class SavesCalled(Event):
    who: tuple[Who, ...]
    needs: int
    damage: int = 0


@dataclass(frozen=True)
class Save(Action):
    label = "saving throw"
    open_to_players = True

    names: str | tuple[int, ...]
    needs: int = 4
    bonus: int = 0
    damage: str | None = None

    def apply(self, scene: Scene) -> None:
        within(self.needs, 1, 6, "needs")
        checked_bonus(self.bonus)
        savers = [require_in_fight(scene.require_control(saver)) for saver in scene.find_all(self.names)]
        if thing := next((saver for saver in savers if saver.stats.is_object), None):
            raise Refusal(
                f"{thing.name} is a structure or a ship, and makes no saving throws. Use /siege attack or /hit."
            )
        damage = 0
        if self.damage is not None:
            scene.require_referee("deal damage with a saving throw")
            with scene.dice.untyped():
                damage = within(roll_expression(self.damage, scene.dice).total, 0, MOST_AMOUNT, "damage")
        scene.emit(SavesCalled(who=tuple(map(scene.who, savers)), needs=self.needs, damage=damage))
        for saved in roll_saves(scene, savers, self.needs, self.bonus):
            scene.emit(saved)
            if damage and not saved.passed:
                harm.deal_damage(scene, saved.who.id, damage)
