"""What a wizard's spells go on doing once they have landed."""

from bot.game.combat import arrivals
from bot.game.combat.situation import Means
from bot.game.core import Combatant, Scene, SecretPart, View
from bot.game.magic.minds import ChangedSides
from bot.game.wargame import contact
from bot.rules.core import Refusal
from bot.rules.core.fighter import PROTECTED
from bot.rules.wargame.wizardry import IN_CONFUSION, LEVITATING, SHUT_OFF, is_under


class Conjured(SecretPart):
    by: int


def is_shut_off(one: Combatant, other: Combatant) -> bool:
    """Whether a shell against magic lies between them."""
    return is_under(one, SHUT_OFF) != is_under(other, SHUT_OFF)


def refuse_the_spellbound(view: View, attacker: Combatant | None, target: Combatant, means: Means) -> None:
    if not (attacker and means.by_hand and (attacker.conditions or target.conditions) and view.rules.spec.has_units):
        return
    for one, other in ((target, attacker), (attacker, target)):
        if is_under(one, LEVITATING) and not (other.has("flying") or is_under(other, LEVITATING)):
            raise Refusal(one.that("is levitating, and can meet only a flier hand to hand. Missiles still reach."))
    if is_under(target, PROTECTED) and attacker.stats.has("chaotic"):
        raise Refusal(
            target.that("is protected from evil, so no chaotic foe can close with them. Pick another target.")
        )


def tell_of_confusion(scene: Scene, doer: Combatant, deed: str) -> None:
    if doer.conditions and is_under(doer, IN_CONFUSION):
        scene.guide(doer, "is in confusion: the figures that the spell caught must do the opposite of their orders.")


def _is_disturbed(view: View, wizard: Combatant | None) -> bool:
    return wizard is None or not wizard.in_fight or wizard.acts.under_fire or wizard.melee_turn == view.header.turn


def loose_the_conjured(scene: Scene) -> None:
    for creature in list(scene.combatants.values()) if scene.rules.spec.has_units else ():
        bond = creature.part(Conjured)
        if bond and creature.in_fight and _is_disturbed(scene, scene.combatants.get(bond.by)):
            usual = arrivals.PARTY if creature.side == arrivals.FOES else arrivals.FOES
            side = next((side for side in scene.sides() if side != creature.side), usual)
            contact.disengage(scene, creature.id)
            loosed = scene.put(creature.without(Conjured).but(side=side, player=None, melee_turn=None))
            scene.guide(loosed, "breaks free of the wizard who conjured it, and turns on them.")
            scene.emit(ChangedSides(who=scene.who(loosed), side=side))
