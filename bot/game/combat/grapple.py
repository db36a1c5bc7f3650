"""/grapple."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Literal

from pydantic import SerializeAsAny

from bot.game.combat import blows
from bot.game.combat.attack import Attack, spend_attack
from bot.game.combat.conditions import condition_for_turns, impose, lift, require_in_fight
from bot.game.combat.situation import Means, Situation, situation
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Blow, Combatant, Event, Ref, Scene, View, Who
from bot.rules.combat import Plan, Roll, Strike, grapple
from bot.rules.core import CANNOT_GRAPPLE, Condition, Refusal, limits


class Grappled(Event):
    attackers: tuple[Who, ...]
    target: Who
    rolls: tuple[SerializeAsAny[Roll], ...] = ()
    contest: grapple.Contest | None = None
    outcome: Literal["no hold", "won", "lost", "tied", "free", "held"]
    conditions: tuple[str, ...] = ()
    """What the loser suffers."""
    rounds: int = 0


@dataclass(frozen=True)
class Grapple(Action):
    label = "grapple"
    open_to_players = True

    target: Ref
    attackers: Ref | tuple[int, ...] | None = None

    def apply(self, scene: Scene) -> None:
        named = [scene.own(None, "attackers")] if self.attackers is None else scene.find_all(self.attackers)
        target = require_in_fight(scene.find(self.target))
        for attacker in map(scene.require_control, named):
            if attacker.id == target.id:
                raise Refusal(f"{target.name} cannot grapple themselves. Name another target.")
            if attacker.stats.is_object or target.stats.is_object:
                raise Refusal("Walls and ships do not wrestle. Use /siege attack.")
        if (
            scene.rules.is_fantastic(target)
            and "climb" in scene.rules.intents("fantasy")
            and not named[0].has("pinned")
        ):
            if len(named) > 1:
                raise Refusal(target.that("is too great to be wrestled down. Climb on to it one at a time."))
            return Attack(target=target.id, attacker=named[0].id, intent="climb").apply(scene)
        if not named[0].has("pinned"):  # whoever holds them is within reach
            for attacker in named:
                situation(scene, attacker, target, Means(), Situation(attacker.able))
        bars = CANNOT_GRAPPLE if len(named) == 1 else (*CANNOT_GRAPPLE, "pinned")
        attackers = [ready for each in named if (ready := begin_deed(scene, each, "melee", *bars))]
        for attacker in attackers:
            spend_attack(scene, attacker, scene.rules.spec.attacks_per_turn)
            blows.mark_exchange(scene, Blow(attacker=attacker.id, target=target.id, strike=Strike()))
        if attackers and attackers[0].has("pinned"):
            return _break_free(scene, attackers[0], target)
        return _wrestle(scene, attackers, target) if attackers else None


@dataclass(frozen=True)
class Struggle(Action):
    """The grapple of someone who is pinned. It needs no name, since whoever holds them may be unseen."""

    label = "grapple"
    open_to_players = True

    name: Ref | None = None

    def apply(self, scene: Scene) -> None:
        pinned = scene.own(self.name, "attackers")
        if not pinned.has("pinned"):
            raise Refusal(pinned.that("is not pinned. Say whom they grapple, in the target option."))
        # A pin that the referee has ruled has no holder, so the nearest thing is the first foe.
        foes = (c.id for c in scene.in_the_open() if c.side != pinned.side and not c.stats.is_object)
        holder = next(chain(pinned.held_by, foes), None)
        if holder is None:
            raise Refusal(f"Nobody holds {pinned.name}. The referee can end the pin.")
        if ready := begin_deed(scene, pinned, "melee", *CANNOT_GRAPPLE):
            spend_attack(scene, ready, scene.rules.spec.attacks_per_turn)
            blows.mark_exchange(scene, Blow(attacker=ready.id, target=holder, strike=Strike()))
            _break_free(scene, ready, scene[holder])


def strength_of(view: View, fighter: Combatant, members: int = limits.GROUP) -> Fraction:
    return view.rules.grapple_strength(fighter, min(members, fighter.health.standing), view.options)


def grips(view: View, attackers: list[Combatant], target: Combatant) -> list[Plan]:
    """What each attacker rolls to get a hold. Changes nothing."""
    placed = ((each, situation(view, each, target, Means(), Situation(each.able))) for each in attackers)
    return [view.rules.grapple_plan(each, target, where.figures, view.options) for each, where in placed]


def strength_of_hold(view: View, pinned: Combatant, target: Combatant) -> Fraction:
    """What someone who is pinned must beat, in grappling this target."""
    if pinned.held_by and target.id not in pinned.held_by:
        raise Refusal(pinned.that("is pinned, and can only grapple someone who is holding them."))
    holders = pinned.held_by or {target.id: target.health.standing}
    return sum((strength_of(view, view[holder], members) for holder, members in holders.items()), Fraction(0))


def _wrestle(scene: Scene, attackers: list[Combatant], target: Combatant) -> None:
    rolls = [plan.roll(scene.dice) for plan in grips(scene, attackers, target)]
    holders = [
        (each, grapple.members_holding(roll.hits, each.able, each.stats.hit_dice.dice))
        for each, roll in zip(attackers, rolls, strict=True)
        if roll.hits
    ]
    event = Grappled(
        attackers=tuple(map(scene.who, attackers)), target=scene.who(target), rolls=tuple(rolls), outcome="no hold"
    )
    if not holders:
        return scene.emit(event)
    strength = sum((strength_of(scene, each, members) for each, members in holders), Fraction(0))
    result = grapple.contest(strength, strength_of(scene, target), scene.dice)
    after = scene.rules.grapple_aftermath(result)
    outcome = "won" if result.margin > 0 else "lost" if result.margin < 0 else "tied"
    suffered = tuple(condition.name for condition in after.defender or after.attackers)
    scene.emit(event.but(contest=result, outcome=outcome, conditions=suffered, rounds=after.rounds))
    for condition in after.defender:
        _suffer(scene, target, condition, None)
    if scene[target.id].has("pinned") and result.margin > 0:
        scene.change(target.id, held_by=target.held_by | {each.id: members for each, members in holders})
    for each, members in holders:
        for condition in after.attackers:
            _suffer(scene, each, condition, members if members < each.health.standing else None)
    return None


def _suffer(scene: Scene, fighter: Combatant, condition: Condition, members: int | None) -> None:
    if condition.until is not None:
        condition = condition_for_turns(scene, condition.name, condition.until)
    # The headline has said it, unless it holds for only part of a group.
    in_part = members is not None
    impose(scene, fighter.id, condition.but(members=members), announce=in_part, more=in_part)


def _break_free(scene: Scene, pinned: Combatant, target: Combatant) -> None:
    result = grapple.contest(strength_of(scene, pinned), strength_of_hold(scene, pinned, target), scene.dice)
    free = result.margin > 0
    scene.emit(
        Grappled(
            attackers=(scene.who(pinned),), target=scene.who(target), contest=result, outcome="free" if free else "held"
        )
    )
    if free:
        lift(scene, pinned.id, "pinned", announce=False)
