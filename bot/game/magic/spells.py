"""What a spell does when it lands."""

from collections.abc import Sequence

from bot.game.combat.effects import Cause, take_effect
from bot.game.core import Combatant, DiceTyped, RefereeEvent, Scene, View, Who
from bot.game.magic.wards import Concentrating, appear
from bot.rules.core import Dice, Faces
from bot.rules.magic import Spell, known_spell
from bot.rules.wargame.wizardry import BattleSpell, Rank, battle_spell_name, rank_of, wizardry


class SpellToRule(RefereeEvent):
    """The bot does not know what it does."""

    caster: Who
    spell: str
    note: str = ""
    """What the rules say of it."""


class KeptDice(Dice):
    """Faces that were typed as the spell was begun. The fight has moved on since, so none of them is refused."""

    def __init__(self, faces: Faces, rest: Dice) -> None:
        super().__init__()
        self.kept, self.left, self._rest = faces, list(faces), rest

    @property
    def typed_left(self) -> int:
        return len(self.left)

    def roll(self, count: int, sides: int = 6) -> Faces:
        taken: list[int] = []
        while self.left and len(taken) < count and self.left[0] <= sides:
            taken.append(self.left.pop(0))
        with self._rest.untyped():
            return (*taken, *self._rest.roll(count - len(taken), sides))


def automatic(scene: Scene, typed: str) -> Spell | None:
    """A battle has spells of its own."""
    applied = scene.options.on("spell_effects") and not scene.rules.spec.has_units
    spell = known_spell(typed, scene.server.spells) if applied else None
    return spell if spell and spell.effect else None


def wizard_rank(view: View, caster: Combatant) -> Rank | None:
    """None unless they cast as a wizard in a battle."""
    return rank_of(caster.stats) if view.rules.spec.has_units and view.options.on("spell_effects") else None


def battle_spell(view: View, caster: Combatant, typed: str) -> BattleSpell | None:
    return wizardry().spells.get(battle_spell_name(typed) or "") if wizard_rank(view, caster) else None


def require_first_dice(
    scene: Scene, caster: Combatant, typed: str, targets: Sequence[Combatant], figures: int | None
) -> None:
    """Refuses typed dice that cannot be the spell's first throw, unless the refusal would tell a foe's strength."""
    spell = automatic(scene, typed)
    if not (scene.dice.has_typed and spell and spell.effect and all(map(scene.counts, targets))):
        return
    effect, open_to_it = spell.effect, [each for each in targets if spell.effect.can_catch(each.stats)]
    bands = (band.number for band in effect.catches if any(band.holds(each.stats.hit_dice) for each in open_to_it))
    alone = effect.alone is not None and 1 in (figures, sum(each.health.standing for each in open_to_it))
    in_points = any(each.health.scale != "HD" for each in open_to_it)
    first = (
        next(bands, None) if effect.catches and not alone else (effect.damage or effect.healing) if in_points else None
    )
    if first:
        first.roll(caster.stats.level_or_dice, scene.dice.trial())


def apply_spell(
    scene: Scene, caster: Combatant, spell: Spell, targets: Sequence[Combatant], figures: int | None, typed: Faces
) -> None:
    dice, effect = KeptDice(typed, scene.dice), spell.cast_by(caster.stats)
    in_order = [each for each in scene.combatants.values() if any(each.id == target.id for target in targets)]
    if any(target.side != caster.side for target in targets):
        appear(scene, caster.id)
    cause = Cause.by(caster, dice, figures, is_spell=True)
    take_effect(scene, effect, *scene.sequence.covered(scene, effect, targets[:1], in_order, cause))
    if spell.concentration and effect.condition and scene[caster.id].in_fight:
        held = Concentrating(condition=effect.condition, level=caster.stats.level_or_dice)
        scene.put(scene[caster.id].with_part(held))
    account_for(scene, caster, dice)


def account_for(scene: Scene, caster: Combatant, dice: KeptDice) -> None:
    """Tells the table of typed dice that were used, and the caster of any that were not."""
    if dice.left:
        scene.guide(caster, "typed dice that did not all fit the spell, so the bot rolled any that it needed.")
    if len(dice.left) < len(dice.kept) and DiceTyped() not in scene.events:
        scene.emit(DiceTyped())
