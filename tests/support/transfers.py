"""Imports and exports on the real service, without Discord."""

from bot.service.transfers import Transfers
from bot.store import campaigns as store


def transfers_of(encounters):
    return Transfers(encounters.database, encounters.servers, encounters.campaigns)


async def whole_campaign(encounters, caller):
    """Its books, ledger and chronicle."""
    books, database = await encounters.campaigns.require(caller), encounters.database
    ledger = await whole_ledger(database, books.before.id)
    return books, ledger, await store.whole_chronicle(database, books.before.id, secrets=True)


async def whole_ledger(database, campaign_id):
    return [posting async for page in store.ledger_pages(database, campaign_id, 2**40) for posting in page]
