"""The deeds that the Act panel offers.

Each function lists the ways in which a combatant might do one deed, and leaves it to a trial to say which are legal.
A way's key goes into buttons, so neither it nor a deed's name may change its meaning.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from bot.game.act.trial import objection
from bot.game.combat.attack import Attack
from bot.game.combat.brace import Brace
from bot.game.combat.conduct import has_a_shot, in_melee, may_cast
from bot.game.combat.duel import BeginRound
from bot.game.combat.fatigue import IDLE, Rest, exertion_of
from bot.game.combat.grapple import Grapple, Struggle
from bot.game.combat.morale import CheckMorale, shaken_by
from bot.game.combat.parry import AnswerAttack
from bot.game.combat.specials import can_shoot, specials_of
from bot.game.core import Action, Combatant, Scene, Stale, View
from bot.game.creatures.deck import Draw
from bot.game.creatures.nature import creatures_to_stand_round, is_creature, nature_of
from bot.game.joust import jousts
from bot.game.magic import Cast, is_absorbed, is_casting
from bot.game.magic.daily import counts_spells, spells_left
from bot.game.magic.minds import mood_of
from bot.game.magic.spells import wizard_rank
from bot.game.magic.turning import TurnUndead, can_turn, undead_foes
from bot.game.map.breath import can_breathe
from bot.game.map.table import Placed, gap_between, has_map, is_simultaneous
from bot.game.movement import Move
from bot.game.siege.attack import hurling
from bot.game.turns.declarations import has_declared
from bot.game.turns.phases import sides_acting
from bot.game.wargame import charges, commanders, contact, flight
from bot.game.wargame.engaging import Charge
from bot.game.wargame.melee import Melee
from bot.game.wargame.units import TakeRank
from bot.game.wargame.wizards.counters import CounterSpell, casters_against
from bot.game.wargame.wizards.repertoire import PickMissile, hindrance
from bot.rules.book.blow_order import BRACED
from bot.rules.combat import FATIGUED, Angle, Strike
from bot.rules.core import CANNOT_GRAPPLE
from bot.rules.movement import POSITIONS, terrains
from bot.rules.wargame import troops
from bot.rules.wargame.wizardry import missiles

Ways = Iterator[tuple[str, Action]]


def is_its_moment(view: View, doer: Combatant, deed: str) -> bool:
    phase = view.header.current_phase
    return phase is None or (deed in phase.allows and doer.side in sides_acting(view, phase))


def _may_attack(view: View, doer: Combatant, deed: str) -> bool:
    """A phase allows one attack, and whoever has begun a spell has chosen that instead."""
    has_attacked = view.header.phase is not None and doer.attacked_at > view.header.step
    return is_its_moment(view, doer, deed) and not has_attacked and not is_absorbed(view, doer)


def may_fight(view: View, doer: Combatant) -> bool:
    return _may_attack(view, doer, "melee") and doer.acts.spent - doer.acts.holding < view.rules.spec.attacks_per_turn


def foes_of(view: View, doer: Combatant) -> list[Combatant]:
    """On a map the nearest come first. In a battle with none, groups do, since it may have dozens of lone figures."""
    own_side = mood_of(doer) == "treacherous"
    others = (c for c in view.visible() if c.in_fight and c.id != doer.id and not c.stats.is_object)
    foes = [c for c in others if (c.side == doer.side) == own_side]
    if doer.part(Placed):
        foes.sort(key=lambda c: round(gap_between(doer, c), 3) if c.part(Placed) else 0)
        return foes
    return sorted(foes, key=lambda c: not c.is_group) if view.rules.spec.has_units else foes


def fresh_foes(view: View, doer: Combatant) -> list[Combatant]:
    """A melee that is under way, or that a charge is about to begin, has a button of its own."""
    locked = {unit for lock in contact.locks(view) if doer.id in lock.bout.units for unit in lock.bout.units}
    foes = foes_of(view, doer) if may_fight(view, doer) and not is_simultaneous(view) else []
    charging = any(charges.declared_by(view, doer.id, foe) and not foe.has(*flight.IN_FLIGHT) for foe in foes)
    return [] if charging else [foe for foe in foes if foe.id not in locked]


def _attacks(view: View, doer: Combatant) -> Ways:
    for foe in fresh_foes(view, doer):
        yield str(foe.id), Attack((foe.id,), doer.id, seen=doer.attacked_at)


def may_shoot(view: View, doer: Combatant) -> bool:
    in_passing = not view.header.allows("shoot")
    if not (_may_attack(view, doer, "pass-through" if in_passing else "shoot") and can_shoot(view, doer)):
        return False
    counted_apart = view.rules.attack_cost(Strike(missile=True)) == 0
    return has_a_shot(view, doer) if counted_apart else doer.acts.spent - doer.acts.holding == 0


def _shots(view: View, doer: Combatant) -> Ways:
    in_passing = not view.header.allows("shoot")
    breathes = can_breathe(view, doer) and not doer.acts.shots and _may_attack(view, doer, "shoot")
    for foe in foes_of(view, doer) if (breathes or may_shoot(view, doer)) and not is_simultaneous(view) else ():
        yield str(foe.id), Attack((foe.id,), doer.id, missile=True, pass_through=in_passing, seen=doer.attacked_at)


def _rocks(view: View, doer: Combatant) -> Ways:
    if specials_of(view, doer).hurls_as and not doer.acts.spent and _may_attack(view, doer, "siege"):
        for foe in foes_of(view, doer):
            yield str(foe.id), hurling(doer, foe.id)


def _ruses(view: View, doer: Combatant) -> Ways:
    rules, seen = view.rules, doer.attacked_at
    for foe in fresh_foes(view, doer):
        at = doer.position_to(foe.id)
        for intent in rules.intents(rules.choose_mode(doer, foe, single_combat=True, missile=False)):
            attack = Attack((foe.id,), doer.id, intent=intent, seen=seen)
            if intent == "climb":
                for goal in (each for each in ("on", "under") if each != at):
                    yield f"{foe.id}.{goal}", Attack((foe.id,), doer.id, intent=intent, goal=goal, seen=seen)
            elif intent == "disengage":
                yield from [(f"{foe.id}.{intent}", attack)] * (at in ("on", "under") or foe.id in doer.closed_with)
            elif intent != "unhorse" or (foe.stats.mounted and not foe.is_group):
                yield f"{foe.id}.{intent}", attack


def _grapples(view: View, doer: Combatant) -> Ways:
    for foe in () if doer.has("pinned") else fresh_foes(view, doer):
        in_ranks = view.rules.spec.has_units and (doer.is_group or foe.is_group)
        if not (in_ranks or view.rules.is_fantastic(foe) or foe.has("pinned")):
            yield str(foe.id), Grapple(foe.id, doer.id)


def _struggle(view: View, doer: Combatant) -> Ways:
    if (
        doer.has("pinned")
        and not doer.has(*CANNOT_GRAPPLE)
        and is_its_moment(view, doer, "melee")
        and not doer.acts.spent
    ):
        yield "", Struggle(doer.id)


def _duels(view: View, doer: Combatant) -> Ways:
    """Between lone figures in a wargame, an attack settles the first blow by itself."""
    for foe in () if doer.is_group or view.options.on("thirty") else fresh_foes(view, doer):
        duel = view.header.duel(doer.id, foe.id)
        single = view.rules.choose_mode(doer, foe, single_combat=True, missile=False) == "man-to-man"
        if single and not foe.has("flying") and not doer.acts.spent and not (duel and duel.turn == view.header.turn):
            yield str(foe.id), BeginRound(foe.id, doer.id)


def _guard(view: View, doer: Combatant) -> Ways:
    if may_fight(view, doer) and any(
        not foe.is_group and view.rules.fights_man_to_man(foe) for foe in foes_of(view, doer)
    ):
        yield "", AnswerAttack(doer.id)


def _positions(view: View, doer: Combatant) -> Ways:
    if is_its_moment(view, doer, "move") and not (doer.acts.repositioned or doer.acts.spent):
        for creature in (c for c in creatures_to_stand_round(view) if c.side != doer.side):
            for to in (each for each in POSITIONS if each != doer.position_to(creature.id)):
                yield f"{creature.id}.{to}", Move(doer.id, to, creature.id)


def _advances(view: View, doer: Combatant) -> Ways:
    if view.is_referee and is_creature(view, doer):
        for foe in (c for c in foes_of(view, doer) if c.position_to(doer.id) == "far"):
            yield str(foe.id), Move(doer.id, toward=foe.id)


def _move(view: View, doer: Combatant) -> Ways:
    if not (doer.stats.has("ship") or exertion_of(doer).said or is_casting(view, doer) or has_map(view)):
        yield "", Move(doer.id)


def _marches(view: View, doer: Combatant) -> Ways:
    if next(_move(view, doer), None):
        if not (view.rules.spec.has_units or doer.acts.spent):
            yield "charge", Move(doer.id, charge=True)
        if in_melee(view, doer):
            yield "withdraw", Move(doer.id, withdraw=True)
        yield from ((name, Move(doer.id, terrain=name)) for name in terrains() if name != "open")


def _angles(view: View) -> tuple[Angle, ...]:
    return ("front", "flank") if view.options.on("thirty") else ("front", "flank", "rear")


def may_charge(view: View, doer: Combatant) -> bool:
    free = not (doer.acts.moved or doer.acts.spent or doer.has(*flight.IN_FLIGHT) or exertion_of(doer).said)
    return view.rules.spec.has_units and free and is_its_moment(view, doer, "move")


def _charges(view: View, doer: Combatant) -> Ways:
    if may_charge(view, doer) and not has_map(view):
        for foe in foes_of(view, doer):
            for angle in _angles(view):
                yield f"{foe.id}.{angle}", Charge(doer.id, foe.id, angle, seen=doer.attacked_at)


def _outflankings(view: View, doer: Combatant) -> Ways:
    for foe in fresh_foes(view, doer) if view.rules.spec.has_units and not has_map(view) else ():
        for angle in _angles(view)[1:]:
            yield f"{foe.id}.{angle}", Melee(doer.id, foe.id, angle=angle, seen=doer.attacked_at)


def _brace(view: View, doer: Combatant) -> Ways:
    if not doer.has(BRACED):
        yield "", Brace(doer.id)


def _rest(view: View, doer: Combatant) -> Ways:
    exertion = exertion_of(doer)
    tires = view.options["fatigue"] != "off" or doer.has(FATIGUED)
    idle = exertion.now == IDLE and not (exertion.said or doer.acts.moved or doer.acts.spent)
    if tires and idle and is_its_moment(view, doer, "move"):
        yield "", Rest(doer.id)


def _rally(view: View, doer: Combatant) -> Ways:
    if (mark := shaken_by(view, doer)) and view.header.turn >= mark.counted_from:
        yield "morale", CheckMorale(doer.id)


def _ranks(view: View, doer: Combatant) -> Ways:
    if view.options.on("thirty") and is_its_moment(view, doer, "move"):
        second = not doer.has(troops.SECOND_RANK)
        yield str(int(second)), TakeRank(doer.id, second)


def _commanders(view: View, doer: Combatant) -> Ways:
    reaches: tuple[commanders.Reach | None, ...] = ("with", "near", None)
    for leader in view.visible() if view.rules.spec.has_units and not has_map(view) else ():
        if leader.side == doer.side and leader.in_fight and leader.stats.has("commander") and leader.id != doer.id:
            for reach in (each for each in reaches if each != commanders.reach_of(doer, leader.id)):
                yield f"{leader.id}.{reach or ''}", commanders.ReachUnit(doer.id, leader.id, reach)


def _turning(view: View, doer: Combatant) -> Ways:
    if can_turn(view, doer) and not doer.acts.spent and not is_casting(view, doer) and undead_foes(view, doer):
        yield "", TurnUndead(doer.id)


def _missiles(view: View, doer: Combatant) -> Ways:
    """Once play has begun, the first missile that is cast is the pick."""
    for missile in missiles() if view.header.turn == 0 and wizard_rank(view, doer) else ():
        yield missile, PickMissile(doer.id, missile)


def _counters(view: View, doer: Combatant) -> Ways:
    for caster in casters_against(view, doer):
        yield str(caster.id), CounterSpell(doer.id, caster.id)


def _card(view: View, doer: Combatant) -> Ways:
    """For a creature that Next does not draw for."""
    nature = nature_of(doer)
    if view.is_referee and nature.deck and not nature.face_down and (doer.hidden or not view.options.on("cards")):
        yield "", Draw(doer.id)


DEEDS: Mapping[str, Callable[[View, Combatant], Ways]] = {
    "struggle": _struggle,
    "attack": _attacks,
    "shoot": _shots,
    "hurl": _rocks,
    "turn": _turning,
    "counter": _counters,
    "missile": _missiles,
    "position": _positions,
    "charge": _charges,
    "outflank": _outflankings,
    "ruse": _ruses,
    "grapple": _grapples,
    "duel": _duels,
    "advance": _advances,
    "commander": _commanders,
    "march": _marches,
    "move": _move,
    "guard": _guard,
    "brace": _brace,
    "rest": _rest,
    "rally": _rally,
    "rank": _ranks,
    "card": _card,
}


def objection_to(view: View, action: Action) -> str | None:
    """A struggle takes no trial, since a player's sight may not hold whoever has them pinned."""
    return None if isinstance(action, Struggle) else objection(view, action)


