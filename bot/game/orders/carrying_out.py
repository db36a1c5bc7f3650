"""Standing orders being carried out, the dice that the bot rolls unasked, and Foes act."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from bot.game.act.deeds import objection_to
from bot.game.combat.attack import MayRepeat
from bot.game.combat.conduct import may_cast
from bot.game.combat.fatigue import exertion_of
from bot.game.combat.harm import MoraleDue, followers
from bot.game.combat.morale import CheckMorale
from bot.game.combat.mounts import CheckMount, MountTerrified
from bot.game.combat.waiting import land_waiting_attacks
from bot.game.core import NOBODY, Action, Combatant, Event, Scene, Stale, View
from bot.game.core.sight import PARTY
from bot.game.encounter.questions import questions_in
from bot.game.magic import is_absorbed
from bot.game.map.table import is_simultaneous
from bot.game.orders import tactic
from bot.game.orders.knowledge import Knowledge
from bot.game.orders.standing import AUTO, Order, order_given, order_of
from bot.game.siege.attack import SiegeOffered
from bot.game.siege.engines import has_engine_ready, ready_engines
from bot.game.turns.phases import has_acted_in, sides_acting
from bot.game.wargame.charges import ChargeDeclared
from bot.game.wargame.engaging import ChargeHome, FaceCharge
from bot.game.wargame.flight import Rally, RallyDue
from bot.game.wargame.melee import FightOn
from bot.game.wargame.melee_round import MeleeUndecided
from bot.rules.core import Refusal
from bot.rules.siege import is_ship

FIGHTING = ("attack", "auto", "charge")
MOST_ANSWERS = 400
"""In one go. A melee that is fought until it is decided may have many rounds."""


def attempt(scene: Scene, action: Action, steered: Sequence[int]) -> bool:
    """Plays it with the rights of those combatants. One that is refused, or that bends a rule, changes nothing."""
    mark, actor = scene.marked(), scene.actor
    scene.actor, scene.steered, scene.action_to_dry_run, scene.events = NOBODY, steered, None, []
    try:
        with scene.dice.afresh():
            action.apply(scene)
        legal = not any(event.bends_a_rule for event in scene.events)
    except Refusal:
        legal = False
    finally:
        scene.actor, scene.steered = actor, ()
    if not legal:
        scene.go_back_to(mark)
        return False
    told = [event for event in scene.events if not isinstance(event, MayRepeat | SiegeOffered)]
    scene.events = [*(event for event in mark.events if not (isinstance(event, MoraleDue) and event in told)), *told]
    return True


def _roll_for(view: View, asked: Event) -> tuple[Action, list[int]] | None:
    """The answer to a question that only dice decide, and whose it is."""
    match asked:
        case MoraleDue(who=None):
            return CheckMorale(token=asked.token), [c.id for c in followers(view, asked.side or "")]
        case MoraleDue() if asked.who:
            return CheckMorale(asked.who.id, token=asked.token), [asked.who.id]
        case MountTerrified():
            return CheckMount(asked.rider.id, token=asked.token), [asked.rider.id]
        case RallyDue():
            return Rally(asked.who.id, asked.turn), [asked.who.id]
        case ChargeDeclared(check_due=True):
            return FaceCharge(asked.target.id, asked.token), [asked.target.id]
    return None


def _fight_for(view: View, asked: Event) -> tuple[Action, list[int]] | None:
    """For a charge that has been declared, or a melee that goes on."""
    match asked:
        case ChargeDeclared(check_due=False):
            return ChargeHome(asked.target.id, asked.token), [asked.who.id]
        case MeleeUndecided():
            return FightOn(asked.token), [who.id for who in ([asked.holder] if asked.holder else asked.who)]
    return _roll_for(view, asked)


def _answer(
    scene: Scene,
    answer_to: Callable[[View, Event], tuple[Action, list[int]] | None],
    is_for: Callable[[Combatant], bool],
) -> None:
    declined: list[Event] = []
    for _ in range(MOST_ANSWERS):
        answers = ((q.event, answer_to(scene, q.event)) for q in questions_in(scene) if q.event not in declined)
        due = ((asked, *answer) for asked, answer in answers if answer and any(is_for(scene[at]) for at in answer[1]))
        if (found := next(due, None)) is None:
            return
        asked, action, whose = found
        if not attempt(scene, action, whose):
            declined.append(asked)
        elif not isinstance(asked, ChargeDeclared | MeleeUndecided):  # those two also tell what happened
            scene.events = [event for event in scene.events if event != asked]


def roll_what_is_due(scene: Scene) -> None:
    """Morale and the like, for everyone."""
    _answer(scene, _roll_for, lambda _: True)


def fight_what_is_due(scene: Scene) -> None:
    """The same, with every charge that has been declared and every melee that goes on."""
    _answer(scene, _fight_for, lambda _: True)


def carry_out(scene: Scene, orders: dict[int, Order]) -> None:
    """Sides go in the order of initiative. Those who strike twice in a turn do so after everyone has struck once."""
    sides, knowledge = scene.header.order, Knowledge(scene)
    doers = sorted(orders, key=lambda at: sides.index(scene[at].side) if scene[at].side in sides else len(sides))

    def does(doer: int, listed: Callable[[View, Combatant, Order], Iterable[Action]]) -> bool:
        if not scene[doer].in_fight:
            return False
        # A simulation is made of what its reader knows, and has no time for trials.
        view = knowledge.of(scene[doer]) if scene.narrated else scene
        legal = (
            each for each in listed(view, view[doer], orders[doer]) if view is scene or objection_to(view, each) is None
        )
        if done := any(attempt(scene, action, (doer,)) for action in legal):
            _answer(scene, _fight_for, lambda c: c.id in orders and orders[c.id].do in FIGHTING)
        return done

    _answer(scene, _fight_for, lambda c: c.id in orders and orders[c.id].do in FIGHTING)
    for round_number in range(1 if scene.header.phase else 2):
        for doer in list(doers):
            if not round_number:
                does(doer, tactic.preparations)
            if not does(doer, tactic.choices):
                doers.remove(doer)
            for _ in ready_engines(scene, scene[doer]) if doer in doers and is_ship(scene[doer].stats) else ():
                does(doer, tactic.choices)


def _has_acted(view: View, c: Combatant) -> bool:
    if phase := view.header.current_phase:
        return c.side not in sides_acting(view, phase) or has_acted_in(view, c, phase)
    acts = c.acts
    return bool(
        acts.spent or acts.shots or acts.moved or acts.repositioned or exertion_of(c).said or is_absorbed(view, c)
    )


def follow_orders(scene: Scene, whole_turn: bool) -> None:
    """As a phase ends, or a quick turn. Where Next skips phases, the orders are those of a quick turn."""
    if not scene.header.turn:
        return
    given = ((c.id, order_of(scene, c)) for c in scene.combatants.values() if c.in_fight)
    if not (orders := {at: order for at, order in given if order.do != "hold"}):
        return
    if whole_turn:
        scene.set(phase=None)
    if scene.header.phase is None:
        land_waiting_attacks(scene)
    carry_out(scene, {at: order for at, order in orders.items() if not _has_acted(scene, scene[at])})
    _answer(scene, _roll_for, lambda c: c.id in orders)


def idle_foes(view: View) -> list[Combatant]:
    """The referee's own who may yet attack in this turn or phase, other than the players' allies."""
    phase, present = view.header.current_phase, view.in_the_open()
    if not view.header.turn or view.header.is_unrefereed or len(view.sides()) < 2 or is_simultaneous(view):
        return []
    if phase and not {"melee", "shoot", "cast", "siege"}.intersection(phase.allows):
        return []
    played = {c.side for c in present if c.player is not None}
    if not played or (PARTY in played and played.issuperset(view.sides())):  # a player may run one of the foes
        played = {PARTY}
    if phase and not {"melee", "shoot"}.intersection(phase.allows):
        present = [c for c in present if may_cast(view, c) or has_engine_ready(view, c)]
    able = (
        c
        for c in present
        if c.side not in played
        and c.player is None
        and c.able
        and not (c.stats.has("structure") or is_absorbed(view, c))
    )
    left = (
        c
        for c in able
        if (not _has_acted(view, c) if phase else c.acts.spent < view.rules.spec.attacks_per_turn and not c.acts.shots)
    )
    return [c for c in left if tactic.has_more_than_cards(view, c)]


@dataclass(frozen=True)
class FoesAct(Action):
    """Each follows its order at once, and the bot chooses for any that has none."""

    label = "turn of the foes"

    step: int | None = None

    def apply(self, scene: Scene) -> None:
        if self.step not in (None, scene.header.step):
            raise Stale("That button is out of date: play has moved on.")
        orders = {c.id: order_given(scene, c) or AUTO for c in idle_foes(scene)}
        carry_out(scene, {at: order for at, order in orders.items() if order.do != "hold"})
        if not scene.events:
            raise Stale("The foes have nothing that they can do just now, or their orders are to hold.")
