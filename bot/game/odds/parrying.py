"""What parrying and taking a blow would each cost and gain, and those odds in the parry question."""

from dataclasses import replace
from fractions import Fraction

from bot.game.combat import blows
from bot.game.core import NOBODY, Blow, Combatant, Context, Event, Scene, Waiting, Who
from bot.game.odds.known import known_to
from bot.rules.combat import Plan, weapon_for
from bot.rules.core import Model, Scale
from bot.rules.odds.felling import chance_to_fell, mean_damage
from bot.rules.odds.hits import hits_of
from bot.rules.odds.parries import QUICK, Parrying, ParrySpread, exact_parry
from bot.rules.odds.spread import Spread


class Cost(Model):
    """Of one answer to a blow."""

    loses: Fraction
    """On average."""
    unhurt: Fraction
    drops: Fraction


class Dilemma(Model):
    scale: Scale
    taken: Cost
    parried: Cost
    strikes_back: Fraction
    deals: Fraction
    """On average, counting the times that there is no blow in return."""
    weapon_lost: Fraction
    spends_attack: bool


class ParryWeighed(Event):
    defender: Who
    dilemma: Dilemma


def parrying(scene: Scene, blow: Blow) -> Parrying:
    attacker, defender = scene[blow.attacker], scene[blow.target]
    return lambda roll, dice: scene.rules.parry(roll, attacker, defender, blow.strike, scene.options, dice)


def weigh(scene: Scene, blow: Blow, plan: Plan, parried: ParrySpread) -> Dilemma:
    attacker, defender = scene[blow.attacker], scene[blow.target]
    landing = parried.spread(lambda result: result.hits)
    stands = {hits: 1 - chance_to_fell(Spread.certain(hits), defender.health)[0] for hits in landing.ways}
    by_dice: dict[int, Fraction] = {}
    for result, ways in parried.ways.items():
        if result.counter_dice:
            by_dice[result.counter_dice] = by_dice.get(result.counter_dice, Fraction(0)) + ways * stands[result.hits]
    weapon = weapon_for(defender, None, missile=False)
    counters = ((ways, blows.aim_counter(scene, blow, weapon, dice)) for dice, ways in by_dice.items())
    answers = [(ways / landing.total, counter[1]) for ways, counter in counters if counter]
    return Dilemma(
        scale=defender.health.scale,
        taken=_cost(hits_of(plan), defender),
        parried=_cost(landing, defender),
        strikes_back=sum((chance for chance, _ in answers), Fraction(0)),
        deals=sum((chance * mean_damage(hits_of(answer), attacker.health) for chance, answer in answers), Fraction(0)),
        weapon_lost=parried.spread(lambda result: result.weapon_breaks).mean,
        spends_attack=scene.rules.parry_cost(attacker, defender, blow.strike) > defender.acts.holding,
    )


def _cost(hits: Spread, defender: Combatant) -> Cost:
    health = defender.health
    return Cost(loses=mean_damage(hits, health), unhurt=1 - hits.at_least(1), drops=chance_to_fell(hits, health)[0])


def show_parry_odds(scene: Scene, waiting: Waiting) -> None:
    """It is public, and rests on the roll's plan alone. Whatever the answer, the result shows that plan."""
    blow = waiting.blow
    attacker, defender = scene[blow.attacker], scene[blow.target]
    plan = getattr(waiting.roll, "plan", None)
    if plan is None or attacker.hidden or defender.hidden or scene.is_veiled(defender):
        return
    if blows.parry_bar(scene, blow):  # an undo asks again, and the defender may have changed weapon since
        return
    known = known_to(
        NOBODY, replace(scene.before, header=scene.header, combatants={c.id: c for c in (attacker, defender)})
    )
    public = Scene(known.encounter, Context(NOBODY, scene.dice, scene.server))
    if parried := exact_parry(plan, parrying(public, blow), QUICK):
        # The advice takes the place of the ruleset's own terms.
        scene.events[-1] = scene.events[-1].but(terms="")
        scene.emit(ParryWeighed(defender=scene.who(defender), dilemma=weigh(public, blow, plan, parried)))
