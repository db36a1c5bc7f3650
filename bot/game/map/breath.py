"""A dragon's breath in a battle."""

from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.attack import ShotWasted, spend_attack
from bot.game.combat.conditions import require_in_fight
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Combatant, Event, Ref, Scene, View, Who
from bot.game.map.areas import CaughtToo, cone_of_breath
from bot.game.map.table import has_map, on_the_table, piece_of, spends_wild_shots
from bot.rules.core import CANNOT_STRIKE, Refusal, mixed, rulebook
from bot.rules.map import shapes
from bot.rules.wargame import troops


class Breathed(Event):
    who: Who
    target: Who


def can_breathe(view: View, unit: Combatant) -> bool:
    row = troops.fantastic(unit.stats) if view.rules.spec.has_units and has_map(view) else None
    return row is not None and row.breathes and not unit.stats.missile_weapons


def caught_by_breath(view: View, dragon: Combatant, target: Combatant) -> dict[int, int]:
    cone = cone_of_breath(piece_of(dragon), piece_of(target))
    others = (c for c in on_the_table(view) if c.id != dragon.id and not c.stats.is_object)
    return {c.id: figures for c in others if (figures := shapes.figures_under(piece_of(c), cone))}


@dataclass(frozen=True)
class Breathe(Action):
    label = "attack"
    open_to_players = True

    dragon: int
    target: Ref

    def apply(self, scene: Scene) -> None:
        dragon, target = require_in_fight(scene.own(self.dragon)), require_in_fight(scene.find(self.target))
        if dragon.id == target.id:
            raise Refusal(f"{dragon.name} cannot attack themselves. Name another target.")
        under = caught_by_breath(scene, dragon, target)
        if target.id not in under and not spends_wild_shots(scene):
            raise Refusal(f"That is out of range: a dragon's breath reaches {mixed(rulebook().map.breath[0])} inches.")
        if begin_deed(scene, dragon, "shoot", *CANNOT_STRIKE) is None:
            return
        if dragon.acts.shots:
            scene.remind(dragon, "has already breathed in this turn.")
        spend_attack(scene, scene[dragon.id].did(fired=True, shots=dragon.acts.shots + 1), 0)
        who, whom = scene.who(dragon), scene.who(target)
        scene.emit(
            Breathed(who=who, target=whom) if target.id in under else ShotWasted(who=who, target=whom, limit="range")
        )
        for key, figures in under.items():
            scene.emit(CaughtToo(who=scene.who(scene[key]), figures=figures))
            if troops.standing(scene[key].stats):
                scene.guide(scene[key], "is on the Fantasy Combat Table, so the breath is for the referee to rule on.")
            else:
                harm.deal_hits(scene, key, figures * troops.hits_at_once(scene[key]))
