"""/ledger."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial

from discord import Interaction, app_commands
from discord.ext import commands

from bot.display.campaign import ledger as pages
from bot.display.characters import spending_form, with_levels_due
from bot.display.core import Form, Message
from bot.game.campaign import ledger
from bot.game.campaign.books import Books
from bot.game.campaign.state import Currency, Posting, RosterEntry
from bot.game.characters.levels import careers_of
from bot.game.core import Stale
from bot.store import campaigns as store
from cogs.runtime import complete
from cogs.runtime.call import Call
from cogs.runtime.forms import Answers
from cogs.runtime.presses import pressed, submitted

KIND = "Gold by default"


async def entry_message(call: Call, books: Books) -> Message:
    """For what has just been written in the ledger."""
    held = await store.balances(call.app.database, books.before.id)
    gainers = [each.holder for each in books.postings if each.kind == "xp" and each.amount > 0]
    return with_levels_due(pages.posted(books, books.postings, held), books, careers_of(books, held, gainers))


async def _post(
    call: Call, write: Callable[[Books], Awaitable[list[Posting]] | list[Posting]], campaign: int | None = None
) -> None:
    books, _ = await call.campaigns.change(call.caller, write, campaign)
    await call.say(await entry_message(call, books))


async def _spend(
    call: Call, spender: Callable[[Books], RosterEntry], gold: int, reason: str | None, campaign: int | None = None
) -> None:
    async def pay(books: Books) -> list[Posting]:
        return ledger.spend(
            books, await store.balances(call.app.database, books.before.id), spender(books), gold, reason
        )

    await _post(call, pay, campaign)


async def _reverse(call: Call, entry: int | None, reason: str | None, campaign: int | None = None) -> None:
    async def correct(books: Books) -> list[Posting]:
        number = books.charter.last_entry if entry is None else entry
        related = await store.postings_about(call.app.database, books.before.id, number)
        return ledger.reverse(books, number, related, reason)

    await _post(call, correct, campaign)


async def _show(call: Call, books: Books, holder: int | None, page: int) -> None:
    database, campaign, size = call.app.database, books.before.id, pages.PAGE_POSTINGS
    postings = await store.latest_postings(database, campaign, holder, size + 1, page * size)
    balances = await store.balances(database, campaign)
    await call.responder.replace(pages.ledger_page(books, balances, postings, holder, page))


class Ledger(commands.GroupCog, group_name="ledger", group_description="The campaign's gold and experience"):
    @app_commands.command(description="Give or take gold or experience (referee), or spend your own gold")
    @app_commands.describe(
        amount="Below zero for a cost", kind=KIND, name="Whose; the party's by default", reason="Why"
    )
    @app_commands.autocomplete(name=complete.on_roster)
    async def add(
        self,
        interaction: Interaction,
        amount: int,
        kind: Currency = "gold",
        name: str | None = None,
        reason: str | None = None,
    ) -> None:
        call = Call.of(interaction)
        if kind == "gold" and amount < 0 and not (await call.campaign()).is_referee:
            await _spend(call, lambda books: ledger.spender_named(books, name), -amount, reason)
        else:
            await _post(call, lambda books: ledger.award(books, amount, kind, name, reason))

    @app_commands.command(description="Share out the party's gold or experience (referee)")
    @app_commands.describe(
        amount="How much; all that the party has by default",
        kind=KIND,
        names="Who, with any shares, such as: Aldric=2, Bryn, Porters=1/2. The players' characters by default",
        reason="Why",
        new="It is a new award, and does not come out of the party's purse",
    )
    @app_commands.autocomplete(names=complete.several_on_roster)
    async def split(
        self,
        interaction: Interaction,
        amount: int | None = None,
        kind: Currency = "gold",
        names: str | None = None,
        reason: str | None = None,
        new: bool = False,
    ) -> None:
        call = Call.of(interaction)

        async def share(books: Books) -> list[Posting]:
            balances = await store.balances(call.app.database, books.before.id)
            return await asyncio.to_thread(partial(ledger.split, books, balances, amount, kind, names, reason, new=new))

        await _post(call, share)

    @app_commands.command(description="Correct a mistake, by an entry that reverses it (referee)")
    @app_commands.describe(entry="Its number; the last by default", reason="Why")
    async def reverse(self, interaction: Interaction, entry: int | None = None, reason: str | None = None) -> None:
        await _reverse(Call.of(interaction), entry, reason)

    @app_commands.command(description="Every purse, and the latest entries")
    @app_commands.describe(name="Only this one's, or party")
    @app_commands.autocomplete(name=complete.on_roster)
    async def show(self, interaction: Interaction, name: str | None = None) -> None:
        call = Call.of(interaction)
        books = await call.campaign()
        await _show(call, books, None if name is None else ledger.holder_named(books, name)[0], 0)


@pressed("ledger")
async def _page(call: Call, campaign: str, holder: str, page: str) -> None:
    await _show(call, await call.campaign(int(campaign)), None if int(holder) < 0 else int(holder), int(page))


@pressed("reverse-entry")
async def _reverse_by_button(call: Call, campaign: str, entry: str) -> None:
    await _reverse(call, int(entry), None, int(campaign))


def _on_roster(books: Books, key: str) -> RosterEntry:
    if not isinstance(entry := books.records.get(int(key)), RosterEntry):
        raise Stale("That button is out of date: they are no longer on the roster.")
    ledger.require_own_purse(books, entry)
    return entry


async def _spending_form(call: Call, campaign: str, entry: str) -> Form:
    return spending_form(_on_roster(await call.campaign(int(campaign)), entry))


@submitted("spend", _spending_form)
async def _spend_by_form(call: Call, answers: Answers, campaign: str, entry: str) -> None:
    gold, reason = answers.number("gold", "The gold to spend") or 0, answers.text("reason")
    await _spend(call, lambda books: _on_roster(books, entry), gold, reason, int(campaign))
