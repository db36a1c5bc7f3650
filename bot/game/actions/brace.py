"""/brace: a pole weapon set against a charge, and the blow that it gets in first."""

from dataclasses import dataclass

from bot.game import blows, hooks
from bot.game.conditions import impose, lift, require_room
from bot.game.scene import Action, Scene
from bot.game.sight import Ref
from bot.game.state import Blow
from bot.game.waiting import set_about
from bot.rules.attack import Strike, weapon_for
from bot.rules.blow_order import BRACED, POLE_ROWS, meets_charge
from bot.rules.fighter import CANNOT_STRIKE, Condition
from bot.rules.man_to_man import row_in_hand
from bot.rules.refusal import Refusal
from bot.rules.words import listed


@dataclass(frozen=True)
class Brace(Action):
    label = "setting of a weapon"
    open_to_players = True

    name: Ref | None = None

    def apply(self, scene: Scene) -> None:
        bracer = scene.own(self.name)
        if scene.rules.spec.set_weapons == "never":
            raise Refusal(f"The {scene.rules.key} rules have no setting of weapons: the weapon in hand is what counts.")
        if row_in_hand(bracer) not in POLE_ROWS:
            raise Refusal(f"{bracer.name} has no {listed(POLE_ROWS, 'or')} in hand to set against a charge.")
        require_room(bracer, BRACED)
        if (ready := set_about(scene, bracer, "move", *CANNOT_STRIKE)) is None:
            return
        if ready.acts.moved:
            scene.remind(ready, "has moved, and setting a weapon takes the place of a move.")
        impose(scene, ready.id, Condition(name=BRACED, until=scene.header.turn), announce=False)
        scene.guide(ready, "is braced: in this turn, a charger with a shorter weapon runs on to the point.")


@hooks.closing.listen()
def _meet_the_charge(scene: Scene, charge: Blow) -> None:
    charger, bracer, terms = scene[charge.attacker], scene[charge.target], scene.rules.spec.set_weapons
    if terms == "never" or not charge.strike.charge or charge.strike.angle in ("rear", "surprise"):
        return
    if not charger.in_fight or bracer.has(*CANNOT_STRIKE) or not bracer.able or not meets_charge(charger, bracer):
        return
    single = charge.strike.mode == "man-to-man"
    mode = scene.rules.choose_mode(bracer, charger, single_combat=single, missile=False)
    strike = Strike(mode=mode, weapon=weapon_for(bracer, None, missile=False), figures=bracer.able)
    try:
        blow, plan = blows.aim(scene, bracer, charger, strike)
    except Refusal:
        return  # a charger whom the point cannot harm comes on regardless
    lift(scene, bracer.id, BRACED, announce=False)
    scene.put(scene[bracer.id].did(spent=bracer.acts.spent + (terms == "first")))
    scene.guide(bracer, "meets the charge with a set weapon, and strikes first.")
    blows.mark_exchange(scene, blow)
    with scene.dice.untyped():
        blows.land(scene, blow, plan.roll(scene.dice))


@hooks.moved.listen()
def _take_up_the_weapon(scene: Scene, mover: int, charged: bool) -> None:
    lift(scene, mover, BRACED)
