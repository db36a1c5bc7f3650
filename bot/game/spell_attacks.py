"""A spell that takes effect on a foe, where the ruleset makes an attack of that."""

from bot.game import blows
from bot.game.actions.cast import Casting, attack_of
from bot.game.events import DiceTyped
from bot.game.scene import Scene
from bot.game.state import Combatant
from bot.rules.dice import Dice
from bot.rules.refusal import Refusal


def strike_with_spell(scene: Scene, caster: Combatant, casting: Casting) -> None:
    if casting.target is None or (strike := attack_of(scene, caster, casting)) is None:
        return
    try:
        blow, plan = blows.aim(scene, caster, scene[casting.target], strike)
    except Refusal:
        scene.guide(caster, "finds the creature proof against that spell.")
        return
    with scene.dice.untyped():
        blows.land(scene, blow, plan.roll(Dice(typed=casting.typed) if casting.typed else scene.dice))
    if casting.typed and DiceTyped() not in scene.events:
        scene.emit(DiceTyped())
