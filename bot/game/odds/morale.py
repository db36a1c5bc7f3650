"""The odds of a morale check: of troops, a mount or a ship's crew."""

from bot.game.combat.morale import CheckMorale
from bot.game.combat.mounts import mount_plan
from bot.game.core import Combatant
from bot.game.odds.questions import VEILED, Asking, Odds
from bot.game.siege.vessels import require_crew, vessel
from bot.rules.core import Refusal, checked_bonus, rulebook
from bot.rules.odds.hits import morale_outcomes, shares_of
from bot.rules.odds.spread import every_roll
from bot.rules.siege import ships


def morale_odds(asked: Asking, check: CheckMorale) -> Odds:
    scene = asked.scene
    assert check.name is not None
    bonus = checked_bonus(check.bonus)
    if check.check == "mount":
        plan = mount_plan(scene, rider := scene.find(check.name), bonus)
        return Odds(rider.name, "checking the mount's morale", plan=plan, outcomes=morale_outcomes(plan))
    named = [] if isinstance(check.name, str) and scene.find_side(check.name) else scene.find_all(check.name)
    if len(named) == 1 and named[0].stats.has("ship"):
        return _crew(asked, require_crew(named[0]), bonus)
    subjects, side = check.subjects(scene)
    plan = asked.unveiled(lambda seen: check.plan(seen, [seen[c.id] for c in subjects]), by_stats=True)
    name = side or subjects[0].name + (f" and {len(subjects) - 1} more" if len(subjects) > 1 else "")
    return Odds(name, "checking morale", plan=plan, outcomes=morale_outcomes(plan))


def _crew(asked: Asking, ship: Combatant, bonus: int) -> Odds:
    if ship.id in asked.known.veiled:  # its score drops at half its HD
        raise Refusal(VEILED)
    checks = every_roll(lambda dice: ships.check_crew(ship, dice, bonus), 2)
    failure = "abandons ship" if vessel(ship).failures + 1 >= rulebook().ships.failures_to_abandon else "fails"
    outcomes = shares_of(checks, lambda check: "passes" if check.passed else failure)
    return Odds(ship.name, "checking crew morale", outcomes=outcomes, remarks=[f"2d6, {checks[0].score} or under"])
