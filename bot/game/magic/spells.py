"""What a spell does when it lands."""

from collections.abc import Sequence

from bot.game.combat.effects import Cause, take_effect
from bot.game.core import Combatant, DiceTyped, RefereeEvent, Scene, View, Who
from bot.rules.core import Dice, Faces
from bot.rules.magic import Spell, known_spell


class SpellToRule(RefereeEvent):
    """The bot does not know what it does."""

    caster: Who
    spell: str


class KeptDice(Dice):
    """Faces that were typed as the spell was begun. The fight has moved on since, so none of them is refused."""

    def __init__(self, faces: Faces, rest: Dice) -> None:
        super().__init__()
        self.left, self._rest = list(faces), rest

    @property
    def typed_left(self) -> int:
        return len(self.left)

    def roll(self, count: int, sides: int = 6) -> Faces:
        taken: list[int] = []
        while self.left and len(taken) < count and self.left[0] <= sides:
            taken.append(self.left.pop(0))
        with self._rest.untyped():
            return (*taken, *self._rest.roll(count - len(taken), sides))


def automatic(view: View, typed: str) -> Spell | None:
    return known_spell(typed) if view.options.on("spell_effects") else None


def apply_spell(
    scene: Scene, caster: Combatant, spell: Spell, targets: Sequence[Combatant], figures: int | None, typed: Faces
) -> None:
    dice = KeptDice(typed, scene.dice)
    in_order = [each for each in scene.combatants.values() if any(each.id == target.id for target in targets)]
    take_effect(scene, spell.cast_by(caster.stats), in_order, Cause(caster.stats.level_or_dice, dice, figures))
    if dice.left:
        scene.guide(caster, "typed dice that did not all fit the spell, so the bot rolled any that it needed.")
    if len(dice.left) < len(typed) and DiceTyped() not in scene.events:
        scene.emit(DiceTyped())
