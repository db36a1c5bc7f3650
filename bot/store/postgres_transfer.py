"""Whole databases, between PostgreSQL and a SQLite file, which is the portable form."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store import postgres_schema, schema, sqlite_file
from bot.store.database import Unusable
from bot.store.postgres_connection import Connection, address_of, connected
from bot.store.postgres_schema import Installed

ROWS_AT_ONCE = 1000
_NOT_GAMES = {"meta", "claims"}


async def export(url: str, target: Path, before: str | None = None) -> None:
    """One moment's state, while the bots run. `before` names a kept copy to export instead."""
    prefix = postgres_schema.kept_prefix(before) if before else ""
    async with connected(url) as connection, connection.transaction(isolation="repeatable_read", readonly=True):
        version = (await postgres_schema.installed(connection, prefix)).version
        if not version:
            missing = f"copy from before the last {before}" if before else "Chainmail database"
            raise Unusable(f"There is no {missing} at {address_of(url)}.")
        schema.require_not_newer(version, address_of(url))
        with sqlite_file.drafted(target) as draft, closing(sqlite3.connect(draft)) as file:
            file.executescript(f"BEGIN; {schema.script(0, version)} PRAGMA user_version = {version};")
            for table, columns in schema.tables_at(version).items():
                file.execute(f'DELETE FROM "{table}"')  # rows that a migration put there
                insert = f'INSERT INTO "{table}" ({_listed(columns)}) VALUES ({", ".join("?" * len(columns))})'
                cursor = await connection.cursor(f'SELECT {_listed(columns)} FROM "{prefix}{table}"')
                while rows := await cursor.fetch(ROWS_AT_ONCE):
                    file.executemany(insert, map(tuple, rows))
            file.commit()


async def load(source: Path, url: str, *, replacing: bool) -> bool:
    """All or nothing. True if it replaced games, which are then kept inside the database."""
    where, version = address_of(url), sqlite_file.verify(source)
    async with connected(url) as connection, connection.transaction():
        await postgres_schema.require_unicode(connection, where)
        found = await postgres_schema.take_over(connection)
        if not await connection.fetchval(f"SELECT pg_try_advisory_xact_lock({postgres_schema.RUNNING})"):
            raise Unusable(f"A Chainmail process is running on {where}. Stop it first.")
        await postgres_schema.require_room(connection, found, where)
        held_games = await _holds_games(connection, found)
        if not replacing:
            schema.require_not_newer(found.version, where)
            if held_games:
                raise Unusable(f"{where} already holds games. To replace them, use chainmail restore.")
        if held_games:
            await postgres_schema.keep(connection, found, "restore")
        await postgres_schema.drop(connection, found)
        await postgres_schema.advance(connection, 0, version)
        await _fill(connection, source, version)
        await connection.execute(schema.FORGET_COMMANDS)
    return held_games


async def _fill(connection: Connection, source: Path, version: int) -> None:
    with sqlite_file.reading(source) as file:
        file.execute("BEGIN")
        for table, columns in schema.tables_at(version).items():
            await connection.execute(f'DELETE FROM "{table}"')
            rows = file.execute(f'SELECT {_listed(columns)} FROM "{table}"')
            try:
                await connection.copy_records_to_table(table, records=rows, columns=columns)
            except (TypeError, OverflowError):  # SQLite lets a column hold anything
                raise Unusable(f"The table {table} in {source} holds a value of the wrong type.") from None


async def _holds_games(connection: Connection, found: Installed) -> bool:
    for table in set(found.tables) - _NOT_GAMES:
        if await connection.fetchval(f'SELECT 1 FROM "{table}" LIMIT 1'):
            return True
    return False


def _listed(columns: list[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
