"""An /attack between units becomes a melee, or a charge."""

from dataclasses import replace

from bot.game.actions.attack import Attack
from bot.game.actions.charge import Charge
from bot.game.actions.melee import Melee, attacking_unit, mode_between
from bot.game.battle import charges
from bot.game.scene import Action, Scene
from bot.game.state import Combatant
from bot.rules.refusal import Refusal


def _whole_round(scene: Scene, attack: Attack, attacker: Combatant, target: Combatant) -> Melee | None:
    """In the Thirty a button settles first blow and both blows, unless a /duel has begun the round."""
    duel = scene.header.duel(attacker.id, target.id)
    begun = attacker.acts.spent or (duel and duel.turn == scene.header.turn)
    if attack.seen is None or begun or not scene.options.on("thirty"):
        return None
    return Melee(attacker.id, target.id, angle=attack.angle, charge=attack.charge, bonus=attack.bonus, seen=attack.seen)


def melee_for_units(scene: Scene, attack: Attack) -> Action | None:
    """An attack by or on a unit is answered at once, so it is a melee."""
    if not scene.rules.spec.has_units:
        return None
    attacker, targets = attacking_unit(scene, attack.attacker), scene.find_all(attack.target)
    if attack.missile or attack.intent != "kill" or not targets or (target := targets[0]).stats.is_object:
        return None
    if (attack.mode or mode_between(scene, attacker, target)) != "mass":
        return _whole_round(scene, attack, attacker, target)
    if len(targets) > 1:
        raise Refusal("A melee has one target. Fight each with /melee, and give the figures that are in contact.")
    melee = Melee(attacker.id, target.id, attack.figures, angle=attack.angle, charge=attack.charge, seen=attack.seen)
    charging = melee.bout(scene).attackers[0].charge and not charges.declared_on(scene, target)
    if attack.seen is not None and charging and charges.owes_check(scene, attacker, target, attack.angle):
        return Charge(attacker.id, target.id, attack.angle, seen=attack.seen)
    return replace(melee, bonus=attack.bonus, extra_dice=attack.extra_dice, en_masse=True)
