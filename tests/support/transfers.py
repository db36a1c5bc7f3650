"""Imports and exports on the real service, without Discord."""

from bot.service.transfers import Transfers
from bot.store import campaigns as store


def transfers_of(encounters):
    return Transfers(encounters.database, encounters.servers, encounters.campaigns)


async def whole_campaign(encounters, caller):
    """Its books, ledger and chronicle."""
    books, database = await encounters.campaigns.require(caller), encounters.database
    ledger = await store.whole_ledger(database, books.before.id)
    return books, ledger, await store.whole_chronicle(database, books.before.id, secrets=True)
