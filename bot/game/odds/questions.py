"""A question of odds, and the answer for an attack. It is planned by the action that would roll it."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeVar

from bot.game.combat import blows
from bot.game.combat.attack import Attack
from bot.game.combat.brace import runs_on_to_the_point
from bot.game.combat.conditions import require_free
from bot.game.combat.specials import specials_of
from bot.game.combat.wounding import ONE_DIE, damage_of, share_taken
from bot.game.core import Blow, Combatant, Context, Encounter, Ref, Scene, View
from bot.game.encounter import side_rolls
from bot.game.encounter.as_printed import Converted
from bot.game.map.table import require_leave_to_measure
from bot.game.odds.known import Known, known_to, may_have_specials
from bot.game.odds.parrying import Dilemma, parrying, weigh
from bot.game.wargame import melee_round
from bot.game.wargame.contact import Bout
from bot.game.wargame.melee import Melee
from bot.rules.combat import MoralePlan, Plan
from bot.rules.core import CANNOT_STRIKE, QUARTERS, Dice, Health, Refusal, listed
from bot.rules.odds.felling import felled_by
from bot.rules.odds.hits import Outcomes, hits_of, outcomes_of
from bot.rules.odds.parries import THOROUGH, exact_parry, sampled_parry
from bot.rules.odds.spread import Middling, Spread
from bot.rules.wargame import troops
from bot.rules.wargame.attacks import AllAtOnce

T = TypeVar("T")
VEILED = "The referee gives the foes' strength only in words, and those odds would give it away."
MET_BY_THE_POINT = "A set weapon strikes the charger first. These odds are for one who comes through unhurt."


@dataclass(frozen=True)
class Odds:
    """Of one roll, or of one target's share of it."""

    doer: str
    deed: str
    target: str = ""
    plan: Plan | MoralePlan | None = None
    hits: Spread | None = None
    outcomes: Outcomes = field(default_factory=dict)
    health: Health | None = None
    """The target's, when the chance to fell it may be told."""
    fells: Fraction | None = None
    fells_one: Fraction | None = None
    """Of several who stand, the next at least."""
    dilemma: Dilemma | None = None
    exact: bool = True
    parried: bool = False
    remarks: Sequence[str] = ()


@dataclass(frozen=True)
class Asking:
    """Who asks, and the encounter as they know it."""

    known: Known
    context: Context
    remarks: Sequence[str] = ()
    """What was converted in the stat blocks that they typed."""

    def remarked(self, odds: Sequence[Odds]) -> list[Odds]:
        return [*odds[:-1], *(replace(last, remarks=(*last.remarks, *self.remarks)) for last in odds[-1:])]

    @property
    def scene(self) -> Scene:
        return Scene(self.known.encounter, replace(self.context, dice=Middling()))

    @property
    def refereed(self) -> Scene:
        """For planning a deed of someone whom this person does not control. It holds no more than `scene` does."""
        scene = self.scene
        scene.set(referees=(scene.actor.user,))
        return scene

    def unveiled(self, work: Callable[[Scene], T], *, by_stats: bool = False) -> T:
        """What `work` makes of the scene, unless that depends on a strength which is given only in words."""
        found = work(self.scene)
        if self.known.veiled:
            other = self.scene
            for veiled in self.known.veiled:
                other.put(_stronger(other[veiled], by_stats=by_stats))
            if work(other) != found:
                raise Refusal(VEILED)
        return found


def _stronger(c: Combatant, *, by_stats: bool) -> Combatant:
    sizes = tuple(2 * size + 2 * QUARTERS for size in c.health.sizes)
    c = c.but(health=c.health.but(sizes=sizes, count=c.health.count + c.is_group * (c.health.count + 40)))
    hd = c.stats.hit_dice
    return (
        c.but(stats=c.stats.but(hd=hd.but(quarters=hd.quarters + QUARTERS), level=c.stats.level + 1)) if by_stats else c
    )


def asking(
    parties: Sequence[str | None], encounter: Encounter | None, context: Context
) -> tuple[Asking, Sequence[Ref | None]]:
    """Parties that are all stat lines are staged, with middling hit points, and come back as ids."""
    context = replace(context, dice=Middling())
    if encounter and not side_rolls.are_stat_lines(parties, encounter, context):
        if len(parties) > 1 or parties[0] is None:
            require_leave_to_measure(View(encounter.header, encounter.combatants, context.actor))
        return Asking(known_to(context.actor, encounter), context), parties
    lines = [party for party in parties if party is not None]
    if len(lines) < len(parties):
        raise Refusal("There is no encounter here, so give the attacker too, as a stat line such as: 3 HD, sword.")
    staged = side_rolls.stage(lines, encounter.header if encounter else None, context)
    remarks = [remark for event in staged.events if isinstance(event, Converted) for remark in event.remarks]
    return Asking(Known(staged.encounter), context, remarks), list(staged.encounter.combatants)


