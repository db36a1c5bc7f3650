"""The Join button."""

from bot.display.act import forms
from bot.display.act.joining import join_panel, ready_made
from bot.display.core import Form
from bot.game.campaign import enrolment
from bot.game.campaign.state import RosterEntry
from bot.game.core import Stale
from bot.game.encounter.combatants import Join
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted


async def _free_to_come(call: Call) -> list[RosterEntry]:
    encounter, books = (await call.look())[0], await call.campaigns.books(call.caller)
    return enrolment.free_to_join(books, encounter) if books else []


async def show_join_panel(call: Call) -> None:
    await call.responder.replace(join_panel(*await call.look(), await _free_to_come(call)))


@pressed("join")
async def _join(call: Call) -> None:
    """A player with one character on the roster needs no second tap."""
    _, sight = await call.look()
    books, own = await call.campaigns.books(call.caller), await _free_to_come(call)
    characters = [entry for entry in own if books and enrolment.is_character(books, entry)] or own
    if len(characters) == 1 and sight.character() is None:
        await call.act(Join(characters[0].name))
    else:
        await show_join_panel(call)


@pressed("join-as")
async def _join_as(call: Call, wanted: str) -> None:
    entry = next((entry for entry in await _free_to_come(call) if entry.id == int(wanted)), None)
    if entry is None:
        raise Stale("That button is out of date: they have joined already, or are no longer free to.")
    await call.act(Join(entry.name))


@pressed("join-ready")
async def _join_ready_made(call: Call, kind: str) -> None:
    if kind not in ready_made():
        raise Stale("That button is out of date.")
    await call.act(Join(stats=ready_made()[kind]))


async def _character_form(call: Call) -> Form:
    await call.look()  # so that nobody fills in a form for a fight that has ended
    return forms.character_form()


@submitted("join-form", _character_form)
async def _join_by_form(call: Call, answers: Answers) -> None:
    await call.act(Join(answers.text("name"), answers.text("stats") or ""))
