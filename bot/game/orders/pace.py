"""Play moving on with no Next: when the players are done, or when a deadline passes."""

from dataclasses import dataclass
from typing import Literal

from bot.game.combat.ending import FightFinished, Finished, finish_of
from bot.game.combat.waiting import land_unparried
from bot.game.core import NOBODY, Action, Event, Scene, Stale
from bot.game.magic.spells import SpellToRule
from bot.game.orders.awaited import Progress, awaited, players_of, progress_of, waits_for_next
from bot.game.orders.carrying_out import roll_what_is_due
from bot.game.turns.phases import Next
from bot.rules.core import Refusal

MOST_MISSED = 3


class PlayerDone(Event):
    user: int


class MoveAwaited(Event):
    users: tuple[int, ...]
    deadline: float | None = None


class Reminded(Event):
    is_a_request = True

    users: tuple[int, ...]
    deadline: float


class RefereeAwaited(Event):
    users: tuple[int, ...]
    why: Literal["next", "ruling", "end"]


class DeadlinePassed(Event):
    users: tuple[int, ...]
    """Those who were still awaited."""


class Paused(Event):
    users: tuple[int, ...]
    missed: int


@dataclass(frozen=True)
class Done(Action):
    label = "Done"
    open_to_players = True

    step: int | None = None

    def apply(self, scene: Scene) -> None:
        header, user, progress = scene.header, scene.actor.user, progress_of(scene)
        if self.step not in (None, header.step) or header.part(Finished):
            raise Stale("That Done is out of date: play has moved on.")
        if user not in players_of(scene):
            way = "The referee moves play on with Next." if scene.is_referee else "Press Join to take part."
            raise Refusal(f"Done is for those who play someone in the open. {way}")
        if not (header.turn or header.is_unrefereed):
            raise Refusal("The fight has yet to begin. The referee begins it with Next.")
        if not header.turn and len(scene.sides()) < 2:
            raise Refusal("A fight takes two sides. Press Join, and have whoever started it add the foes.")
        still = awaited(scene)
        if user in progress.done and user not in still and (still or not header.advances_itself):
            raise Stale("You have already said that you are done.")
        scene.emit(PlayerDone(user=user))
        land_unparried(scene, lambda waiting: scene[waiting.blow.target].player == user, "ignored")
        scene.remember(progress.but(done=tuple(dict.fromkeys((*progress.done, user)))))


def _move_on(scene: Scene) -> None:
    missed = progress_of(scene).missed
    with scene.dice.afresh():
        roll_what_is_due(scene)
        Next().apply(scene)
        roll_what_is_due(scene)
    # Several steps of one action have the same number.
    scene.remember(Progress(step=scene.header.step, missed=missed))


def _is_decided(scene: Scene) -> bool:
    return bool(scene.header.turn) and finish_of(scene) is not None


def _reopen_for_changes(scene: Scene) -> None:
    """Whoever has been handed a combatant has yet to act for it, and a changed set-up needs everyone's Done again."""
    progress, before = scene.header.part(Progress), scene.before.combatants
    if not (progress and progress.done):
        return
    gained = {c.player for c in scene.combatants.values() if c.id not in before or before[c.id].player != c.player}
    joins_again = len(scene.combatants) > len(before) and any(c.player in gained - {None} for c in before.values())
    if scene.hosting or (joins_again and not scene.header.turn):
        scene.header = scene.header.without(Progress)
    elif gained.intersection(progress.done):
        scene.remember(progress.but(done=tuple(user for user in progress.done if user not in gained)))


def play_on(scene: Scene) -> None:
    """After any action. It goes as far as the next phase in which a player has something to do."""
    header = scene.header
    if not (header.advances_itself and header.open and scene.recorded) or scene.is_staged:
        return
    if header.part(Finished) and not _is_decided(scene):
        scene.header = header.without(Finished)
    _reopen_for_changes(scene)
    scene.hosting = False
    if header.is_unrefereed and header.turn:
        roll_what_is_due(scene)
    if not (header.turn or (header.is_unrefereed and len(scene.sides()) > 1)) or not players_of(scene):
        return
    # The referee's own Next is not followed by a whole turn more.
    last_turn = header.turn + (header.turn == scene.before.header.turn)
    while not (awaited(scene) or _is_decided(scene) or scene.header.turn > last_turn):
        _move_on(scene)


