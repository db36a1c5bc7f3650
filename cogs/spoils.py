"""The Treasure and Award XP buttons."""

from collections.abc import Callable
from typing import TypeVar

from bot.display.core import Message
from bot.display.dungeon import spoils as pages
from bot.display.dungeon.panel import with_the_way_on
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import campaign_id_of
from bot.game.core import Stale
from bot.game.dungeon import spoils
from bot.game.dungeon.state import Spoils
from bot.rules.core import Dice
from bot.store.campaigns import postings_about
from cogs.ledger import entry_message
from cogs.runtime.call import Call
from cogs.runtime.presses import pressed

T = TypeVar("T")


async def _change(
    call: Call, campaign: int, find: Callable[[Books], Spoils], change: Callable[[Books, Spoils], T]
) -> tuple[Books, T]:
    async def with_spoils(books: Books) -> T:
        found = find(books)
        related = [await postings_about(call.app.database, campaign, entry) for entry in spoils.entries_of(found)]
        reversed_entries = {posting.reverses for postings in related for posting in postings if posting.reverses}
        return change(books, spoils.less_reversals(books, found, reversed_entries))

    return await call.campaigns.change(call.caller, with_spoils, campaign)


async def _change_of_fight(call: Call, change: Callable[[Books, Spoils], T]) -> tuple[Books, T]:
    encounter = await call.app.encounters.to_read(call.caller)
    if (campaign := campaign_id_of(encounter.header)) is None:
        raise Stale("That button is out of date: this fight no longer counts in a campaign.")
    return await _change(call, campaign, lambda books: spoils.of_fight(books, encounter, _dice(call)), change)


async def _change_by_id(call: Call, campaign: str, key: str, change: Callable[[Books, Spoils], T]) -> tuple[Books, T]:
    return await _change(call, int(campaign), lambda books: spoils.find(books, int(key)), change)


def _dice(call: Call) -> Dice:
    return Dice(call.campaigns.generator)


def _rolling(call: Call, source: str | None = None) -> Callable[[Books, Spoils], Spoils]:
    return lambda books, found: spoils.with_hoard(books, spoils.require_not_given(found), _dice(call), source)


@pressed("treasure")
async def _treasure(call: Call) -> None:
    await call.tell(pages.preview(*await _change_of_fight(call, _rolling(call))))


@pressed("roll-hoard")
async def _roll_again(call: Call, campaign: str, key: str, source: str) -> None:
    await call.responder.replace(pages.preview(*await _change_by_id(call, campaign, key, _rolling(call, source))))


async def _announce(call: Call, books: Books, entry: Message) -> None:
    await call.say(with_the_way_on(entry, books, call.caller.channel_id))


@pressed("give-hoard")
async def _give(call: Call, campaign: str, key: str, rolls: str, shared: str) -> None:
    books, given = await _change_by_id(
        call, campaign, key, lambda books, found: spoils.give_hoard(books, found, int(rolls), shared=shared == "1")
    )
    await _announce(call, books, pages.with_hoard(await entry_message(call, books), books, given))


@pressed("fight-xp")
async def _award_for_a_fight(call: Call) -> None:
    books, awarded = await _change_of_fight(call, spoils.award_xp)
    await _announce(call, books, pages.with_reckoning(await entry_message(call, books), awarded))


@pressed("spoils-xp")
async def _award(call: Call, campaign: str, key: str) -> None:
    books, awarded = await _change_by_id(call, campaign, key, spoils.award_xp)
    await _announce(call, books, pages.with_reckoning(await entry_message(call, books), awarded))
