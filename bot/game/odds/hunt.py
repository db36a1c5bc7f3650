"""A quick way through the commonest simulation: individuals against one great creature that fights by its cards.

What an attack, a card or a morale check does is asked of the game once for each situation, and remembered.
"""

import random
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from bot.game.combat import harm
from bot.game.combat.morale import CheckMorale
from bot.game.core.scene import Context
from bot.game.core.state import FRESH, Combatant, Encounter
from bot.game.creatures import cards
from bot.game.creatures.nature import Drawn, nature_of
from bot.game.odds import tactic
from bot.game.odds.simulated_scene import SimulatedScene
from bot.rules.combat.morale import MoralePlan
from bot.rules.core.dice import Dice
from bot.rules.core.fighter import Condition
from bot.rules.creatures.cards import Rank, Suit, rank_of, suit_of
from bot.rules.creatures.deck import CreatureAction
from bot.rules.movement import Position


class Hunter(NamedTuple):
    damage: int
    position: Position
    closed: bool
    grabbed: bool
    fallen: bool
    fighting: bool


class Quarry(NamedTuple):
    damage: int
    flying: bool
    lost_ranks: tuple[Rank, ...]
    grounded: bool
    fallen: bool
    fighting: bool


class Exchange(NamedTuple):
    rolled: bool
    hunter: Hunter
    quarry: Quarry


class Card(NamedTuple):
    """With no rank, it is a row of the d6 table."""

    rank: Rank | None
    action: CreatureAction
    suit: Suit


def hunt_for(start: Encounter, context: Context) -> "Hunt | None":
    """None for any other kind of fight."""
    scene = SimulatedScene(start, context)
    rules, everyone = scene.rules, list(scene.combatants.values())
    great = [c for c in everyone if rules.is_fantastic(c)]
    if not rules.spec.creatures_always_act or len(great) != 1 or any(r.at_once for r in context.server.ranks.values()):
        return None
    hunters = [c for c in everyone if c is not great[0]]
    if len({c.side for c in hunters}) != 1 or hunters[0].side == great[0].side:
        return None
    if any(c.is_group or c.stats.is_object for c in everyone) or any(nature_of(c).deck for c in hunters):
        return None
    return Hunt(start, context, hunters, great[0])


class Hunt:
    """What has been learned from the game, for all the fights of one simulation."""

    def __init__(self, start: Encounter, context: Context, hunters: list[Combatant], creature: Combatant) -> None:
        self._start, self._context = start, context
        self.hunters, self.creature = hunters, creature
        scene = SimulatedScene(start, context)
        self.ahead = list(start.combatants).index(creature.id)
        """How many hunters stand before the creature on the board, which orders the dice for initiative."""
        self.followers = [at for at, c in enumerate(hunters) if c in harm.followers(scene, c.side)]
        self.thresholds = [scene.rules.morale_thresholds(c) for c in hunters]
        self.telling_ranks = {weakness.during for weakness in nature_of(creature).weaknesses if weakness.counts}
        self.attack, self.suffer = cache(self._attack), cache(self._suffer)
        self.morale, self.card = cache(self._morale), cache(self._card)

    def can_take_over(self, scene: SimulatedScene) -> bool:
        """Between turns, unless someone has a condition other than those that cards leave."""
        turn, creature = scene.header.turn, scene[self.creature.id]
        drawn = nature_of(creature).face_down
        held = (held for c in self.hunters if scene[c.id].in_fight for held in scene[c.id].conditions)
        return (
            all(each.name in ("prone", "grabbed") and each.until == turn for each in held)
            and all(each.name == "flying" and each.until is not None for each in creature.conditions)
            and scene.header.initiative_turn <= turn
            and not (drawn and drawn.action.at_once)
        )

    def hunter_of(self, c: Combatant) -> Hunter:
        closed, position = self.creature.id in c.closed_with, c.position_to(self.creature.id)
        return Hunter(c.health.damage, position, closed, c.has("grabbed"), c.fallen, c.in_fight)

    def quarry_of(self, c: Combatant) -> Quarry:
        nature = nature_of(c)
        return Quarry(c.health.damage, c.has("flying"), nature.lost_ranks, nature.grounded, c.fallen, c.in_fight)

    def _alone(self, at: int, hunter: Hunter, creature: Combatant, dice: Dice) -> SimulatedScene:
        """A scene of the creature and one hunter."""
        was = self.hunters[at]
        one = was.but(
            health=was.health.but(damage=hunter.damage),
            positions={creature.id: hunter.position},
            closed_with=(creature.id,) * hunter.closed,
            conditions=(Condition(name="grabbed"),) * hunter.grabbed,
            acts=FRESH,
        )
        staged = replace(self._start, combatants={one.id: one, creature.id: creature})
        return SimulatedScene(staged, replace(self._context, dice=dice))

    def _attack(self, at: int, hunter: Hunter, quarry: Quarry, cued: Rank | None, thrown: int) -> Exchange:
        action = self._context.server.action_of(cued or "A")
        drawn = Drawn(token=0, card=f"{cued}♦", action=action, suit="♦", cue="") if cued else None
        nature = nature_of(self.creature).but(face_down=drawn, lost_ranks=quarry.lost_ranks, grounded=quarry.grounded)
        creature = self.creature.with_part(nature).but(
            health=self.creature.health.but(damage=quarry.damage),
            conditions=(Condition(name="flying"),) * quarry.flying,
        )
        scene = self._alone(at, hunter, creature, Dice(random.Random(0), (thrown // 2, thrown - thrown // 2)))
        rolled = tactic.act(scene, scene[self.hunters[at].id])
        return Exchange(rolled, self.hunter_of(scene[self.hunters[at].id]), self.quarry_of(scene[creature.id]))

    def _suffer(self, at: int, hunter: Hunter, action: CreatureAction) -> Hunter:
        scene = self._alone(at, hunter, self.creature, Dice(random.Random(0)))
        cards.suffer(scene, self.hunters[at].id, self.creature.id, action)
        return self.hunter_of(scene[self.hunters[at].id])

    def _morale(self, fighting: tuple[bool, ...]) -> MoralePlan:
        left = [c for c, stands in zip(self.hunters, fighting, strict=True) if stands]
        staged = replace(self._start, combatants={c.id: c for c in (*left, self.creature)})
        scene = SimulatedScene(staged, self._context)
        return CheckMorale().plan(scene, harm.followers(scene, left[0].side))

    def _card(self, card: str) -> Card:
        return Card(rank_of(card), self._context.server.action_of(rank_of(card)), suit_of(card))
