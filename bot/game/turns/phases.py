"""/next: turns, and the ruleset's phases within them."""

from dataclasses import dataclass

from bot.game.combat import specials
from bot.game.combat.fatigue import exertion_of
from bot.game.core import FRESH, Action, Acts, Combatant, Event, Scene, Stale, View, Who
from bot.game.turns.declarations import has_declared
from bot.game.turns.initiative import ensure_initiative
from bot.rules.book.blow_order import BRACED
from bot.rules.core import CANNOT_GRAPPLE, CANNOT_STRIKE, Refusal
from bot.rules.ruleset import Phase


class TurnBegan(Event):
    turn: int


class PhaseBegan(Event):
    title: str
    hint: str
    sides: tuple[str, ...]
    actors: tuple[Who, ...]


class Prompted(Event):
    """It is in the logs of earlier versions, where it gave a result its buttons."""


def is_not_a_structure(view: View, combatant: Combatant) -> bool:
    return not combatant.stats.has("structure")


def has_rival(view: View, combatant: Combatant) -> bool:
    return len(view.header.order) > 1


def _can_strike(view: View, combatant: Combatant) -> bool:
    unspent = combatant.acts.spent < view.rules.spec.attacks_per_turn
    foes = any(c.side != combatant.side and c.in_fight and not c.hidden for c in view.combatants.values())
    return unspent and foes and not combatant.stats.is_object


def has_foe(view: View, combatant: Combatant) -> bool:
    return _can_strike(view, combatant) and not combatant.has(*CANNOT_GRAPPLE)


def can_shoot(view: View, combatant: Combatant) -> bool:
    return specials.can_shoot(view, combatant) and _can_strike(view, combatant) and not combatant.has(*CANNOT_STRIKE)


def in_single_combat(view: View, combatant: Combatant) -> bool:
    duelling = any(combatant.id in duel.pair for duel in view.header.duels)
    return (duelling or combatant.acts.spent > 0) and has_foe(view, combatant)


def sides_acting(view: View, phase: Phase) -> list[str]:
    present = view.sides()
    order = [side for side in dict.fromkeys([*view.header.order, *present]) if side in present]
    return {"everyone": order, "winner": order[:1], "first": order[:1], "second": order[1:]}[phase.acts]


def actors_in(view: View, phase: Phase) -> list[Combatant]:
    sides, needs = sides_acting(view, phase), [view.sequence.needs[word] for word in phase.needs]
    return [c for c in view.in_the_open() if c.side in sides and any(need(view, c) for need in needs)]


def awaited_in(view: View, phase: Phase) -> list[Combatant]:
    """Those of its actors who have yet to do anything in it."""
    if phase.rolls_initiative and not phase.allows:
        return actors_in(view, phase) if view.header.choice else []
    return [c for c in actors_in(view, phase) if not has_acted_in(view, c, phase)]


def has_acted_in(view: View, combatant: Combatant, phase: Phase) -> bool:
    if combatant.attacked_at > view.header.step or ("declare" in phase.allows and has_declared(view, combatant)):
        return True
    moved = combatant.acts.moved or combatant.acts.repositioned or combatant.has(BRACED) or exertion_of(combatant).said
    return ("move" in phase.allows and moved) or ("cast" in phase.allows and view.sequence.is_casting(view, combatant))


def next_turn(scene: Scene) -> None:
    scene.sequence.turn_ends(scene)
    for combatant in list(scene.combatants.values()):
        if (acts := combatant.acts) != FRESH or combatant.last_acts != FRESH:
            scene.change(combatant.id, acts=FRESH, last_acts=Acts(charged=acts.charged, fired=acts.fired))
    scene.set(turn=scene.header.turn + 1, phase=None, step=scene.version)
    scene.emit(TurnBegan(turn=scene.header.turn))
    if scene.options["turns"] != "phases" and not scene.sequence.is_simultaneous(scene):
        ensure_initiative(scene, offer_choice=False)
        scene.set(choice=None)
    scene.sequence.turn_begins(scene)
    if scene.options["turns"] == "phases":
        _enter_first_busy(scene, scene.rules.spec.phases)


def next_phase(scene: Scene) -> None:
    """After the last phase comes the next turn. Quick turns have no phase, so there it always does."""
    phases, current = scene.rules.spec.phases, scene.header.current_phase
    if current is None or not _enter_first_busy(scene, phases[phases.index(current) + 1 :]):
        next_turn(scene)


def _enter_first_busy(scene: Scene, phases: tuple[Phase, ...]) -> bool:
    for phase in phases:
        # Those due to act are counted before the phase's own effects use up what they had waiting.
        scene.set(phase=phase.key, step=scene.version)
        at = len(scene.events)
        if phase.rolls_initiative:
            ensure_initiative(scene, offer_choice=True)
        elif phase.acts in ("first", "second"):
            scene.set(choice=None)
        actors = actors_in(scene, phase)
        if actors:
            sides = tuple(
                dict.fromkeys(c.side for side in sides_acting(scene, phase) for c in actors if c.side == side)
            )
            hint = (scene.sequence.has_map(scene) and phase.hint_on_a_map) or phase.hint
            began = PhaseBegan(title=phase.title, hint=hint, sides=sides, actors=tuple(map(scene.who, actors)))
            scene.events.insert(at, began)
        scene.sequence.phase_begins(scene, phase)
        if actors:
            return True
    return False


def remind_of_phase(scene: Scene, doer: Combatant, deed: str) -> None:
    phase = scene.header.current_phase
    if phase is None or deed == "rest":
        return
    splits = deed == "move" and "split move" in phase.allows and scene.rules.may_split_move(doer)
    if not (splits or deed in phase.allows) or doer.side not in sides_acting(scene, phase):
        scene.remind(doer, "acts out of phase.")


class OrderChosen(Event):
    side: str
    first: bool


@dataclass(frozen=True)
class Next(Action):
    label = "Next"

    whole_turn: bool = False
    step: int | None = None

    def apply(self, scene: Scene) -> None:
        if self.step is not None and self.step != scene.header.step:
            why = "play has already moved on" if self.step < scene.header.step else "the referee undid what led to it"
            raise Stale(f"That Next is out of date: {why}.")
        scene.sequence.next_pressed(scene)
        scene.sequence.moving_on(scene, self.whole_turn)
        if self.whole_turn:
            next_turn(scene)
        else:
            next_phase(scene)


@dataclass(frozen=True)
class ChooseOrder(Action):
    label = "choice of move"
    open_to_players = True

    first: bool
    token: int

    def apply(self, scene: Scene) -> None:
        if scene.header.choice != self.token:
            raise Stale("That choice is out of date: it has already been made, or play has moved on.")
        winner, *rest = scene.header.order
        if not scene.is_referee and not any(c.side == winner and scene.controls(c) for c in scene.visible()):
            raise Refusal(f"That choice belongs to {winner}: to one of its players, or to the referee.")
        scene.set(order=(winner, *rest) if self.first else (*rest, winner), choice=None)
        scene.emit(OrderChosen(side=winner, first=self.first))
        phase = scene.header.current_phase
        if phase and phase.rolls_initiative:
            next_phase(scene)
