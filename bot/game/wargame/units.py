"""Units on a battlefield: which of them acts, and who stands in its ranks."""

from dataclasses import dataclass

from bot.game.combat.conditions import impose, lift, require_in_fight
from bot.game.core import Action, Combatant, Ref, Scene, View
from bot.rules.combat import Strike
from bot.rules.core import Condition, Refusal, listed
from bot.rules.wargame import troops
from bot.rules.wargame.attacks import shooters


def require_battle(view: View, otherwise: str = "") -> None:
    if not view.rules.spec.has_units:
        advice = f"{otherwise}, or start" if otherwise else "Start"
        raise Refusal(
            f"That belongs to the wargame rules, and these are the {view.header.rules} rules. "
            f"{advice} a battle with /encounter start rules:wargame."
        )


def count_only_archers(scene: Scene, attacker: Combatant, target: Combatant, strike: Strike) -> Strike:
    """So that the result counts those who shot, and not the whole unit."""
    return strike.but(figures=shooters(attacker, strike)) if strike.missile and scene.rules.spec.has_units else strike


def attacking_unit(scene: Scene, named: Ref | None) -> Combatant:
    """Someone who commands an army has no one character to fall back on."""
    attacker = scene.own(named, "attacker")
    if named is None:
        own = [c for c in scene.visible() if c.player == scene.actor.user and c.in_fight]
        characters = [c for c in own if c.is_player_character and not c.stats.has("commander")]
        if len(own) > 1 and characters != [attacker]:
            raise Refusal(f"Say who acts, in the attacker option: {listed((c.name for c in own), 'or', 8)}.")
    return attacker


@dataclass(frozen=True)
class TakeRank(Action):
    label = "change of rank"
    open_to_players = True

    name: Ref
    second: bool = True

    def apply(self, scene: Scene) -> None:
        if not scene.options.on("thirty"):
            raise Refusal(
                "Only the Combat of the Thirty has a second rank. Elsewhere, give /melee the figures in contact."
            )
        for figure in scene.find_all(self.name):
            if require_in_fight(scene.require_control(figure)).has(troops.SECOND_RANK) == self.second:
                raise Refusal(f"{figure.name} is already in the {'second' if self.second else 'front'} rank.")
            if self.second:
                impose(scene, figure.id, Condition(name=troops.SECOND_RANK))
            else:
                lift(scene, figure.id, troops.SECOND_RANK)
