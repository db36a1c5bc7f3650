import pytest

from bot.store.database import Unusable
from bot.store.postgres import Postgres
from bot.tools.common import Stop
from tests.support.service import Service, referee
from tests.support.store import Sql, note, notes, opened
from tests.support.tools import Host


@pytest.fixture
def home(tmp_path):
    return Host(tmp_path / "games.db")


@pytest.fixture
def cloud(home, postgres_url):
    return Host(home.settings.db, postgres_url)


async def test_every_table_arrives_where_a_bot_has_only_started(home, cloud):
    games = await home.play(1)
    async with cloud.running() as database:
        await database.commit([note("commands")])
    before = home.settings.db.read_bytes()
    await cloud.run("copy")
    assert await cloud.contents() == games
    assert home.settings.db.read_bytes() == before


async def test_a_fight_goes_on_after_the_move(home, cloud, postgres_url):
    async with home.running() as database:
        await Service(database).begin()
        for _ in range(3):
            await Service(database).hit()
    await cloud.run("copy")
    async with opened(Postgres.open(postgres_url)) as database:
        await Service(database).reverse(referee(), redo=False)
        assert await Service(database).losses() == 2


async def test_a_target_that_holds_games_is_refused(home, cloud):
    await home.play(1)
    there = await cloud.play(2)
    with pytest.raises(Unusable, match="already holds games"):
        await cloud.run("copy")
    assert await cloud.contents() == there


@pytest.mark.parametrize("spoiler", ["label = 'a' || char(0)", "user_id = 'nobody'"])
async def test_a_copy_that_fails_part_way_changes_nothing(home, cloud, spoiler):
    await home.play(1)
    async with home.running() as database:
        await database.commit([Sql(f"UPDATE log SET {spoiler}")])
    async with cloud.running() as database:
        await database.commit([note("commands")])
    with pytest.raises(Unusable):
        await cloud.run("copy")
    async with cloud.running() as database:
        assert await notes(database) == {"commands"}
        assert await database.fetch("SELECT id FROM encounters") == []


async def test_a_bot_at_either_end_must_be_stopped(home, cloud):
    await home.play(1)
    for end in (home, cloud):
        async with end.running():
            with pytest.raises(Unusable, match="Stop it first"):
                await cloud.run("copy")


async def test_a_copy_needs_a_target(home):
    with pytest.raises(Stop, match="Set DATABASE_URL"):
        await home.run("copy")
