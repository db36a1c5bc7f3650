"""The buttons and the form for a server's own spells. Each asks afresh whether its user keeps the bestiary."""

from bot.display.core import Form
from bot.display.creatures.editor import spells
from bot.game.core import Server
from bot.game.creatures import own_spells
from bot.game.creatures.handles import spell_at
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted


async def _open(call: Call) -> Server:
    await call.require_keeper()
    return await call.server()


@pressed("own-spells")
async def _list(call: Call, page: str) -> None:
    await call.responder.replace(spells.spell_list(await _open(call), int(page)))


@pressed("own-spell")
async def _show(call: Call, handle: str) -> None:
    server = await _open(call)
    await call.responder.replace(spells.spell_page(server, spell_at(server, handle)))


async def _form(call: Call, handle: str | None = None) -> Form:
    server = await _open(call)
    return spells.spell_form(spell_at(server, handle) if handle else None)


@submitted("own-spell-edit", _form)
async def _write(call: Call, answers: Answers, handle: str | None = None) -> None:
    await call.require_keeper()
    new = own_spells.read_spell(*(answers.text(key) or "" for key in ("name", "levels", "effect")))
    server = await call.keep(lambda old: own_spells.with_spell(old, spell_at(old, handle) if handle else None, new))
    await call.responder.replace(spells.spell_page(server, new, "Saved."))


@pressed("own-spell-out")
async def _delete(call: Call, handle: str) -> None:
    gone = spell_at(await _open(call), handle)
    server = await call.keep(lambda old: own_spells.without_spell(old, spell_at(old, handle)))
    await call.responder.replace(spells.spell_list(server, 0, f"This one is deleted: {spells.spell_line(gone)}"))
