"""What invisibility, blessings, protections and a wall of fire do to attacks, and when such spells end."""

from bot.game.combat.conditions import lift
from bot.game.combat.effects import Cause, take_effect
from bot.game.combat.situation import Means
from bot.game.combat.specials import specials_of
from bot.game.core import Blow, Combatant, Part, Scene, View
from bot.rules.combat import Roll, Strike, modifiers
from bot.rules.combat.effects import is_among
from bot.rules.core import CANNOT_STRIKE, Refusal, rulebook
from bot.rules.core.fighter import BLESSED, BLIGHTED, INVISIBLE, PROTECTED, PROTECTED_FROM_GOOD, WALLED


class Concentrating(Part):
    condition: str
    level: int
    """Of the caster, by which the spell's own conditions are known."""


def require_seen(attacker: Combatant | None, target: Combatant) -> None:
    if attacker and target.conditions and target.side != attacker.side and target.has(INVISIBLE):
        raise Refusal(
            target.that("is invisible, and cannot be picked as a target. The referee can end that with /condition.")
        )


def _crosses_the_wall(attacker: Combatant, target: Combatant) -> bool:
    return attacker.has_any(WALLED) != target.has_any(WALLED)


def refuse_the_warded(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if attacker is None or not (attacker.conditions or target.conditions):
        return
    require_seen(attacker, target)
    if not means.by_hand:
        return
    if target.foremost_has(PROTECTED, PROTECTED_FROM_GOOD) and specials_of(view, attacker).enchanted:
        raise Refusal(f"{target.name} is protected, and out of reach of an enchanted monster. Pick another target.")
    least = rulebook().magic.wall.bars_under_hd
    if _crosses_the_wall(attacker, target) and attacker.stats.hit_dice.dice < least:
        raise Refusal(
            f"A wall of fire stands between {attacker.name} and {target.name}, and bars all under {least} HD."
        )


def cross_the_wall(scene: Scene, blow: Blow) -> None:
    """The attacker is burned, and is then on the target's side of it."""
    attacker, target = scene[blow.attacker], scene[blow.target]
    if blow.strike.missile or not (attacker.conditions or target.conditions) or not _crosses_the_wall(attacker, target):
        return
    wall = rulebook().magic.wall
    scene.guide(attacker, "goes through the wall of fire.")
    effect = wall.undead_crossing if is_among(attacker.stats, "undead") else wall.crossing
    with scene.dice.untyped():
        take_effect(scene, effect, [attacker], Cause(1, scene.dice, attacker.health.standing))
    lift(scene, attacker.id, WALLED, announce=False)
    inside = [held.but(members=None, at=()) for held in target.conditions if held.name == WALLED][:1]
    scene.put(scene[attacker.id].with_conditions((*scene[attacker.id].conditions, *inside)))


def add_blessings(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    if not (attacker.conditions or target.conditions):
        return strike
    magic, stats = rulebook().magic, attacker.stats
    warded = (stats.has("chaotic") and target.foremost_has(PROTECTED)) or (
        stats.has("lawful") and target.foremost_has(PROTECTED_FROM_GOOD)
    )
    applied = modifiers(
        (BLESSED, magic.blessing * attacker.has_any(BLESSED)),
        (BLIGHTED, -magic.blessing * attacker.has_any(BLIGHTED)),
        ("protection", -magic.protection * warded),
    )
    return strike.but(extras=(*strike.extras, *applied))


def appear(scene: Scene, attacker: int) -> None:
    if scene[attacker].has_any(INVISIBLE) and not specials_of(scene, scene[attacker]).unseen:
        lift(scene, attacker, INVISIBLE)


def end_spells_by_acting(scene: Scene, doer: Combatant, deed: str) -> None:
    if doer.conditions and deed in ("melee", "shoot", "pass-through", "siege"):
        appear(scene, doer.id)
    if doer.parts and deed != "rest":
        stop_concentrating(scene, doer.id)


def end_spells_by_a_hit(scene: Scene, blow: Blow, roll: Roll) -> None:
    if scene[blow.target].parts and roll.hits:
        stop_concentrating(scene, blow.target)


def end_spells_of_the_helpless(scene: Scene, victim: int, condition: str, source: Combatant | None) -> None:
    if scene[victim].has(*CANNOT_STRIKE):
        stop_concentrating(scene, victim)


def stop_concentrating(scene: Scene, caster: int) -> None:
    if (spell := scene[caster].part(Concentrating)) is None:
        return
    scene.guide(scene.put(scene[caster].without(Concentrating)), "stops concentrating, and the spell ends.")
    for each in list(scene.combatants.values()):
        if any((held.name, held.caster_level) == (spell.condition, spell.level) for held in each.conditions):
            lift(scene, each.id, spell.condition)
