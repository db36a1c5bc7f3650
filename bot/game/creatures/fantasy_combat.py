"""What follows a d6 fantasy roll: above, equal or below."""

import math
from collections.abc import Container, Iterator
from dataclasses import dataclass

from bot.game.combat import harm
from bot.game.combat.conditions import impose, lift
from bot.game.combat.knocks import place
from bot.game.core import Action, Blow, Combatant, Event, Part, Question, Scene, Stale, View, Who
from bot.game.creatures.nature import around, change_nature, nature_of
from bot.rules.core import Condition
from bot.rules.d6.fantasy import FantasyRoll
from bot.rules.movement import Position


class Opening(Part):
    """A tie, whose choice is still to be made."""

    token: int
    creature: int

    def public(self, seen: Container[int]) -> "Opening":
        return self if self.creature in seen else self.but(creature=0)


class OpeningOffered(Event):
    who: Who
    token: int
    position: Position


class Repositioned(Event):
    who: Who
    creature: Who | None = None
    position: Position

    @property
    def people(self) -> list[Who]:
        return [self.who]


class ForcedBack(Event):
    who: Who
    creature: Who


class Subdual(Event):
    creature: Who
    total: int
    needed: int


def follow_fantasy_roll(roll: FantasyRoll, scene: Scene, blow: Blow) -> None:
    attacker, strike = scene[blow.attacker], blow.strike
    position = attacker.position_to(blow.target)
    harm.deal_hits(scene, blow.target, roll.hits)
    afar = bool(strike.distance) if scene.is_staged else position == "far"
    if roll.margin < 0 and not (strike.missile and afar):
        if scene.narrated:
            way = "give a range" if scene.is_staged else "change position to far"
            scene.guide(attacker, "is wounded in the attempt." + f" To shoot in safety, {way}." * strike.missile)
        harm.deal_hits(scene, attacker.id, 1)
    elif roll.margin == 0 and not strike.missile:
        opening = Opening(token=scene.new_id(), creature=blow.target)
        scene.put(attacker.with_part(opening))
        scene.emit(OpeningOffered(who=scene.who(attacker), token=opening.token, position=position))
    elif roll.margin > 0 and strike.intent in ("climb", "disengage"):
        reposition(scene, attacker.id, blow.target, strike.goal or ("on" if strike.intent == "climb" else "far"))
    _weigh_subdual(scene, blow.target, max(roll.margin, 0) if strike.intent == "subdue" else 0)


def _weigh_subdual(scene: Scene, creature_id: int, more: int) -> None:
    """Wounds count too: they lower what the subdual must reach."""
    creature = scene[creature_id]
    total = nature_of(creature).subdual + more
    if not total:
        return
    needed = math.ceil(creature.pooled_hd(creature.health.standing))
    if not creature.in_fight or not (more or total >= needed):
        return
    change_nature(scene, creature_id, subdual=0 if total >= needed else total)
    scene.emit(Subdual(creature=scene.who(creature), total=total, needed=needed))
    if total >= needed:
        impose(scene, creature_id, Condition(name="subdued"), announce=False)


def reposition(scene: Scene, combatant: int, creature: int, position: Position) -> None:
    place(scene, combatant, creature, position)
    if position == "far":
        scene.change(combatant, melee_turn=None)
        lift(scene, combatant, "grabbed", announce=False)
    scene.emit(Repositioned(who=scene.who(scene[combatant]), creature=scene.who(scene[creature]), position=position))


@dataclass(frozen=True)
class TakeOpening(Action):
    label = "choice after a tie"
    open_to_players = True

    combatant: int
    token: int
    position: Position | None
    """None forces the creature back."""

    def apply(self, scene: Scene) -> None:
        chooser = scene.own(self.combatant)
        opening = chooser.part(Opening)
        if opening is None or opening.token != self.token:
            raise Stale("That choice is out of date: it has already been made, or the moment has passed.")
        scene.put(chooser.without(Opening))
        if self.position:
            return reposition(scene, chooser.id, opening.creature, self.position)
        creature = scene[opening.creature]
        for near in around(scene, creature):
            if near.position_to(creature.id) != "on":
                place(scene, near.id, creature.id, "far")
                scene.change(near.id, melee_turn=None)
        return scene.emit(ForcedBack(who=scene.who(chooser), creature=scene.who(creature)))


def open_choices(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for c in noted:
        if opening := c.part(Opening):
            position = c.position_to(opening.creature)
            yield Question(OpeningOffered(who=view.who(c), token=opening.token, position=position), (c.id,))


def close_openings(scene: Scene) -> None:
    for combatant in [c for c in scene.combatants.values() if c.part(Opening)]:
        scene.put(combatant.without(Opening))


def drop_openings(scene: Scene, gone: int) -> None:
    for combatant in [c for c in scene.combatants.values() if c.parts]:
        if (opening := combatant.part(Opening)) and gone in (combatant.id, opening.creature):
            scene.put(combatant.without(Opening))
