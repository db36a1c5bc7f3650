"""The referee's panel."""

import re
from functools import partial

from bot.display.act import forms, referee
from bot.display.core import Form, notice
from bot.display.encounter.next_step import with_next_step
from bot.display.encounter.sheet import secret_view
from bot.game.campaign import standing
from bot.game.campaign.keeping import Keep
from bot.game.combat.overrides import Heal, Hit, SetCondition
from bot.game.combat.saves import Save
from bot.game.core import Encounter, Sight, Stale
from bot.game.encounter.combatants import Add, Edit
from bot.game.encounter.start_and_end import End, SetOption
from bot.rules.combat.saves import HAZARDS
from bot.rules.core import Refusal
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted


async def _look(call: Call) -> tuple[Encounter, Sight]:
    """A panel may outlast its reader's time as referee."""
    encounter, sight = await call.look()
    sight.require_referee("use the referee's panel")
    return encounter, sight


async def _look_to_set_up(call: Call) -> tuple[Encounter, Sight]:
    encounter, sight = await call.look()
    if not sight.may_set_up:
        sight.require_referee(
            "do that. Whoever starts it sets it up, until it begins"
            if sight.header.is_unrefereed
            else "use the referee's panel"
        )
    return encounter, sight


async def _look_at_someone(call: Call) -> Sight:
    _, sight = await _look(call)
    if not sight.visible():
        raise Stale("That button is out of date: nobody is here any longer.")
    return sight


async def show_referee_panel(call: Call, page: int) -> None:
    can_undo, can_redo = await call.app.encounters.can_reverse(call.caller)
    encounter, sight = await _look(call)
    could_count = standing.could_count(encounter.header, await call.campaigns.books(call.caller))
    panel = referee.referee_panel(encounter, sight, page, can_undo=can_undo, can_redo=can_redo, could_count=could_count)
    await call.responder.replace(panel)


def _who(answers: Answers) -> str | tuple[int, ...]:
    if who := answers.who:
        return who
    raise Refusal("Say whom it is for.")


async def _arrival_form(call: Call) -> Form:
    await _look_to_set_up(call)
    return forms.arrival_form()


@submitted("add", _arrival_form)
async def _add(call: Call, answers: Answers) -> None:
    name, stats, count, side = map(answers.text, ("name", "stats", "count", "side"))
    manner = answers.picked("manner")
    await call.act(Add(name, stats, count, side, hidden="hidden" in manner, separate="separate" in manner))


def _amount_or_dice(answers: Answers) -> tuple[int | None, str | None]:
    typed = answers.text("amount") or ""
    return (
        (None, typed)
        if re.search("d[0-9%]", typed, re.IGNORECASE)
        else (answers.number("amount", "The amount") or 0, None)
    )


async def _hurt_form(call: Call) -> Form:
    return forms.health_form(await _look_at_someone(call), healing=False)


@submitted("hurt", _hurt_form)
async def _hurt(call: Call, answers: Answers) -> None:
    await call.act(Hit(_who(answers), *_amount_or_dice(answers)))


async def _save_form(call: Call) -> Form:
    return forms.save_form(await _look_at_someone(call))


@submitted("save", _save_form)
async def _save(call: Call, answers: Answers) -> None:
    against = next((each for each in HAZARDS if each == answers.text("against")), None)
    damage, half = answers.text("damage"), answers.text("saved") == "half"
    await call.act(Save(_who(answers), damage=damage, against=against, half=half and damage is not None))


async def _heal_form(call: Call) -> Form:
    return forms.health_form(await _look_at_someone(call), healing=True)


@submitted("heal", _heal_form)
async def _heal(call: Call, answers: Answers) -> None:
    await call.act(Heal(_who(answers), *_amount_or_dice(answers)))


async def _condition_form(call: Call) -> Form:
    return forms.condition_form(await _look_at_someone(call))


@submitted("condition", _condition_form)
async def _condition(call: Call, answers: Answers) -> None:
    given = [*answers.picked("condition"), *answers.picked("label")]
    if len(given) != 1:
        raise Refusal("Pick a condition from the list, or type a word of your own, but not both.")
    turns = answers.number("turns", "The number of turns")
    await call.act(SetCondition(_who(answers), given[0], turns, off=answers.text("change") == "off"))


@pressed("weaknesses")
async def _weaknesses(call: Call, at: str) -> None:
    await call.responder.replace(referee.weakness_panel(*await _look(call), int(at)))


@pressed("hiding")
async def _hiding(call: Call, page: str) -> None:
    await call.responder.replace(referee.hiding_panel(*await _look(call), int(page)))


@pressed("hide")
async def _hide(call: Call, hide: str, page: str, chosen: str) -> None:
    found = (await _look(call))[1].find(int(chosen))
    if found.hidden == (hide == "1"):
        raise Stale(f"That is out of date: {found.that('is hidden' if found.hidden else 'is in the open')} already.")
    await call.act(Edit(found.id, hidden=hide == "1"), redraw=partial(referee.hiding_panel, page=int(page)))


@pressed("options")
async def _options(call: Call) -> None:
    await call.responder.replace(referee.options_panel(*await _look_to_set_up(call)))


@pressed("set-option")
async def _set_option(call: Call, chosen: str) -> None:
    name, _, value = chosen.partition(":")
    if (await _look_to_set_up(call))[1].options[name] == value:
        raise Stale(f"That is out of date: {name} is {value} already.")
    await call.act(SetOption(name, value), redraw=referee.options_panel)


@pressed("secrets")
async def _secrets(call: Call) -> None:
    encounter, sight = await _look(call)
    secrets = secret_view(sight) or notice("Nothing is hidden now.")
    await call.responder.replace(with_next_step(secrets, encounter, call.actor.user))


@pressed("undo")
async def _undo(call: Call, seen: str) -> None:
    await call.announce(await call.app.encounters.reverse(call.caller, redo=False, seen=int(seen)))


@pressed("redo")
async def _redo(call: Call, seen: str) -> None:
    await call.announce(await call.app.encounters.reverse(call.caller, redo=True, seen=int(seen)))


@pressed("end")
async def _end(call: Call) -> None:
    await call.act(End())


@pressed("count")
async def _count(call: Call) -> None:
    await call.act(standing.Count())


@pressed("keep")
@pressed("keep-one")
async def _keep(call: Call, chosen: str | None = None) -> None:
    keep = Keep(int(chosen) if chosen else None)
    await call.announce(await call.app.encounters.act(call.caller, keep, even_ended=True))
