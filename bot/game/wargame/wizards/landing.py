"""A wizard's spell as it lands: the throw for its complexity, and then what it does."""

from dataclasses import replace

from bot.game.combat.conditions import ConditionSet
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.harm import NoEffect
from bot.game.core import Combatant, Event, Scene, Who
from bot.game.magic import Casting
from bot.game.magic.spells import KeptDice, SpellToRule, account_for, battle_spell, wizard_rank
from bot.game.magic.wards import appear
from bot.game.wargame.wizards import missiles
from bot.game.wargame.wizards.repertoire import take_the_turn
from bot.game.wargame.wizards.spellbound import Conjured, is_shut_off, loose_the_conjured
from bot.rules.combat.effects import Effect
from bot.rules.core import Faces
from bot.rules.wargame import wizardry
from bot.rules.wargame.wizardry import BATTLE_CONDITIONS, SHUT_OFF, BattleSpell, Timing


class ComplexityThrown(Event):
    who: Who
    spell: str
    complexity: int
    faces: Faces
    needs: int
    timing: Timing


def throw_for_complexity(scene: Scene, caster: Combatant, casting: Casting) -> Casting | None:
    """A late spell is put back for the next turn, when it takes no second throw."""
    if (rank := wizard_rank(scene, caster)) is None:
        return casting
    take_the_turn(scene, caster.id)
    spell = battle_spell(scene, caster, casting.spell)
    if spell is None or spell.complexity is None or casting.late:
        return casting
    dice, needs = KeptDice(casting.typed, scene.dice), rank.needs(spell.complexity)
    timing = wizardry.timing_of(needs, sum(faces := dice.roll(2)))
    who = scene.who(caster)
    scene.emit(
        ComplexityThrown(
            who=who, spell=casting.spell, complexity=spell.complexity, faces=faces, needs=needs, timing=timing
        )
    )
    account_for(scene, caster, dice)
    casting = casting.but(typed=())
    if timing == "late":
        scene.put(scene[caster.id].with_part(casting.but(turn=scene.header.turn + 1, late=True)))
    return casting if timing == "at once" else None


def stop_at_shells(scene: Scene, caster: Combatant, casting: Casting) -> Casting | None:
    """It holds for any caster and any spell, but for the one that makes a shell."""
    spell = battle_spell(scene, caster, casting.spell)
    if spell and spell.effect and spell.effect.condition == SHUT_OFF:
        return casting
    named = _aimed_at(scene, caster, casting, spell)
    barred = [c for c in named if is_shut_off(caster, c)]
    if not barred and (named or not wizardry.is_under(caster, SHUT_OFF)):
        return casting
    for target in barred:
        scene.guide(target, "is on the other side of a shell against magic, which stops the spell.")
    if not named:
        scene.guide(caster, "is inside a shell against magic, which stops the spell.")
    left = [c.id for c in named if c not in barred]
    return casting.but(target=left[0], others=tuple(left[1:])) if left else None


def _aimed_at(scene: Scene, caster: Combatant, casting: Casting, spell: BattleSpell | None) -> list[Combatant]:
    named = casting.targets(scene)
    if spell is None:
        return named
    if spell.on == "caster" or (spell.helps and not named):
        return [caster]
    if spell.on == "caster and targets":
        return [caster, *(c for c in named if c.id != caster.id)]
    return named[:1] if spell.on == "one unit" else named


def work_spell(scene: Scene, caster: Combatant, casting: Casting) -> None:
    spell, rank = battle_spell(scene, caster, casting.spell), wizard_rank(scene, caster)
    if spell is None or rank is None:
        return
    named, effect = _aimed_at(scene, caster, casting, spell), wizardry.effect_as_typed(spell, casting.spell)
    if spell.on in ("caster", "one unit") and {c.id for c in casting.targets(scene)} - {c.id for c in named}:
        scene.guide(caster, f"can cast that spell only on {'themselves' if spell.on == 'caster' else spell.on}.")
    ids = {c.id for c in named if not c.stats.is_object}  # a wall has the siege rules
    targets = [c for c in scene.combatants.values() if c.id in ids]
    dice = KeptDice(casting.typed, scene.dice)
    cause = Cause.by(caster, dice, casting.figures, is_spell=True)
    if any(target.side != caster.side for target in targets):
        appear(scene, caster.id)
    if effect and spell.complexity is None:
        targets, cause = scene.sequence.covered(scene, effect, named[:1], targets, cause)
        missiles.hurl(scene, effect, targets, cause, rank)
        loose_the_conjured(scene)  # the turn may end before the action does, and forget who was under fire
    elif effect and targets:
        _enchant(scene, spell, effect, targets, cause)
    account_for(scene, caster, dice)
    if effect is None or spell.needs_ruling or not named:
        scene.emit(SpellToRule(caster=scene.who(caster), spell=casting.spell, note=spell.note))


def _enchant(scene: Scene, spell: BattleSpell, effect: Effect, targets: list[Combatant], cause: Cause) -> None:
    caster = cause.source
    assert caster
    spared = [c for c in targets if spell.ordinary_only and not wizardry.is_ordinary(c.stats)]
    for target in spared:
        scene.emit(NoEffect(who=scene.who(target)))
    if spell.on == "one unit":
        cause = replace(cause, figures=cause.figures or targets[0].health.standing)
    present, told = set(scene.combatants), len(scene.events)
    take_effect(scene, effect, [c for c in targets if c not in spared], cause)
    for newcomer in [c for c in scene.combatants.values() if effect.summons and c.id not in present]:
        scene.put(newcomer.with_part(Conjured(by=caster.id)))
    if effect.condition in BATTLE_CONDITIONS:  # from a spell, these are more than labels
        scene.events[told:] = [e.but(is_label=False) if isinstance(e, ConditionSet) else e for e in scene.events[told:]]
