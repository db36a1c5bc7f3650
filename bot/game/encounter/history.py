"""Undo and redo: what an action changed, and putting it back."""

from collections.abc import Sequence
from dataclasses import replace

from bot.game.campaign.reversal import CampaignReversal
from bot.game.combat import blows, harm
from bot.game.core import Combatant, Context, Encounter, Event, Header, Outcome, Scene, Who
from bot.game.creatures.cards import CardDrawn
from bot.game.creatures.nature import nature_of
from bot.game.encounter.consent import Consent
from bot.game.encounter.questions import open_questions
from bot.rules.core import Model, Refusal


class Previous(Model):
    """The earlier value of each record that an action changed. None is a combatant that was not there."""

    header: Header | None = None
    combatants: dict[int, Combatant | None] = {}
    campaign: CampaignReversal | None = None


_NO_CHANGE = Previous()


class Reversed(Event):
    label: str | None
    """None when the table never saw the action."""
    redone: bool = False
    gone: tuple[Who, ...] = ()
    back: tuple[Who, ...] = ()


def previous_values(before: Encounter, after: Encounter) -> Previous:
    old, new = before.combatants, after.combatants
    changed: dict[int, Combatant | None] = {key: old.get(key) for key, now in new.items() if old.get(key) is not now}
    if len(old) + sum(was is None for was in changed.values()) != len(new):
        changed |= {key: was for key, was in old.items() if key not in new}
    return _NO_CHANGE.but(header=None if before.header is after.header else before.header, combatants=changed)


def restore(
    encounter: Encounter, previous: Previous, label: str, original: Sequence[Event], context: Context, *, redo: bool
) -> Outcome:
    """`original` are the events of the action that is being undone or redone."""
    if previous.header and previous.header.is_unrefereed and not encounter.header.is_unrefereed:
        raise Refusal("That cannot be undone: once someone has been its referee, they may know the fight's secrets.")
    merged = {**encounter.combatants, **previous.combatants}
    combatants = {key: combatant for key, combatant in sorted(merged.items()) if combatant}
    scene = Scene(replace(encounter, header=previous.header or encounter.header, combatants=combatants), context)
    public = any(event.audience == "table" and not event.incidental for event in original)
    pairs = [(encounter.combatants.get(key), was) for key, was in previous.combatants.items()]
    scene.emit(
        Reversed(
            label=label if public else None,
            redone=redo,
            gone=tuple(scene.who(now) for now, was in pairs if now and not was and not now.hidden and not redo),
            back=tuple(scene.who(was) for now, was in pairs if was and not now and not was.hidden and not redo),
        )
    )
    if scene.header.part(Consent):
        scene.header = scene.header.without(Consent)
    scene.sequence.restored(scene)
    if redo:
        scene.events += original
        return scene.outcome()
    for now, was in pairs:
        if now and was and now.health != was.health:
            scene.emit(harm.health_event(scene, was))
    for waiting in scene.header.waiting:
        if all(waiting.token != still.token for still in encounter.header.waiting):
            _ask_again(scene, waiting.token)
    asked = [question.event for question in open_questions(encounter)]
    reopened = (question.event for question in open_questions(scene.outcome().encounter))
    scene.events += [event for event in reopened if event not in asked and not isinstance(event, blows.ParryAsked)]
    for now, was in pairs:
        if was and (drawn := nature_of(was).face_down) and not (now and nature_of(now).face_down == drawn):
            scene.emit(CardDrawn(creature=scene.who(was), drawn=drawn))
    return scene.outcome()


def _ask_again(scene: Scene, token: int) -> None:
    """With a fresh allowance of time, or it would land again at once."""
    wait = scene.options.seconds("parry_timeout")
    if wait:
        deadline = scene.context.now + wait
        scene.set(waiting=tuple(w.but(deadline=deadline) if w.token == token else w for w in scene.header.waiting))
    blows.ask(scene, next(waiting for waiting in scene.header.waiting if waiting.token == token))
