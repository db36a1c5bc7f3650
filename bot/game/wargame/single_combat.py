"""A whole round between two single figures: in order of first blow man-to-man, and at once on the fantasy table."""

from bot.game.combat import blows, fatigue
from bot.game.combat.duel import BeginRound, DuelRound
from bot.game.combat.situation import Means
from bot.game.combat.waiting import begin_deed
from bot.game.core import Blow, Event, Scene, Who
from bot.game.wargame import melee_round
from bot.game.wargame.contact import Bout, Contact
from bot.rules.book.throws import Throws, ThrowsRoll
from bot.rules.combat import Plan, Roll, Strike, modifiers, weapon_for
from bot.rules.core import CANNOT_STRIKE, Refusal


class FirstBlowSettled(DuelRound):
    pass


class BothStillStand(Event):
    who: Who
    foe: Who
    version: int


def trade_blows(scene: Scene, bout: Bout) -> None:
    ours, theirs = bout.attackers[0], bout.target
    in_order = _aimed(scene, ours, theirs)[0].strike.mode == "man-to-man"
    if (attacker := begin_deed(scene, scene[ours.unit], "melee", *CANNOT_STRIKE)) is None:
        return
    # The round's button is spent even if the attacker's own blow has to wait for a parry.
    scene.change(attacker.id, attacked_at=scene.version)
    one_round = scene.options["melee_rounds"] == "one"
    if attacker.acts.spent and one_round:
        scene.remind(attacker, "had already fought a round in this turn.")
    turns = [(ours, theirs), (theirs, ours)] if _strikes_back(scene, ours, theirs) else [(ours, theirs)]
    if in_order:
        first = _settle_first_blow(scene, ours, theirs)
        _strike_in_turn(scene, sorted(turns, key=lambda turn: turn[0].unit != first), _thrown_ahead(scene, turns))
    else:
        _strike_together(scene, turns)
    if not any(waiting.blow.target in bout.units for waiting in scene.header.waiting):
        for unit in bout.units:
            fatigue.end_round(scene, unit)
        if not one_round and all(scene[unit].in_fight for unit in bout.units):
            who, foe = (scene.who(scene[unit]) for unit in bout.units)
            scene.emit(BothStillStand(who=who, foe=foe, version=scene.version))


def _aimed(scene: Scene, part: Contact, foe: Contact) -> tuple[Blow, Plan]:
    striker, struck = scene[part.unit], scene[foe.unit]
    duel = scene.header.duel(part.unit, foe.unit)
    strike = Strike(
        mode=scene.rules.choose_mode(striker, struck, single_combat=True, missile=False),
        weapon=weapon_for(striker, None, missile=False),
        figures=melee_round.in_contact(striker, part),
        angle=part.angle,
        charge=part.charge,
        extra_dice=part.extra_dice,
        extras=modifiers(("bonus", part.bonus)),
        duel_round=duel.round if duel else 0,
    )
    return blows.aim(scene, striker, struck, strike, Means(figures_typed=part.figures is not None, ruled=part.ruled))


def _strikes_back(scene: Scene, ours: Contact, theirs: Contact) -> bool:
    target = scene[theirs.unit]
    if melee_round.meeting(scene, ours, target).angle == "rear" or target.has(*CANNOT_STRIKE):
        return False
    if target.melee_turn == scene.header.turn and target.acts.spent and not scene[ours.unit].acts.spent:
        scene.guide(target, "has no blow left for a second foe in this turn.")
        return False
    try:
        _aimed(scene, theirs, ours)
    except Refusal:
        scene.guide(target, "has no way to strike back.")
        return False
    return True


def _settle_first_blow(scene: Scene, ours: Contact, theirs: Contact) -> int:
    spent = scene[theirs.unit].acts.spent
    with scene.dice.untyped():
        angle = melee_round.meeting(scene, ours, scene[theirs.unit]).angle
        BeginRound(theirs.unit, ours.unit, angle, ours.charge).apply(scene)
    # A new round with this foe does not give back a blow that went to another.
    scene.put(scene[theirs.unit].did(spent=spent * (not scene.before.combatants[ours.unit].acts.spent)))
    at, begun = next((at, e) for at, e in enumerate(scene.events) if isinstance(e, DuelRound))
    scene.events[at] = FirstBlowSettled(**dict(begun))
    return begun.first.id


def _spend(scene: Scene, striker: int) -> None:
    scene.put(scene[striker].but(attacked_at=scene.version).did(spent=1))


def _thrown_ahead(scene: Scene, turns: list[tuple[Contact, Contact]]) -> dict[int, Roll]:
    """Typed dice are the attacker's and then the target's, whoever strikes first."""
    return {part.unit: _aimed(scene, part, foe)[1].roll(scene.dice) for part, foe in turns if scene.dice.has_typed}


def _strike_in_turn(scene: Scene, turns: list[tuple[Contact, Contact]], ahead: dict[int, Roll]) -> None:
    for part, foe in turns:
        striker = scene[part.unit]
        # Someone who has yet to decide on a parry strikes afterwards, with /attack.
        deciding = any(waiting.blow.target == striker.id for waiting in scene.header.waiting)
        parried_instead = part is not turns[0][0] and striker.acts.spent > scene.before.combatants[part.unit].acts.spent
        if striker.in_fight and scene[foe.unit].in_fight and not (deciding or parried_instead):
            _spend(scene, striker.id)
            blow, plan = _aimed(scene, part, foe)
            thrown = ahead.get(part.unit)
            if isinstance(thrown, ThrowsRoll):
                # The first blow may have wounded the second striker, or broken their weapon.
                thrown = thrown.but(plan=plan) if isinstance(plan, Throws) else None
            blows.deliver(scene, blow, plan, None, thrown)


def _strike_together(scene: Scene, turns: list[tuple[Contact, Contact]]) -> None:
    aimed = [_aimed(scene, part, foe) for part, foe in turns]
    for blow, roll in [(blow, plan.roll(scene.dice)) for blow, plan in aimed]:
        _spend(scene, blow.attacker)
        blows.mark_exchange(scene, blow)
        blows.land(scene, blow, roll)
