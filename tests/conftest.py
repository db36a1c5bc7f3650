import pytest
from hypothesis import settings

from bot.store.sqlite import Sqlite
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def open_database(tmp_path):
    """Opens this test's database, as often as it is called."""
    return lambda: Sqlite.open(tmp_path / "test.db")


@pytest.fixture
async def table(open_database):
    table = Table(open_database)
    try:
        await table.open()
        yield table
    finally:
        await table.close()
