"""The store on one SQLite file."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path

import aiosqlite

from bot.store import schema
from bot.store.database import Conflict, Row, Unavailable, Unusable, Value, Write


class Sqlite:
    shared = False

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        # Reading on the writer's connection would see another task's uncommitted half.
        self._reader = reader
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Sqlite":
        try:
            await asyncio.to_thread(_prepare, path)
        except (OSError, sqlite3.Error) as error:
            raise Unusable(f"The database {path} cannot be opened: {error}. Check CHAINMAIL_DB.") from error
        writer = await aiosqlite.connect(path, isolation_level=None)
        await writer.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
        return cls(writer, await aiosqlite.connect(path, isolation_level=None))

    async def fetch(self, sql: str, *values: Value) -> list[Row]:
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error

    async def commit(self, change: Sequence[Write]) -> None:
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                for statement in (statement for write in change for statement in write.statements()):
                    cursor = await self._writer.execute(statement.sql, statement.values)
                    if statement.guarded and not cursor.rowcount:
                        raise Conflict(statement.sql)
                await self._writer.commit()
            except sqlite3.IntegrityError as error:
                raise Conflict(str(error)) from error
            except sqlite3.OperationalError as error:
                raise Unavailable(str(error)) from error
            finally:
                if self._writer.in_transaction:
                    await self._writer.rollback()

    def reserve(self, channel_id: int) -> AbstractAsyncContextManager[None]:
        return nullcontext()  # there is no other process

    async def close(self) -> None:
        async with self._writing:
            await self._reader.close()
            await self._writer.close()


def _prepare(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    connection = sqlite3.connect(path, isolation_level=None)
    try:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        schema.require_not_newer(version, str(path))
        connection.execute("PRAGMA journal_mode = WAL")
        for number, script in list(enumerate(schema.migrations(), 1))[version:]:
            connection.executescript(f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;")
    finally:
        connection.close()
