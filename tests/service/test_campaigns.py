"""One campaign, changed by two processes on one PostgreSQL."""

import asyncio

import pytest

from bot.game.campaign import ledger
from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add
from bot.service.once import Repeated
from bot.store.campaigns import balances
from bot.store.postgres import Postgres
from tests.support.campaign import Marches, caller
from tests.support.store import opened


@pytest.fixture
async def pair(postgres_url):
    async with opened(Postgres.open(postgres_url)) as one, opened(Postgres.open(postgres_url)) as other:
        yield await Marches(one).found(), Marches(other)


async def test_no_award_or_wound_is_lost(pair):
    for n in range(10):
        await pair[0].enrol(f"Page {n}", "2 HD")
    awards = (each.change(lambda books: ledger.award(books, 1, "gold", None, None)) for each in pair * 20)
    fights = (pair[n % 2].fight(Add(f"Page {n}"), Hit(f"Page {n}", 1), channel=n + 1) for n in range(10))
    await asyncio.gather(*awards, *fights)
    assert await balances(pair[0].database, (await pair[0].books()).before.id) == {(0, "gold"): 40}
    assert {await pair[1].health(f"Page {n}") for n in range(10)} == {"HD 1/2"}


async def test_only_one_process_gets_the_character(pair):
    joins = (each.start(Add("Aldric"), channel=channel) for channel, each in enumerate(pair * 3, 1))
    results = await asyncio.gather(*joins, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["InAFight"] * 5 + ["NoneType"]


async def test_a_change_that_is_delivered_again_after_a_restart_is_applied_once(marches):
    def award(books):
        return ledger.award(books, 5, "gold", None, None)

    def amend(server):
        return server.but(referee_role=(server.referee_role or 0) + 1)

    founding, paying, setting = caller(channel=2), caller(), caller()
    doomed = await marches.campaigns.found(founding, "Isles", None)
    await marches.campaigns.delete(caller(), doomed.before.id)
    books, _ = await marches.campaigns.change(paying, award)
    await marches.encounters.servers.change(1, amend, caller=setting)
    again = Marches(marches.database)
    for repeat in (
        lambda: again.campaigns.found(founding, "Isles", None),
        lambda: again.campaigns.change(paying, award),
        lambda: again.encounters.servers.change(1, amend, caller=setting),
    ):
        with pytest.raises(Repeated):
            await repeat()
    assert await balances(marches.database, books.before.id) == {(0, "gold"): 5}
    assert (await again.encounters.servers.get(1)).referee_role == 1
