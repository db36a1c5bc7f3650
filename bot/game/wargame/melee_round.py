"""One round of a melee between units: both sides' blows, the losses, and the morale that follows."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.game.combat import blows, fatigue, harm
from bot.game.combat.conditions import impose
from bot.game.combat.situation import Means, Situation, situation
from bot.game.core import Blow, Combatant, Event, Question, Scene, View, Who
from bot.game.wargame import charges, contact, flight
from bot.game.wargame.contact import Bout, Contact, Lock
from bot.rules.combat import Pool, Strike
from bot.rules.core import CANNOT_STRIKE, Condition, Health
from bot.rules.movement import March
from bot.rules.wargame import troops
from bot.rules.wargame.melee import Stance, melee_pool
from bot.rules.wargame.post_melee import Body, Reckoning, reckon


class MeleeJoined(Event):
    attackers: tuple[Who, ...]
    target: Who
    round: int
    outcome: str | None = None
    """None when a side was wiped out."""
    losers: tuple[Who, ...] = ()


class MeleeBlows(blows.Attacked):
    in_a_crowd: bool = False
    """More than two units are in this melee, so the result says whom each strikes."""


class PostMelee(Event):
    attackers: tuple[Who, ...]
    target: Who
    reckoning: Reckoning
    losers: tuple[Who, ...] = ()
    inches: float = 0
    prisoners: int = 0


class MeleeUndecided(Event):
    who: tuple[Who, ...]
    token: int
    this_turn: bool
    holder: Who | None = None
    """Whoever may refuse another round in this turn."""


def in_contact(unit: Combatant, part: Contact) -> int:
    if unit.has(*CANNOT_STRIKE):
        return 0
    return troops.fighting_figures(unit) if part.figures is None else min(part.figures, unit.able)


def meeting(view: View, part: Contact, target: Combatant) -> Situation:
    """How an attacking unit stands to its target. One that is attacked can always strike back at what reaches it."""
    unit = view[part.unit]
    means = Means(angle_typed=part.ruled and part.figures is None, figures_typed=part.figures is not None)
    return situation(
        view, unit, target, means._replace(ruled=part.ruled), Situation(in_contact(unit, part), part.angle)
    )


def planned(view: View, bout: Bout) -> list[tuple[Blow, Pool]]:
    """The attackers' dice, and then the target's. Changes nothing."""
    target = view[bout.target.unit]
    attackers = [(each, meeting(view, each, target)) for each in bout.attackers]
    plans = [_plan(view, each, target, placed) for each, placed in attackers]
    facing = [each for each, placed in attackers if placed.angle != "rear"]
    standing = bout.standing
    if standing is None:
        stirred = target.acts.moved or target.melee_turn == view.header.turn
        standing = not (stirred or bout.target.charge or contact.lock_of(view, bout))
    able = in_contact(target, bout.target)
    share, spare = divmod(able, len(facing) or 1)
    measured = view.sequence.figures_striking_back(view, bout, [foe.unit for foe in facing])
    for at, foe in enumerate(facing):
        if figures := min(measured[at], able) if measured else share + (at < spare):
            able -= figures
            plans.append(
                _plan(view, bout.target, view[foe.unit], Situation(figures, bout.target.angle), standing=standing)
            )
    return plans


def _plan(view: View, part: Contact, foe: Combatant, placed: Situation, *, standing: bool = False) -> tuple[Blow, Pool]:
    stance = Stance(placed.figures, placed.angle, part.charge, standing, part.bonus, part.extra_dice)
    strike = Strike(figures=placed.figures, angle=placed.angle, charge=part.charge)
    return Blow(attacker=part.unit, target=foe.id, strike=strike), melee_pool(view[part.unit], foe, stance)


def fight(scene: Scene, bout: Bout) -> None:
    last = contact.lock_of(scene, bout)
    number = last.rounds + 1 if last and last.turn == scene.header.turn else 1
    rolled = [(blow, plan.roll(scene.dice)) for blow, plan in planned(scene, bout)]
    hits: Counter[int] = Counter()
    for blow, roll in rolled:
        hits[blow.target] += roll.hits
    left = {unit: scene[unit].health.hurt(troops.wounds(scene[unit], hits[unit])) for unit in bout.units}
    attackers, target = _body(scene, bout.units[:-1], left), _body(scene, bout.units[-1:], left)
    both_stand = attackers.survivors and target.survivors
    reckoning = reckon(attackers, target, scene.options["post_melee"], scene.dice) if both_stand else None
    beaten = _beaten(bout, reckoning, left)

    people = tuple(scene.who(scene[unit]) for unit in bout.units)
    losers = tuple(who for who in people if who.id in beaten)
    outcome = reckoning.reaction.outcome if reckoning else None
    scene.emit(MeleeJoined(attackers=people[:-1], target=people[-1], round=number, outcome=outcome, losers=losers))
    for blow, roll in rolled:
        striker, struck = scene[blow.attacker], scene[blow.target]
        figures = blow.strike.figures if striker.is_group else None
        who, whom = scene.who(striker), scene.who(struck)
        blows_struck = MeleeBlows(attacker=who, target=whom, roll=roll, figures=figures, angle=blow.strike.angle)
        scene.emit(blows_struck.but(in_a_crowd=len(bout.attackers) > 1))
    sequel = _take_losses(scene, left)
    if reckoning:
        _react(scene, people, losers, reckoning)
    scene.events += [e for e in sequel if not isinstance(e, harm.MoraleDue) or not e.who or scene[e.who.id].in_fight]
    steady = not scene[bout.target.unit].has(*flight.IN_FLIGHT)
    for blow, roll in rolled[: len(bout.attackers)]:
        blows.mark_exchange(scene, blow)
        scene.sequence.landed(scene, blow, roll)
    # Disorder may drive it off, whatever the morale said.
    beaten += [bout.target.unit] * (steady and scene[bout.target.unit].has(*flight.IN_FLIGHT))
    for unit in bout.units:
        fatigue.exert(scene, unit, melee=True, charged=unit == bout.target.unit and bout.target.charge)
        fatigue.end_round(scene, unit)
    for loser in losers:
        foes = bout.units[:-1] if loser.id == bout.target.unit else bout.units[-1:]
        scene.sequence.gives_ground(scene, loser.id, float(reckoning.reaction.moves) if reckoning else 0, foes)
    _settle(scene, bout, number, beaten)


def _body(scene: Scene, units: Sequence[int], left: dict[int, Health]) -> Body:
    return Body([scene[unit] for unit in units], [scene[unit].but(health=left[unit]) for unit in units])


def _beaten(bout: Bout, reckoning: Reckoning | None, left: dict[int, Health]) -> list[int]:
    sides = {"attacker": bout.units[:-1], "target": bout.units[-1:]}
    if reckoning is None:
        return [unit for side in sides.values() if not any(left[each].standing for each in side) for unit in side]
    return [unit for unit in sides[reckoning.loser] if left[unit].standing] if reckoning.loser else []


def _take_losses(scene: Scene, left: dict[int, Health]) -> list[Event]:
    """Returns what the losses lead to, which the result tells after the post-melee morale."""
    start = len(scene.events)
    for unit, health in left.items():
        if health != scene[unit].health and not scene[unit].fallen:
            harm.set_health(scene, unit, health)
    told = scene.events[start:]
    scene.events[start:] = [event for event in told if isinstance(event, harm.HealthChanged)]
    return [event for event in told if not isinstance(event, harm.HealthChanged)]


def _react(scene: Scene, people: tuple[Who, ...], losers: tuple[Who, ...], reckoning: Reckoning) -> None:
    reaction, units = reckoning.reaction, [scene[who.id] for who in losers]
    moves = {scene.rules.allowance(unit, March(), scene.options).distance for unit in units}
    surrenders = reaction.condition == "surrendered"
    scene.emit(
        PostMelee(
            attackers=people[:-1],
            target=people[-1],
            reckoning=reckoning,
            losers=losers,
            inches=moves.pop() * reaction.moves if len(moves) == 1 else 0,
            prisoners=sum(unit.health.standing for unit in units) * surrenders,
        )
    )
    for unit in units:
        if surrenders:
            impose(scene, unit.id, Condition(name="surrendered"), announce=False)
        elif reaction.condition:
            flight.put_to_flight(scene, unit.id, reaction.condition)


def _settle(scene: Scene, bout: Bout, number: int, beaten: list[int]) -> None:
    for unit in bout.units:
        scene.put(scene[unit].but(attacked_at=scene.version).did(spent=max(scene[unit].acts.spent, 1)))
    contact.keep(scene, [lock for lock in contact.locks(scene) if not lock.bout.pairs & bout.pairs])
    for unit in beaten:
        contact.disengage(scene, unit)
    fighting = tuple(each for each in bout.attackers if scene[each.unit].in_fight)
    if beaten:
        for each in bout.contacts:
            if each.charge and each.unit not in beaten and scene[each.unit].in_fight:
                charges.offer_to_carry_on(scene, each.unit)
    elif fighting and scene[bout.target.unit].in_fight:
        again = Bout(attackers=fighting, target=bout.target).changed(lambda each: each.but(charge=False))
        lock = Lock(token=scene.new_id(), bout=again, turn=scene.header.turn, rounds=number)
        contact.keep(scene, [*contact.locks(scene), lock])
        scene.emit(_undecided(scene, lock))


def _undecided(view: View, lock: Lock) -> MeleeUndecided:
    who, holder = tuple(view.who(view[unit]) for unit in lock.bout.units), contact.holder_of(view, lock)
    this_turn = contact.may_fight_on(view, lock)
    return MeleeUndecided(who=who, token=lock.token, this_turn=this_turn, holder=holder and view.who(holder))


def rounds_to_fight(view: View, noted: list[Combatant]) -> Iterator[Question]:
    for lock in contact.locks(view) if view.header.allows("melee") else ():
        if contact.may_fight_on(view, lock):
            asking = _undecided(view, lock)
            yield Question(asking, (asking.holder.id,) if asking.holder else tuple(lock.bout.units), is_a_melee=True)
