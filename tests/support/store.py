"""Small changes and whole-database comparisons, for tests of the store and its tools."""

import asyncio
import sqlite3
from contextlib import asynccontextmanager, closing

from bot.store import schema
from bot.store.database import Statement


class Sql:
    """A write of one statement."""

    def __init__(self, sql, *values, guarded=False):
        self.statement = Statement(sql, values, guarded)

    def statements(self):
        yield self.statement


def note(name, value="x"):
    return Sql("INSERT INTO meta (name, value) VALUES (?, ?)", name, value)


STALE = Sql("UPDATE servers SET version = 2 WHERE guild_id = -1", guarded=True)


async def notes(database):
    return {row[0] for row in await database.fetch("SELECT name FROM meta")}


@asynccontextmanager
async def opened(opening):
    database = await opening
    try:
        yield database
    finally:
        await database.close()


async def fill(database, number):
    """Adds a row to every table that the migrations make, now or later. Its keys are all one number."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(schema.script(0, schema.latest()))
        samples = {"TEXT": f'Ælfric\'s "🐉"\t\\N ? {number}\n', "INTEGER": number, "BIGINT": 2**62 + number}
        writes = []
        for table, columns in schema.tables_in(model).items():
            values = [samples[kind] for (kind,) in model.execute("SELECT type FROM pragma_table_info(?)", (table,))]
            marks = ", ".join("?" * len(values))
            writes.append(Sql(f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks})", *values))
    await database.commit(writes)


async def contents(database):
    tables = schema.tables_at(schema.latest())
    return {table: {tuple(row) for row in await database.fetch(f"SELECT * FROM {table}")} for table in tables}


def add_migration(monkeypatch, *scripts):
    """Makes this a later version of the bot."""
    later = [*schema.migrations(), *scripts]
    monkeypatch.setattr(schema, "migrations", lambda: later)


async def until(holds):
    """The limit only keeps a broken test from hanging."""
    async with asyncio.timeout(30):
        while not await holds():  # noqa: ASYNC110 - it waits on another thread or process
            await asyncio.sleep(0.01)
