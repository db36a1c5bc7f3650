"""The odds of a siege attack."""

from dataclasses import replace

from bot.game.odds.questions import Asking, Odds, doer_of
from bot.game.siege.attack import SiegeAttack
from bot.rules.core import Refusal, capitalized
from bot.rules.odds.felling import chance_to_fell
from bot.rules.odds.hits import hits_of
from bot.rules.siege.engines import own_engines
from bot.rules.siege.shots import MeasuredPlan, can_harm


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
