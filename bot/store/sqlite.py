"""The store on one SQLite file."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext, suppress
from pathlib import Path

import aiosqlite

from bot.store import sqlite_file
from bot.store.building import statements_of
from bot.store.database import Meanwhile, Reservable, Row, Unavailable, Unusable, Value, Write
from bot.store.sqlite_writer import LOCK_WAIT, Job, Writer, translated


class Sqlite:
    shared = False

    def __init__(self, writer: Writer, reader: aiosqlite.Connection, opened: AsyncExitStack) -> None:
        self._writer = writer
        # Reading on the writer's connection would see another task's uncommitted half.
        self._reader = reader
        self._opened = opened
        self._closed = False

    @classmethod
    async def open(cls, path: Path) -> "Sqlite":
        path = await asyncio.to_thread(path.resolve)  # a link to the file must meet the same lock
        loop = asyncio.get_running_loop()
        async with AsyncExitStack() as opened:
            try:
                opened.callback((await asyncio.to_thread(sqlite_file.claim, path)).release)
                await asyncio.to_thread(sqlite_file.prepare, path)
                connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
                writer = Writer(connection, lambda calls: loop.call_soon_threadsafe(_call_each, calls))
                opened.push_async_callback(asyncio.to_thread, writer.stop)
                reader = await opened.enter_async_context(aiosqlite.connect(path, timeout=LOCK_WAIT))
            except (OSError, sqlite3.Error) as error:
                advice = "Check CHAINMAIL_DB, and run: chainmail doctor"
                raise Unusable(f"The database {path} cannot be opened: {error}. {advice}") from error
            return cls(writer, reader, opened.pop_all())

    async def fetch(self, sql: str, *values: Value) -> list[Row]:
        self._require_open()
        try:
            return list(await self._reader.execute_fetchall(sql, values))
        except sqlite3.Error as error:
            raise translated(error) from None

    async def commit(self, change: Sequence[Write], meanwhile: Meanwhile = None) -> None:
        statements = await statements_of(change)
        self._require_open()
        settled = asyncio.Event()
        job = Job(statements, settled.set, meanwhile)
        self._writer.submit(job)
        try:
            await settled.wait()
        finally:
            # A cancelled caller stays until the change has landed or failed, or it could land behind a cache's back.
            while not settled.is_set():
                with suppress(asyncio.CancelledError):
                    await settled.wait()
        if job.error:
            raise job.error

    def reserve(self, key: int, of: Reservable = "channel") -> AbstractAsyncContextManager[None]:
        return nullcontext()  # there is no other process

    async def close(self) -> None:
        self._closed = True
        await self._opened.aclose()

    def _require_open(self) -> None:
        if self._closed:
            raise Unavailable("the database is closed")


def _call_each(calls: list[Callable[[], object]]) -> None:
    for call in calls:
        call()
