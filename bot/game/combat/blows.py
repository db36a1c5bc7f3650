"""One attack on one target: aimed, rolled, perhaps parried, and landed."""

from collections.abc import Iterator

from pydantic import SerializeAsAny

from bot.game.combat import harm
from bot.game.combat.situation import Means, Situation, situation
from bot.game.combat.wounding import wound
from bot.game.core import Blow, Combatant, Event, ParryHabit, Question, Scene, View, Waiting, Who
from bot.rules.book.fantasy_table import TableCombatRoll
from bot.rules.combat import Plan, Roll, Strike, weapon_for
from bot.rules.core import CANNOT_STRIKE, Faces, Item, Model, Refusal

UNSTATED = Means()


class ParryShown(Model):
    why: str = ""
    faces: Faces = ()


class Attacked(Event):
    attacker: Who
    target: Who
    roll: SerializeAsAny[Roll]
    missile: bool = False
    figures: int | None = None
    parry: ParryShown | None = None
    counter: bool = False
    spell: bool = False
    angle: str = "front"


class ParryAsked(Event):
    attacker: Who
    defender: Who
    token: int
    weapon: str = ""
    terms: str = ""
    deadline: float | None = None


class WeaponBroke(Event):
    who: Who
    weapon: str


def aim(
    scene: Scene, attacker: Combatant, target: Combatant, strike: Strike, stated: Means = UNSTATED
) -> tuple[Blow, Plan]:
    """What the attack would roll, with every modifier. Changes nothing. `stated` says what of it was typed."""
    typed = Situation(strike.figures, strike.angle, strike.distance, strike.cover, strike.indirect)
    weapon = strike.weapon.name if strike.weapon else None
    means = stated._replace(missile=strike.missile, intent=strike.intent, weapon=weapon, in_passing=strike.pass_through)
    placed = situation(scene, attacker, target, means, typed)
    returning = attacker.id in target.acts.struck_at
    strike = strike.but(**placed._asdict(), melee_round=melee_round(scene, attacker, target), returning=returning)
    for step in scene.sequence.aiming.steps:
        strike = step(scene, attacker, target, strike)
    attacker, strike = scene.sequence.as_it_strikes(scene, attacker, strike)
    plan = scene.rules.plan(attacker, target.exposed, strike, scene.options)
    return Blow(attacker=attacker.id, target=target.id, strike=strike), plan


def is_single_combat(scene: Scene, one: Combatant, other: Combatant) -> bool:
    """A duel has paired the two, or no group stands in the fight."""
    return bool(scene.header.duel(one.id, other.id)) or not any(
        c.health.count > 1 and c.in_fight and not c.hidden for c in scene.combatants.values()
    )


def melee_round(scene: Scene, one: Combatant, other: Combatant) -> int:
    """Each turn of a melee is a round, and so is each /duel."""
    turn = scene.header.turn
    if duel := scene.header.duel(one.id, other.id):
        return duel.round + turn - duel.turn
    return 1 + turn - max(party.melee_since if party.engaged(turn) else turn for party in (one, other))


def parry_bar(scene: Scene, blow: Blow) -> str | None:
    """Why the target cannot parry this, if it cannot."""
    attacker, defender = scene[blow.attacker], scene[blow.target]
    if bar := scene.rules.parry_bar(attacker, defender, blow.strike, scene.options):
        return bar
    cost = scene.rules.parry_cost(attacker, defender, blow.strike)
    spent_out = cost and defender.acts.spent + cost > scene.rules.spec.attacks_per_turn
    return "they have no attack left to spend in this turn" if spent_out and not defender.acts.holding else None


def require_parry(scene: Scene, blow: Blow) -> None:
    if bar := parry_bar(scene, blow):
        raise Refusal(f"{scene[blow.target].name} cannot parry that: {bar}.")


def answer_to(scene: Scene, blow: Blow, parries: bool | None) -> ParryHabit:
    """Whether the target parries this blow, or is asked. `parries` overrides their habit."""
    defender = scene[blow.target]
    habit = "always" if parries or defender.acts.holding else defender.parry_habit
    return "never" if parries is False or habit == "never" or parry_bar(scene, blow) else habit


def deliver(scene: Scene, blow: Blow, plan: Plan, parries: bool | None, thrown: Roll | None = None) -> None:
    """Rolls it, and then lands it, parries it or asks. `thrown` is for dice that were taken ahead of the blow."""
    if parries:
        require_parry(scene, blow)
    roll = thrown or plan.roll(scene.dice)
    mark_exchange(scene, blow)
    habit = answer_to(scene, blow, parries)
    if habit == "never":
        land(scene, blow, roll)
    elif habit == "always":
        parry(scene, blow, roll)
    else:
        timeout = scene.options.seconds("parry_timeout")
        waiting = Waiting(token=scene.new_id(), blow=blow, roll=roll, deadline=timeout and scene.context.now + timeout)
        scene.set(waiting=(*scene.header.waiting, waiting))
        ask(scene, waiting)


