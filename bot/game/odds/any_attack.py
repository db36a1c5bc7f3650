"""/odds attack, which answers for /attack, /shoot, /grapple and /siege attack."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal, NamedTuple

from bot.game.combat.attack import Attack
from bot.game.combat.conditions import require_free, require_in_fight
from bot.game.combat.grapple import Grapple, grips, strength_of, strength_of_hold
from bot.game.core import Combatant, Context, Encounter, Ref, Scene
from bot.game.creatures.nature import is_creature
from bot.game.odds.questions import VEILED, Asking, Odds, asking, attack_odds, doer_of, require_rollable
from bot.game.siege.attack import SiegeAttack
from bot.rules.combat import weapon_for, whole_dice
from bot.rules.combat.grapple import Contest, members_holding
from bot.rules.core import CANNOT_GRAPPLE, QUARTERS, Refusal, capitalized, listed, vocabulary
from bot.rules.odds.felling import chance_to_fell
from bot.rules.odds.hits import hits_of
from bot.rules.odds.spread import Spread, sum_of
from bot.rules.odds.wrestling import contest_odds
from bot.rules.siege import MeasuredPlan, can_harm, own_engines

Way = Literal["mass", "man-to-man", "fantasy", "missile", "grapple", "siege"]


class Answer(NamedTuple):
    odds: list[Odds]
    secrets_left_out: bool
    """The reader is a player and the target a creature, which may have secrets whether it does or not."""


@dataclass(frozen=True)
class AnyAttack:
    attack: Attack
    """With its parties as they were typed."""
    way: Way | None = None
    engine: str | None = None
    scatter: bool = False

    def answer(self, encounter: Encounter | None, context: Context) -> Answer:
        target, attacker = self.attack.target, self.attack.attacker
        assert isinstance(target, str)
        assert not isinstance(attacker, int)
        unmanned = attacker is None and self.engine is not None
        asked, (whom, *who) = asking([target] if unmanned else [target, attacker], encounter, context)
        assert whom is not None
        odds = self._odds(asked, whom, who[0] if who else None)
        creature = any(is_creature(asked.scene, c) for c in asked.scene.find_all(whom))
        return Answer(asked.remarked(odds), creature and not asked.known.whole)

    def _odds(self, asked: Asking, target: Ref, attacker: Ref | None) -> list[Odds]:
        attack = replace(self.attack, target=target, attacker=attacker)
        if self.way == "grapple":
            return grapple_odds(asked, Grapple(target, attacker))
        if self.way == "siege" or self.engine or self._by_or_at_an_object(asked, attack):
            shot = SiegeAttack(target, self.engine or "", attacker, attack.bonus, scatter=self.scatter)
            return siege_odds(asked, replace(shot, distance=attack.distance, figures=attack.figures))
        mode = None if self.way == "missile" else self.way
        return attack_odds(asked, replace(attack, mode=mode, missile=self._is_shot(asked, attack)))

    def _by_or_at_an_object(self, asked: Asking, attack: Attack) -> bool:
        parties = (*asked.scene.find_all(attack.target), doer_of(asked, attack.attacker))
        return any(party.stats.is_object for party in parties)

    def _is_shot(self, asked: Asking, attack: Attack) -> bool:
        """By what was asked, or else by the weapon: someone with only a bow means to shoot it."""
        if self.way == "missile" or attack.distance is not None or attack.indirect or attack.cover:
            return True
        weapon = weapon_for(doer_of(asked, attack.attacker), attack.weapon, missile=False)
        return weapon is not None and not vocabulary.word(weapon.name).melee and not (attack.charge or attack.parry)


def grapple_odds(asked: Asking, grapple: Grapple) -> list[Odds]:
    scene = asked.scene
    named = [None] if grapple.attackers is None else [c.id for c in scene.find_all(grapple.attackers)]
    attackers = [require_free(doer_of(asked, each), *CANNOT_GRAPPLE, *["pinned"] * (len(named) > 1)) for each in named]
    target = require_in_fight(scene.find(grapple.target))
    if target in attackers:
        raise Refusal(f"{target.name} cannot grapple themselves. Name another target.")
    if any(party.stats.is_object for party in (*attackers, target)):
        raise Refusal("Walls and ships do not wrestle. Use mode: siege.")
    if asked.known.veiled & {target.id, *attackers[0].held_by}:
        raise Refusal(VEILED)
    if attackers[0].has("pinned"):
        return [_breaking_free(scene, attackers[0], target)]
    if scene.rules.is_fantastic(target) and "climb" in scene.rules.intents("fantasy"):
        return attack_odds(asked, Attack(target.id, attackers[0].id, intent="climb"))
    return [_wrestling(scene, attackers, target)]


def _wrestling(scene: Scene, attackers: list[Combatant], target: Combatant) -> Odds:
    plans = grips(scene, attackers, target)
    require_rollable(plans)

    def holding(each: Combatant, hits: Spread) -> Spread:
        members = hits.map(lambda count: members_holding(count, each.able, each.stats.hit_dice.dice))
        return members.map(lambda count: count and int(strength_of(scene, each, count) * QUARTERS))

    quarters = sum_of([holding(each, hits_of(plan)) for each, plan in zip(attackers, plans, strict=True)])
    dice = quarters.map(lambda held: held and whole_dice(Fraction(held, QUARTERS))[0])
    (wins, ties, loses), exact = contest_odds(dice, whole_dice(strength_of(scene, target))[0])

    def suffered(ours: int, theirs: int) -> str:
        after = scene.rules.grapple_aftermath(Contest(attackers=(ours,), defender=(theirs,)))
        return listed(condition.name for condition in after.defender or after.attackers)

    outcomes = {
        f"target {suffered(2, 1)}": wins,
        "they struggle": ties,
        f"thrown off, {suffered(1, 2)}": loses,
        "no grip": 1 - dice.at_least(1),
    }
    names = listed((each.name for each in attackers), most=3)
    return Odds(
        names, "grappling", target.name, plan=plans[0] if len(plans) == 1 else None, outcomes=outcomes, exact=exact
    )


def _breaking_free(scene: Scene, pinned: Combatant, target: Combatant) -> Odds:
    holding = strength_of_hold(scene, pinned, target)
    (free, _, _), exact = contest_odds(
        Spread.certain(whole_dice(strength_of(scene, pinned))[0]), whole_dice(holding)[0]
    )
    return Odds(pinned.name, "grappling", target.name, outcomes={"free": free, "still pinned": 1 - free}, exact=exact)


def siege_odds(asked: Asking, attack: SiegeAttack) -> list[Odds]:
    """With no engine named, it is the first of the attacker's own that can do harm."""
    scene = asked.scene
    if not attack.engine:
        target = scene.find(attack.target)
        engines = own_engines(doer_of(asked, attack.attacker).stats)
        if (engine := next((each for each in engines if can_harm(each, target)), None)) is None:
            raise Refusal(f"Say what strikes {target.name}, in the engine option: such as catapult, or fireball.")
        attack = replace(attack, engine=engine.name)
    if attack.attacker is not None:
        scene, attack = asked.refereed, replace(attack, attacker=doer_of(asked, attack.attacker).id)
    shot = attack.aimed(scene)
    health = None if shot.target.id in asked.known.veiled else shot.target.health
    hits = dealt = hits_of(shot.plan)
    remarks = []
    if isinstance(shot.plan, MeasuredPlan):
        points = shot.plan.points
        dealt = hits.map(lambda count: count * (points or 1))
        remarks = [f"A hit costs it {points} points."] * bool(points)
        remarks += ["The players measure whether it lands. With scatter, the dice decide."] * (not shot.plan.scatter)
    fells, exact = chance_to_fell(dealt, health) if health else (None, True)
    doer = shot.attacker.name if shot.attacker else capitalized(shot.engine.name)
    return [
        Odds(
            doer,
            "attacking",
            shot.target.name,
            shot.plan,
            hits,
            health=health,
            fells=fells,
            exact=exact,
            remarks=remarks,
        )
    ]
