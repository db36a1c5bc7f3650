"""/brace: a pole weapon set against a charge, and the blow that it gets in first."""

from dataclasses import dataclass

from bot.game.combat import blows
from bot.game.combat.attack import spend_attack
from bot.game.combat.conditions import impose, lift, require_in_fight, require_room
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Blow, Combatant, Ref, Scene
from bot.rules.book.blow_order import BRACED, meets_charge, outreaches
from bot.rules.book.man_to_man import row_in_hand
from bot.rules.combat import Plan, Strike, weapon_for
from bot.rules.core import CANNOT_STRIKE, Condition, Refusal, listed, rulebook


@dataclass(frozen=True)
class Brace(Action):
    label = "setting of a weapon"
    open_to_players = True

    name: Ref | None = None
    charger: Ref | None = None
    """Strikes that charger now, so that the blow can take typed dice."""

    def apply(self, scene: Scene) -> None:
        bracer = scene.own(self.name)
        if scene.rules.spec.set_weapons == "never":
            raise Refusal(f"The {scene.rules.key} rules have no setting of weapons: the weapon in hand is what counts.")
        if row_in_hand(bracer) not in rulebook().book.pole_weapons:
            raise Refusal(
                f"{bracer.name} has no {listed(rulebook().book.pole_weapons, 'or')} in hand to set against a charge."
            )
        if self.charger is not None:
            _strike_now(scene, bracer, require_in_fight(scene.find(self.charger)))
            return
        if scene.dice.has_typed:
            raise Refusal("The dice are for the blow, so say whom it meets, in the charger option.")
        require_room(bracer, BRACED)
        if (ready := begin_deed(scene, bracer, "move", *CANNOT_STRIKE)) is None:
            return
        _note_a_move(scene, ready)
        impose(scene, ready.id, Condition(name=BRACED, until=scene.header.turn), announce=False)
        scene.guide(ready, "is braced: in this turn, a charger with a shorter weapon runs on to the point.")


def _note_a_move(scene: Scene, bracer: Combatant) -> None:
    if bracer.acts.moved:
        scene.remind(bracer, "has moved, and setting a weapon takes the place of a move.")


def _strike_now(scene: Scene, bracer: Combatant, charger: Combatant) -> None:
    if not outreaches(bracer, charger):
        raise Refusal(f"A set weapon strikes first only at a shorter one, and that of {charger.name} is not shorter.")
    if not bracer.able:
        raise Refusal(f"None of {bracer.name} is free to attack.")
    if (ready := begin_deed(scene, bracer, "melee", *CANNOT_STRIKE)) is None:
        return
    if not ready.has(BRACED):
        _note_a_move(scene, ready)
    _strike(scene, *_aimed(scene, ready, charger, single=blows.is_single_combat(scene, ready, charger)))


def _aimed(scene: Scene, bracer: Combatant, charger: Combatant, *, single: bool) -> tuple[Blow, Plan]:
    mode = scene.rules.choose_mode(bracer, charger, single_combat=single, missile=False)
    strike = Strike(mode=mode, weapon=weapon_for(bracer, None, missile=False), figures=bracer.able)
    return blows.aim(scene, bracer, charger, strike)


def _strike(scene: Scene, blow: Blow, plan: Plan) -> None:
    lift(scene, blow.attacker, BRACED, announce=False)
    spend_attack(scene, scene[blow.attacker], int(scene.rules.spec.set_weapons == "first"))
    scene.guide(scene[blow.attacker], "meets the charge with a set weapon, and strikes first.")
    blows.mark_exchange(scene, blow)
    blows.land(scene, blow, plan.roll(scene.dice))


def runs_on_to_the_point(scene: Scene, charge: Blow) -> bool:
    """Whether this attack is a charge that a set weapon will meet."""
    if not charge.strike.charge or scene.rules.spec.set_weapons == "never":
        return False
    charger, bracer = scene[charge.attacker], scene[charge.target]
    if charge.strike.angle in ("rear", "surprise") or not charger.in_fight:
        return False
    return not bracer.has(*CANNOT_STRIKE) and bracer.able > 0 and meets_charge(charger, bracer)


def meet_the_charge(scene: Scene, charge: Blow) -> None:
    if not runs_on_to_the_point(scene, charge):
        return
    charger, bracer = scene[charge.attacker], scene[charge.target]
    try:
        blow, plan = _aimed(scene, bracer, charger, single=charge.strike.mode == "man-to-man")
    except Refusal:
        return  # a charger whom the point cannot harm comes on regardless
    with scene.dice.untyped():
        _strike(scene, blow, plan)


def stop_bracing(scene: Scene, mover: int, charged: bool) -> None:
    lift(scene, mover, BRACED)
