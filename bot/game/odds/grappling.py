"""The odds of a grapple."""

from fractions import Fraction

from bot.game.combat.attack import Attack
from bot.game.combat.conditions import require_free, require_in_fight
from bot.game.combat.grapple import Grapple, grips, strength_of, strength_of_hold
from bot.game.core import Combatant, Scene
from bot.game.odds.questions import VEILED, Asking, Odds, attack_odds, doer_of, require_rollable
from bot.rules.combat.grapple import Contest, members_holding
from bot.rules.combat.pool import whole_dice
from bot.rules.core import QUARTERS, Refusal, listed
from bot.rules.odds.hits import hits_of
from bot.rules.odds.spread import Spread, sum_of
from bot.rules.odds.wrestling import contest_odds


def grapple_odds(asked: Asking, grapple: Grapple) -> list[Odds]:
    scene = asked.scene
    named = [None] if grapple.attackers is None else [c.id for c in scene.find_all(grapple.attackers)]
    attackers = [require_free(doer_of(asked, each), "stunned", *["pinned"] * (len(named) > 1)) for each in named]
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
