"""Whose move it is."""

from bot.game.combat.conduct import has_a_shot
from bot.game.combat.ending import Finished
from bot.game.combat.fatigue import exertion_of
from bot.game.core import Combatant, Part, View
from bot.game.encounter.questions import questions_in
from bot.game.magic import has_begun_a_spell
from bot.game.magic.minds import mood_of
from bot.game.siege.engines import ready_engines
from bot.game.turns.phases import awaited_in
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import CANNOT_STRIKE


class Progress(Part):
    """Of one turn, or one phase."""

    step: int
    done: tuple[int, ...] = ()
    """The players who have said so."""
    awaited: tuple[int, ...] = ()
    told: tuple[int, ...] = ()
    """Those who have been pinged."""
    length: int | None = None
    """Of the time allowed, in seconds."""
    deadline: float | None = None
    reminder: float | None = None
    missed: int = 0
    """Deadlines in a row that have passed with no action by anyone."""
    paused: bool = False

    @property
    def due_at(self) -> float | None:
        return self.reminder or self.deadline


def progress_of(view: View) -> Progress:
    """Only the count of missed deadlines outlasts a step."""
    last, step = view.header.part(Progress), view.header.step
    if last is None:
        return Progress(step=step)
    return last if last.step == step else Progress(step=step, missed=last.missed)


def is_paused(view: View) -> bool:
    return progress_of(view).paused


def _can_act(view: View, c: Combatant) -> bool:
    if c.stats.is_object:
        return c.stats.has("ship") or bool(ready_engines(view, c))
    return not c.conditions or c.has("pinned") or not (c.has(*CANNOT_STRIKE, *IN_FLIGHT) or mood_of(c) == "idle")


def _has_spent_its_turn(view: View, c: Combatant) -> bool:
    if c.acts.spent >= view.rules.spec.attacks_per_turn or exertion_of(c).said or has_begun_a_spell(view, c):
        return True
    return bool(c.acts.shots) and not has_a_shot(view, c)


def players_of(view: View) -> list[int]:
    """Those with a combatant in the open, fallen or not. A host who plays nobody counts only where nobody else does."""
    played = [c.player for c in view.combatants.values() if c.player is not None and not c.hidden]
    host = view.header.host
    return list(dict.fromkeys([*played, *([host] if host is not None and not (played and view.header.turn) else [])]))


def awaited(view: View) -> dict[int, list[Combatant]]:
    """Each player who is awaited, with the combatants that they have yet to act for. The hidden hold nobody up."""
    header, done = view.header, progress_of(view).done
    if not header.open or header.part(Finished):
        return {}
    if not header.turn:
        return {player: [] for player in players_of(view) if header.is_unrefereed and player not in done}
    phase, played = header.current_phase, [c for c in view.in_the_open() if c.player is not None]
    able = {c.id for c in played if _can_act(view, c)}
    to_act = {
        c.id
        for c in (awaited_in(view, phase) if phase else played)
        if c.id in able and (phase or not _has_spent_its_turn(view, c))
    }
    asked = {each for question in questions_in(view) for each in question.asked}
    struck = {waiting.blow.target for waiting in header.waiting}
    found: dict[int, list[Combatant]] = {}
    for c in played:
        if c.player and (c.id in struck or (c.player not in done and c.id in to_act | asked)):
            found.setdefault(c.player, []).append(c)
    if not (able or found) and phase in (None, view.rules.spec.phases[0]):
        # Or the fight would run to its end unwatched.
        return {player: [] for player in players_of(view) if player not in done}
    return found


def waits_for_next(view: View) -> bool:
    """Once no player is awaited. With no player in the open, play cannot move on by itself."""
    return not view.header.part(Finished) and not (view.header.advances_itself and players_of(view))


def move_of(view: View) -> list[Combatant] | None:
    """The combatants for whom this person is awaited, or None if it is not their move."""
    players, header = awaited(view), view.header
    is_the_referees = header.open and header.turn and not players and (waits_for_next(view) or header.part(Finished))
    return players.get(view.actor.user, [] if is_the_referees and view.is_referee else None)
