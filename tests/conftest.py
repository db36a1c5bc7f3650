"""Set TEST_DATABASE_URL, and every test that opens a database gets a PostgreSQL schema of its own there."""

import asyncio
import os
import uuid

import asyncpg
import pytest
from hypothesis import settings

from bot.store.postgres import Postgres
from bot.store.sqlite import Sqlite
from cogs.runtime import polling, responder
from tests.support.campaign import Marches
from tests.support.table import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SERVER = os.environ.get("TEST_DATABASE_URL")


def pytest_configure(config):
    config.addinivalue_line("markers", "database: runs on PostgreSQL when TEST_DATABASE_URL is set")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"database_url", "postgres_url"} & set(item.fixturenames):
            item.add_marker("database")


async def _on_server(sql):
    connection = await asyncpg.connect(SERVER)
    try:
        await connection.execute(sql)
    finally:
        await connection.close()


def _administer(sql):
    # A loop of its own, which leaves the test's alone.
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run(_on_server(sql))


@pytest.fixture(autouse=True)
def never_late(monkeypatch):
    """On a slow machine a reply would otherwise be deferred, and reach the table in another way."""
    monkeypatch.setattr(responder, "DEFER_AFTER", 10**9)


@pytest.fixture
def postgres_url():
    """An empty PostgreSQL database, for any number of processes. Without a server, the test is skipped."""
    if not SERVER:
        pytest.skip("TEST_DATABASE_URL is not set")
    name = f"test_{uuid.uuid4().hex}"
    _administer(f"CREATE SCHEMA {name}")
    yield f"{SERVER}{'&' if '?' in SERVER else '?'}search_path={name}&application_name={name}"
    _administer(f"DROP SCHEMA {name} CASCADE")


@pytest.fixture
def database_url(request):
    """None on SQLite."""
    return request.getfixturevalue("postgres_url") if SERVER else None


@pytest.fixture
def open_database(tmp_path, database_url, monkeypatch):
    """Opens this test's database, as often as it is called. Close one before opening the next."""
    # simcord waits for every timer that is due soon, so it would never finish waiting for one that repeats.
    monkeypatch.setattr(polling, "EVERY_SECONDS", 10**9)
    return lambda: Postgres.open(database_url) if database_url else Sqlite.open(tmp_path / "test.db")


@pytest.fixture
async def database(open_database):
    database = await open_database()
    yield database
    await database.close()


@pytest.fixture
async def table(open_database):
    table = Table(open_database)
    try:
        await table.open()
        yield table
    finally:
        await table.close()


@pytest.fixture
async def marches(database):
    return await Marches(database).found()