def meet_the_deadline(scene: Scene) -> None:
    progress, now, late = progress_of(scene), scene.context.now, tuple(awaited(scene))
    if progress.deadline is not None and progress.deadline <= now:
        scene.emit(DeadlinePassed(users=late))
        land_unparried(scene, lambda _: True, "timed out")
        scene.remember(progress.but(missed=progress.missed + 1))
        _move_on(scene)
        # The referee's phases pass too, or each would take a deadline of its own.
        turn = scene.header.turn
        while scene.header.phase and scene.header.turn == turn and not (awaited(scene) or _is_decided(scene)):
            _move_on(scene)
    elif progress.deadline is not None and progress.reminder is not None and progress.reminder <= now:
        scene.remember(progress.but(reminder=None))
        if users := late or scene.header.referees:
            scene.emit(Reminded(users=users, deadline=progress.deadline))


def _timed(scene: Scene, progress: Progress) -> Progress:
    """The time runs from the start of the step, or from when its length was changed or its pause ended."""
    running = scene.header.turn and not (scene.header.part(Finished) or progress.paused)
    length = scene.options.seconds("deadline") if running else None
    if length == progress.length:
        return progress
    now = scene.context.now
    return progress.but(length=length, deadline=length and now + length, reminder=length and now + length / 2)


def call_the_awaited(scene: Scene) -> None:
    """After any action, once play has moved on as far as it will."""
    header = scene.header
    if not (scene.recorded and header.open and (header.is_by_post or header.part(Progress))) or scene.is_staged:
        return
    if scene.events and scene.events[-1].is_a_request:
        return
    progress, users = progress_of(scene), tuple(awaited(scene))
    if scene.actor.user != NOBODY.user:
        progress = progress.but(missed=0, paused=False)
    elif progress.missed >= MOST_MISSED and not (progress.paused or header.part(Finished)):
        progress = progress.but(paused=True, told=users)
        scene.emit(Paused(users=tuple(dict.fromkeys((*users, *header.referees))), missed=progress.missed))
    # A ping would give away an action of which the table knows nothing.
    noticed = users != progress.awaited or any(e.audience == "table" and not e.incidental for e in scene.events)
    progress = _timed(scene, progress.but(awaited=users))
    if header.is_by_post and header.turn and noticed and not progress.paused:
        progress = _ping(scene, progress)
    if progress != header.part(Progress):
        scene.remember(progress)


def _ping(scene: Scene, progress: Progress) -> Progress:
    header, kinds = scene.header, set(map(type, scene.events))
    if fresh := tuple(user for user in progress.awaited if user not in progress.told):
        scene.emit(MoveAwaited(users=fresh, deadline=progress.deadline))
    told = (*progress.told, *fresh)
    if header.is_unrefereed and SpellToRule in kinds:
        scene.guide(None, "With no referee to rule on that spell, it has no effect on the fight.")
    if header.referees and not scene.is_referee:
        ruling = any(isinstance(event, SpellToRule) and not event.caster.hidden for event in scene.events)
        is_their_move = not progress.awaited and waits_for_next(scene) and NOBODY.user not in told
        if ruling or FightFinished in kinds or is_their_move:
            why = "ruling" if ruling else "next" if is_their_move else "end"
            scene.emit(RefereeAwaited(users=header.referees, why=why))
            told += (NOBODY.user,) * is_their_move  # it stands for the referees
    return progress.but(told=told)


def restart_the_clock(scene: Scene) -> None:
    """After an undo or a redo, or a deadline that has passed would pass again at once."""
    if (progress := scene.header.part(Progress)) and (progress.deadline or progress.paused):
        scene.remember(_timed(scene, progress.but(length=None, deadline=None, reminder=None, missed=0, paused=False)))
