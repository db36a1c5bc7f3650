"""Rolling a character, and the buttons of their career."""

from collections.abc import Callable
from typing import TypeVar, get_args

from bot.display import characters as pages
from bot.display.core import Button, Form, Message, bold
from bot.display.dungeon.panel import with_the_way_on
from bot.game.campaign.books import Books
from bot.game.campaign.ledger import Balances
from bot.game.campaign.state import RosterEntry
from bot.game.characters import creation, levels
from bot.game.core import Stale
from bot.game.encounter.combatants import Join
from bot.rules.characters.rolling import Calling, roll_character
from bot.rules.core import Dice, limits
from bot.store.campaigns import balances
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted

T = TypeVar("T")


async def _announce(call: Call, books: Books, entry: RosterEntry, lead: str, *more: Button) -> None:
    page = pages.character_page(books, entry, await balances(call.app.database, books.before.id), lead)
    await call.say(with_the_way_on(page, books, call.caller.channel_id, *more))


async def roll_onto_roster(call: Call, name: str, calling: Calling, player: int | None) -> RosterEntry:
    books, entry = await call.campaigns.change(
        call.caller, lambda books: creation.roll_onto_roster(books, name, calling, player, call.campaigns.generator)
    )
    await _announce(
        call,
        books,
        entry,
        f"A new character for {bold(books.charter.name)}",
        *[pages.NEW_CHARACTER] * (call.caller.encounter_id is None),
    )
    return entry


async def _character_form(call: Call) -> Form:
    await (call.look() if call.caller.encounter_id else call.campaign())  # so that nobody fills it in for nothing
    return pages.character_form()


@submitted("roll-character", _character_form)
async def _roll_by_form(call: Call, answers: Answers) -> None:
    """From a fight's Join panel, the character also joins it."""
    name, joins = answers.text("name"), call.caller.encounter_id is not None
    calling = next((each for each in get_args(Calling) if each == answers.text("class")), None)
    if calling is None:
        raise Stale("That form is out of date.")
    if joins:
        await call.look()
    if joins and await call.campaigns.books(call.caller) is None:
        return await call.act(Join(name, roll_character(calling, Dice(call.campaigns.generator)).line()))
    entry = await roll_onto_roster(call, name or call.actor.name[: limits.NAME], calling, call.actor.user)
    if joins:
        await call.act(Join(entry.name))
    return None


async def _change(call: Call, campaign: str, change: Callable[[Books, Balances], T]) -> tuple[Books, T]:
    async def with_purses(books: Books) -> T:
        return change(books, await balances(call.app.database, books.before.id))

    return await call.campaigns.change(call.caller, with_purses, int(campaign))


@pressed("level-up")
async def _level_up(call: Call, campaign: str, entry: str, level: str) -> None:
    def rise(books: Books, held: Balances) -> Message:
        was = levels.level_up(books, int(entry), int(level), held, call.campaigns.generator)
        (now,), party = levels.careers_of(books, held, [int(entry)]), levels.careers_of_party(books, held)
        return with_the_way_on(pages.risen(books, was, now, party), books, call.caller.channel_id)

    await call.say((await _change(call, campaign, rise))[1])


@pressed("change-class")
async def _change_class(call: Call, campaign: str, entry: str, wanted: str) -> None:
    books, changed = await _change(
        call,
        campaign,
        lambda books, held: levels.change_class(books, int(entry), wanted, held, call.campaigns.generator),
    )
    await _announce(call, books, changed, "A change of class")


@pressed("trade-points")
async def _trade(call: Call, campaign: str, entry: str) -> None:
    books, changed = await _change(
        call, campaign, lambda books, held: creation.trade_points(books, int(entry), held, call.campaigns.generator)
    )
    await _announce(call, books, changed, "Points are traded")