def mark_exchange(scene: Scene, blow: Blow) -> None:
    """Notes on both parties that the attack was made, and then comes the moment `attacked`."""
    if blow.strike.missile:
        scene.put(scene[blow.attacker].did(fired=True))
        scene.put(scene[blow.target].did(under_fire=True))
    else:
        turn = scene.header.turn
        for party in (scene[blow.attacker], scene[blow.target]):
            if party.melee_turn != turn:
                scene.change(party.id, melee_turn=turn, melee_since=party.melee_since if party.engaged(turn) else turn)
        if blow.strike.angle == "rear" and blow.strike.melee_round == 1:
            scene.put(scene[blow.target].did(taken_from_behind=True))
        if blow.strike.mode == "man-to-man" and blow.target not in (struck := scene[blow.attacker].acts.struck_at):
            scene.put(scene[blow.attacker].did(struck_at=(*struck, blow.target)))
    scene.sequence.attacked(scene, blow)


def _question(view: View, waiting: Waiting) -> ParryAsked:
    blow = waiting.blow
    return ParryAsked(
        attacker=view.who(view[blow.attacker]),
        defender=view.who(view[blow.target]),
        token=waiting.token,
        weapon=blow.strike.weapon.name if blow.strike.weapon else "",
        terms=view.rules.parry_terms(view[blow.attacker], view[blow.target], blow.strike),
        deadline=waiting.deadline,
    )


def ask(scene: Scene, waiting: Waiting) -> None:
    scene.emit(_question(scene, waiting))
    scene.sequence.parry_asked(scene, waiting)


def awaited_parries(view: View, noted: list[Combatant]) -> Iterator[Question]:
    return (Question(_question(view, waiting), (waiting.blow.target,)) for waiting in view.header.waiting)


def land(scene: Scene, blow: Blow, roll: Roll, shown: ParryShown | None = None) -> None:
    attacker = scene[blow.attacker]
    scene.emit(
        Attacked(
            attacker=scene.who(attacker),
            target=scene.who(scene[blow.target]),
            roll=roll,
            missile=blow.strike.missile,
            figures=blow.strike.figures if attacker.is_group else None,
            parry=shown,
            counter=blow.strike.counter_dice is not None,
            spell=blow.strike.spell_level is not None,
            angle=blow.strike.angle,
        )
    )
    effects, health = scene.sequence.effects, scene[blow.target].health
    next((effects[kind] for kind in type(roll).__mro__ if kind in effects), _deal_hits)(roll, scene, blow)
    if scene[blow.target].health is not health:
        scene.sequence.wounded(scene, blow, roll, health)
    scene.sequence.landed(scene, blow, roll)


def _deal_hits(roll: Roll, scene: Scene, blow: Blow) -> None:
    wound(scene, blow, roll.hits)


def parry(scene: Scene, blow: Blow, roll: Roll) -> None:
    attacker, defender = scene[blow.attacker], scene[blow.target]
    result = scene.rules.parry(roll, attacker, defender, blow.strike, scene.options, scene.dice)
    if not scene.is_referee:
        scene.dice.keep_counts_secret()
    cost = scene.rules.parry_cost(attacker, defender, blow.strike) - defender.acts.holding
    scene.put(defender.did(holding=False, spent=defender.acts.spent + cost))
    land(scene, blow, result.roll, ParryShown(why=result.why, faces=result.faces))
    weapon = weapon_for(defender, None, missile=False)
    if result.weapon_breaks and weapon:
        kept = list(defender.stats.weapons)
        kept.remove(weapon)
        scene.change(defender.id, stats=defender.stats.but(weapons=tuple(kept)))
        scene.emit(WeaponBroke(who=scene.who(defender), weapon=weapon.name))
    both_stand = scene[defender.id].in_fight and scene[attacker.id].in_fight
    if result.counter_dice and both_stand and (counter := aim_counter(scene, blow, weapon, result.counter_dice)):
        land(scene, counter[0], counter[1].roll(scene.dice))


def aim_counter(scene: Scene, parried: Blow, weapon: Item | None, dice: int) -> tuple[Blow, Plan] | None:
    """The blow that a parry has earned, if it can be struck. An attacker out of reach escapes it."""
    strike = Strike(mode="man-to-man", weapon=weapon, duel_round=parried.strike.duel_round, counter_dice=dice)
    defender = scene[parried.target]
    try:
        return None if defender.has(*CANNOT_STRIKE) else aim(scene, defender, scene[parried.attacker], strike)
    except Refusal:
        return None


def kill_or_drive_back(roll: TableCombatRoll, scene: Scene, blow: Blow) -> None:
    if roll.fate == "killed":
        harm.set_health(scene, blow.target, scene[blow.target].health.felled())
    elif roll.fate == "falls back":
        scene.change(blow.target, melee_turn=None)
        scene.sequence.gives_ground(scene, blow.target, 1, [blow.attacker])
