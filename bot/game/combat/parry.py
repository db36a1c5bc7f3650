"""Answering a waiting attack, or holding an attack for the next one."""

from dataclasses import dataclass

from bot.game.combat import blows
from bot.game.combat.attack import offer_again
from bot.game.combat.conditions import require_free
from bot.game.combat.waiting import Fate, fates_in, land_unparried, withdraw
from bot.game.core import Action, Combatant, Event, Ref, Scene, Stale, Waiting, Who
from bot.rules.combat import Strike, cannot_parry
from bot.rules.core import CANNOT_STRIKE, Refusal

_FATES: dict[Fate | None, str] = {
    "parried": "it has already been answered with a parry",
    "taken": "it has already been answered, and the blow was taken",
    "barred": "it has already landed, since no parry was left for it",
    "ignored": "it has already landed, unparried, because the defender did something else",
    "overtaken": "it has already landed, unparried, when the turn ended",
    "timed out": "it has already landed, unparried, when the time to answer ran out",
    "dropped": "it never landed, because one of the two had already left the fight",
    None: "it has already been settled, or the referee undid it",
}


class AttackHeld(Event):
    who: Who


@dataclass(frozen=True)
class AnswerAttack(Action):
    label = "answer to an attack"
    open_to_players = True

    defender: Ref | None = None
    parries: bool = True
    token: int | None = None

    def apply(self, scene: Scene) -> None:
        waiting = self._question(scene)
        if waiting is None and not self.parries:
            raise Refusal("No attack is waiting for an answer.")
        if waiting is None:
            return _hold(scene, scene.own(self.defender, "defender"))
        defender = scene[waiting.blow.target]
        if not scene.controls(defender):
            raise Refusal("That choice is not yours. Only the defender's player or the referee can answer.")
        if scene.dice.has_typed and not (self.parries or scene.is_referee):
            raise Refusal("Taking a blow needs no dice of yours. Leave out rolled.")
        withdraw(scene, waiting, "parried" if self.parries else "taken")
        if self.parries:
            blows.require_parry(scene, waiting.blow)
            blows.parry(scene, waiting.blow, waiting.roll)
        else:
            blows.land(scene, waiting.blow, waiting.roll)
        land_unparried(scene, lambda w: w.blow.target == defender.id and bool(blows.parry_bar(scene, w.blow)), "barred")
        return offer_again(scene, waiting.blow) if scene.narrated else None

    def _question(self, scene: Scene) -> Waiting | None:
        questions = scene.header.waiting
        if self.token is not None:
            if found := next((waiting for waiting in questions if waiting.token == self.token), None):
                return found
            fate = fates_in(scene).get(self.token)
            raise Stale(f"That attack is no longer waiting: {_FATES[fate]}. /encounter log shows what happened.")
        if self.defender is not None:
            defender = scene.own(self.defender)
            return next((waiting for waiting in questions if waiting.blow.target == defender.id), None)
        own = [waiting for waiting in questions if scene[waiting.blow.target].player == scene.actor.user]
        if own or not scene.is_referee:
            character = scene.character()
            return min(own, key=lambda waiting: scene[waiting.blow.target] is not character, default=None)
        if len({waiting.blow.target for waiting in questions}) > 1:
            raise Refusal("Attacks are waiting on several defenders. Say which, in the defender option.")
        return next(iter(questions), None)


def _hold(scene: Scene, defender: Combatant) -> None:
    require_free(defender, *CANNOT_STRIKE)
    if bar := cannot_parry(defender, Strike(mode="man-to-man")) or scene.rules.bars_all_parries(scene.options):
        raise Refusal(f"{defender.name} cannot parry: {bar}.")
    if defender.acts.holding:
        raise Refusal(f"{defender.name} is already holding an attack to parry with.")
    if defender.acts.spent >= scene.rules.spec.attacks_per_turn:
        raise Refusal(f"{defender.name} has no attack left to hold in this turn. Wait for the next.")
    scene.put(defender.did(holding=True, spent=defender.acts.spent + 1))
    scene.emit(AttackHeld(who=scene.who(defender)))


@dataclass(frozen=True)
class TimeOut(Action):
    label = "passing of a deadline"
    open_to_players = True

    def apply(self, scene: Scene) -> None:
        land_unparried(scene, lambda w: w.deadline is not None and w.deadline <= scene.context.now, "timed out")
        if scene.events:
            scene.guide(None, "No answer came in time.")
        scene.sequence.time_passes(scene)
        scene.recorded = bool(scene.events) or scene.header is not scene.before.header
