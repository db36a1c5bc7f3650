"""A spell that takes effect on a foe, where the ruleset makes an attack of that."""

from bot.game import blows
from bot.game.actions.cast import Casting, spell_lands
from bot.game.scene import Scene
from bot.game.state import Combatant
from bot.rules.refusal import Refusal


@spell_lands.listen()
def _strike_the_target(scene: Scene, caster: Combatant, casting: Casting) -> None:
    target = scene.combatants.get(casting.target or 0)
    if target is None or not target.in_fight or target.side == caster.side:
        return
    if (strike := scene.rules.spell_attack(target, casting.level)) is None:
        return
    try:
        blow, plan = blows.aim(scene, caster, target, strike)
    except Refusal:
        scene.guide(caster, "finds the creature proof against that spell.")
        return
    with scene.dice.untyped():
        blows.land(scene, blow, plan.roll(scene.dice))