def doer_of(asked: Asking, ref: Ref | None) -> Combatant:
    """Anyone in sight: a player may well ask what a foe would do to them."""
    doer = asked.scene.own(None, "attacker") if ref is None else asked.scene.find(ref)
    if doer.id in asked.known.veiled:
        raise Refusal(VEILED)
    return doer


def require_rollable(plans: Sequence[Plan]) -> None:
    """Refuses more dice than one action may roll."""
    dice = Dice(random.Random(0))
    for plan in plans:
        plan.roll(dice)


def attack_odds(asked: Asking, attack: Attack) -> list[Odds]:
    attacker = require_free(doer_of(asked, attack.attacker), *CANNOT_STRIKE)
    refereed = asked.refereed
    melee = next(filter(None, refereed.sequence.substitutes(refereed, replace(attack, attacker=attacker.id))), None)
    if isinstance(melee, Melee):
        return _melee_odds(asked, melee.bout(refereed))
    aimed = asked.unveiled(lambda scene: attack.aimed(scene, attacker, scene.find_all(attack.target)))
    require_rollable([plan for _, plan in aimed])
    return [blow_odds(asked, blow, plan, attack.parry, alone=len(aimed) == 1) for blow, plan in aimed]


def _melee_odds(asked: Asking, bout: Bout) -> list[Odds]:
    """Both sides strike at once. The return blows are left out where they would give away a foe's numbers."""
    scene, answers = asked.scene, []
    planned = melee_round.planned(scene, bout)
    require_rollable([pool for _, pool in planned])
    for blow, pool in planned:
        if blow.attacker not in asked.known.veiled:
            needed = troops.hits_at_once(scene[blow.target])
            answers.append(
                blow_odds(asked, blow, AllAtOnce(why=pool.why, attack=pool, needed=needed) if needed > 1 else pool)
            )
    return answers


def blow_odds(asked: Asking, blow: Blow, plan: Plan, parries: bool | None = False, *, alone: bool = True) -> Odds:
    scene = asked.scene
    attacker, target = scene[blow.attacker], scene[blow.target]
    veiled = target.id in asked.known.veiled
    if parries:
        blows.require_parry(scene, blow)
    habit = blows.answer_to(scene, blow, parries)
    if veiled and habit == "always":
        raise Refusal(VEILED)
    hits, dilemma, exact = hits_of(plan), None, True
    if habit == "always" or (habit == "ask" and alone):
        parry = parrying(scene, blow)
        parried = exact_parry(plan, parry, THOROUGH if alone else 0) or sampled_parry(plan, parry, alone=alone)
        dilemma, exact = weigh(scene, blow, plan, parried) if alone else None, parried.exact
        hits = parried.spread(lambda result: result.hits) if habit == "always" else hits
    fells, sure = (None, True) if veiled else felled_by(plan, hits, target.health, quickly=not alone)
    fells_one = None
    if not veiled and target.health.standing > 1:
        foremost = target.health.but(count=target.health.lost + 1, behind=())
        fells_one, sure_of_one = felled_by(plan, hits, foremost, quickly=not alone)
        sure = sure and sure_of_one
    plain_damage, uncounted = _specials_in(asked, blow)
    deed = "shooting at" if blow.strike.missile else "attacking"
    return Odds(
        attacker.name,
        deed,
        target.name,
        plan=plan,
        hits=hits,
        outcomes=outcomes_of(plan),
        health=target.health if plain_damage and not veiled else None,
        fells=fells if plain_damage else None,
        fells_one=fells_one,
        dilemma=dilemma,
        parried=habit == "always",
        exact=exact and sure and hits.exact,
        remarks=[MET_BY_THE_POINT] * runs_on_to_the_point(scene, blow) + uncounted,
    )


def _specials_in(asked: Asking, blow: Blow) -> tuple[bool, list[str]]:
    """Whether each hit deals the usual damage, and what the odds leave out."""
    scene = asked.scene
    attacker, target = scene[blow.attacker], scene[blow.target]
    unknown = (
        not asked.known.whole and not scene.rules.spec.has_units and any(map(may_have_specials, (attacker, target)))
    )
    share = "all" if blow.strike.mode == "fantasy" else share_taken(scene, attacker, target, blow)
    throw = (
        damage_of(scene, attacker, blow) if target.health.scale == "HP" and blow.strike.mode != "fantasy" else ONE_DIE
    )
    touches = [] if blow.strike.missile else [each.name for each in specials_of(scene, attacker).touches]
    remarks = {
        "These odds count no monster's special attacks or defenses.": unknown,
        "Its hits would have no effect.": share == "none",
        "Its damage would be halved, so the chance to fell is not worked out.": share == "half",
        f"Each hit deals {throw}, so the chance to fell is not worked out.": share == "all" and throw != ONE_DIE,
        f"These odds do not count its {listed(touches)}.": touches,
    }
    return share == "all" and throw == ONE_DIE, [text for text, applies in remarks.items() if applies]