def may_begin_a_spell(view: View, doer: Combatant) -> bool:
    free = not (doer.acts.spent or doer.acts.shots or is_casting(view, doer))
    if wizard_rank(view, doer) and hindrance(view, doer):  # a secret spell is noted only when it is revealed
        return False
    has_one_left = not counts_spells(view, doer) or any(spells_left(doer))
    return free and has_one_left and may_cast(view, doer) and objection(view, Cast("spell", doer.id)) is None


def may_be_hidden(view: View, combatant: Combatant) -> bool:
    return not any(joust.rider(combatant.id) for joust in jousts(view))


def may_declare(view: View, doer: Combatant) -> bool:
    return view.header.phase is not None and view.header.allows("declare") and not has_declared(view, doer)


@dataclass(frozen=True)
class Offered(Action):
    """A way that a panel offered. It is played only while it is still on offer, and never bends a rule."""

    open_to_players = True

    doer: int
    deed: str
    way: str
    seen: int
    """The version of the doer's last attack when the panel was drawn."""
    action: Action

    @classmethod
    def found(cls, view: View, doer: int, deed: str, way: str, seen: int) -> "Offered":
        found = view.own(doer)
        if found.attacked_at > seen:
            raise Stale(f"That button is out of date: {found.that('has attacked since')}.")
        action = dict(DEEDS[deed](view, found)).get(way) if found.in_fight else None
        if action is None:
            raise Stale(f"That button is out of date: {found.name} can no longer do that.")
        return cls(doer, deed, way, seen, action)

    @property
    def label(self) -> str:  # type: ignore[override]
        return self.action.label

    def apply(self, scene: Scene) -> None:
        action = self.found(scene, self.doer, self.deed, self.way, self.seen).action
        action.apply(scene)
        if any(event.bends_a_rule for event in scene.events):
            raise Stale(f"That button is out of date: {scene.before.combatants[self.doer].name} can no longer do that.")
