"""Fatigue, tracked from moves, charges and melees where the option `fatigue` is on, and /rest."""

from dataclasses import dataclass

from bot.game.combat.conditions import impose, lift, require_in_fight
from bot.game.combat.waiting import begin_deed
from bot.game.core import Action, Blow, Combatant, Event, Part, Ref, Scene, Stale, View, Who
from bot.rules.combat import FATIGUED, Effort, Roll
from bot.rules.core import Condition, Refusal

TURNS_KEPT = 12
IDLE = Effort()


class Exertion(Part):
    past: tuple[Effort, ...] = ()
    """The earlier turns since the last rest."""
    now: Effort = IDLE
    fighting: bool = False
    """A round of melee is under way, and has been counted."""
    resting: bool = False
    """Said with /rest, or already tired when the turn began: a turn left idle will be a rest."""
    said: bool = False
    """It has been told to rest in this turn."""
    warned: bool = False
    """The table has been told that this round brings fatigue."""

    @property
    def efforts(self) -> tuple[Effort, ...]:
        return (*self.past, self.now)


class Tiring(Event):
    who: Who


class Refreshed(Event):
    who: Who


class Rested(Event):
    who: Who
    too_late: bool = False


_FRESH = Exertion()


def exertion_of(combatant: Combatant) -> Exertion:
    return combatant.part(Exertion) or _FRESH


def is_tiring(view: View, combatant: Combatant) -> bool:
    """Whether fatigue will set in when the round ends."""
    header = view.header
    if not combatant.part(Exertion) or not header.settings.on("fatigue") or combatant.has(FATIGUED):
        return False
    return combatant.in_fight and header.ruleset.tires(exertion_of(combatant).efforts, header.settings)


def exert(
    scene: Scene,
    combatant: int,
    *,
    moved: bool = False,
    charged: bool = False,
    fired: bool = False,
    melee: bool = False,
) -> None:
    """Any number of blows count as one round, until `end_round`."""
    doer = scene[combatant]
    if doer.stats.is_object or not (scene.options.on("fatigue") or doer.part(Exertion)):
        return
    was = exertion_of(doer)
    now = Effort(
        moved=was.now.moved or moved or charged,
        charged=was.now.charged or charged,
        rounds=was.now.rounds + (melee and not was.fighting),
        fired=was.now.fired or fired,
    )
    after = scene.put(doer.with_part(was.but(now=now, fighting=was.fighting or melee)))
    if not melee and not was.fighting:
        _tire(scene, after)


def end_round(scene: Scene, combatant: int) -> None:
    """Fatigue from a melee waits for this, so that both sides strike alike in the round that brings it."""
    if exertion := scene[combatant].part(Exertion):
        _tire(scene, scene.put(scene[combatant].with_part(exertion.but(fighting=False))))


def _tire(scene: Scene, combatant: Combatant) -> None:
    if is_tiring(scene, combatant):
        scene.events[:] = [e for e in scene.events if not (isinstance(e, Tiring) and e.who.id == combatant.id)]
        impose(scene, combatant.id, Condition(name=FATIGUED))


def refresh(scene: Scene, combatant: Combatant) -> None:
    """After a turn of rest."""
    if combatant.in_fight and any(held.name == FATIGUED for held in combatant.conditions):
        scene.emit(Refreshed(who=scene.who(combatant)))
    lift(scene, combatant.id, FATIGUED, announce=False)


def count_move(scene: Scene, mover: int, charged: bool) -> None:
    exert(scene, mover, moved=True, charged=charged)


def count_blow(scene: Scene, blow: Blow) -> None:
    if blow.strike.missile:
        exert(scene, blow.attacker, fired=True)
    else:
        exert(scene, blow.attacker, charged=blow.strike.charge, melee=True)
        exert(scene, blow.target, melee=True)


def warn_of_fatigue(scene: Scene, blow: Blow, roll: Roll) -> None:
    for party in (scene[blow.attacker], scene[blow.target]) if scene.narrated else ():
        if is_tiring(scene, party) and not (exertion := exertion_of(party)).warned:
            scene.put(party.with_part(exertion.but(warned=True)))
            scene.emit(Tiring(who=scene.who(party)))


def end_last_round(scene: Scene, pair: tuple[int, int]) -> None:
    for duellist in pair:
        end_round(scene, duellist)


def forget_exertion(scene: Scene, combatant: int, name: str) -> None:
    if name == FATIGUED:
        scene.put(scene[combatant].without(Exertion))


def tire_or_refresh(scene: Scene) -> None:
    for combatant in list(scene.combatants.values()):
        exertion = exertion_of(combatant)
        if exertion.now != IDLE:
            end_round(scene, combatant.id)
            scene.put(scene[combatant.id].with_part(Exertion(past=exertion.efforts[-TURNS_KEPT:], resting=True)))
        elif exertion.resting:
            scene.put(combatant.without(Exertion))
            refresh(scene, combatant)
        elif scene.options.on("fatigue") and any(c.name == FATIGUED and c.until is None for c in combatant.conditions):
            # The referee imposed it in this turn, so the first whole turn of rest is the next.
            scene.put(combatant.with_part(Exertion(resting=True)))


@dataclass(frozen=True)
class Rest(Action):
    label = "rest"
    open_to_players = True

    name: Ref | None = None
    by_menu: bool = False

    def apply(self, scene: Scene) -> None:
        rester = require_in_fight(scene.own(self.name))
        if rester.stats.is_object:
            raise Refusal(f"{rester.name} does not tire, and needs no rest.")
        if self.by_menu and exertion_of(rester).said:
            raise Stale(rester.that("is already resting in this turn."))
        if (ready := begin_deed(scene, rester, "rest")) is None:
            return
        exertion = exertion_of(ready)
        scene.put(ready.with_part(exertion.but(resting=True, said=True)))
        scene.emit(Rested(who=scene.who(ready), too_late=exertion.now != IDLE))
        scene.sequence.rested(scene, ready.id)
