"""The store on PostgreSQL, which several processes may share."""

import asyncio
import itertools
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, nullcontext, suppress
from functools import lru_cache
from typing import TypeVar

import asyncpg

from bot.store import postgres_schema, schema
from bot.store.building import statements_of
from bot.store.database import Conflict, Meanwhile, Reservable, Row, Statement, Unavailable, Uncertain, Value, Write
from bot.store.postgres_connection import (
    CONNECT_WAIT,
    FAULTS,
    Connection,
    address_of,
    cause_of,
    connected,
    explained,
    for_asyncpg,
)

log = logging.getLogger(__name__)
T = TypeVar("T")

LOCK_WAIT = 2.0
ANSWER_WAIT = 20.0
QUIET_SECONDS = 120.0
"""After this long without a query, a router may have dropped the connections without a word to either end."""
INQUIRY_PAUSES = (0, 0.1, 0.4, 1.0, 2.0, 4.0)
"""Seconds before each attempt to learn the fate of a commit whose answer was lost."""

_ROWS: dict[Reservable, str] = {
    "channel": "encounters WHERE id = "
    "(SELECT id FROM encounters WHERE channel_id = $1 ORDER BY open DESC, id DESC LIMIT 1)",
    "server": "servers WHERE guild_id = $1",
    "campaign": "campaigns WHERE id = $1",
}
# The SQLSTATE classes of a server that is down, full, read-only, locked or refusing us.
_OUT_OF_ORDER = ("08", "25", "28", "3D", "53", "55", "57", "58", "XX")


class _Disconnected(Unavailable):
    """Worth one more try, on a new connection."""


class _Unanswered(Uncertain):
    def __init__(self, transaction: int) -> None:
        super().__init__("PostgreSQL went away during a commit")
        self.transaction = transaction


class Postgres:
    shared = True

    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]") -> None:
        self._pool = pool
        self._version = schema.latest()
        # A task that has reserved a row must read and write on the connection that holds the lock.
        self._reserved: dict[object, Connection] = {}
        self._reservations = asyncio.Semaphore(pool.get_max_size() // 2)
        self._used_at = time.time()  # unlike the monotonic clock, this one runs while a laptop sleeps

    @classmethod
    async def open(cls, url: str, connections: int = 8) -> "Postgres":
        async with connected(url) as connection:
            await postgres_schema.migrate(connection, address_of(url))
        with explained(url):
            pool = await asyncpg.create_pool(
                for_asyncpg(url),
                min_size=0,  # the pool would replace a cut connection at once, and so wake a sleeping server
                max_size=connections,
                max_inactive_connection_lifetime=0,
                timeout=CONNECT_WAIT,
                command_timeout=ANSWER_WAIT,
                init=_set_up,
                reset=_leave_as_it_is,
            )
            async with pool.acquire():  # a restore knows of this process by its connections
                pass
        return cls(pool)

    async def fetch(self, sql: str, *values: Value) -> list[Row]:
        rows = await self._run(lambda connection: connection.fetch(numbered(sql), *values))
        return [tuple(row) for row in rows]

    async def commit(self, change: Sequence[Write], meanwhile: Meanwhile = None) -> None:
        statements = await statements_of(change)
        if meanwhile:
            asyncio.get_running_loop().call_soon(meanwhile)
        try:
            await self._run(lambda connection: self._transact(connection, statements))
        except _Unanswered as unanswered:
            await self._inquire(unanswered)

    @asynccontextmanager
    async def reserve(self, key: int, of: Reservable = "channel") -> AsyncIterator[None]:
        async def lock(connection: Connection) -> None:
            if not connection.is_in_transaction():
                await connection.execute("BEGIN")
            try:
                await connection.execute(f"SELECT 1 FROM {_ROWS[of]} FOR NO KEY UPDATE", key)
            except asyncpg.DeadlockDetectedError:  # this attempt goes without; its version still guards it
                await _roll_back(connection)

        async with nullcontext() if asyncio.current_task() in self._reserved else self._own_connection():
            await self._run(lock)
            yield

    @asynccontextmanager
    async def _own_connection(self) -> AsyncIterator[None]:
        task = asyncio.current_task()
        async with self._reservations, self._borrowed() as connection:
            self._reserved[task] = connection
            try:
                yield
            finally:
                del self._reserved[task]
                await _roll_back(connection)

    async def close(self) -> None:
        try:
            await asyncio.wait_for(self._pool.close(), CONNECT_WAIT)
        except FAULTS:
            self._pool.terminate()

    async def _run(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        if reserved := self._reserved.get(asyncio.current_task()):
            return await _attempt(work, reserved)
        with suppress(_Disconnected):
            async with self._borrowed() as connection:
                return await _attempt(work, connection)
        await self._pool.expire_connections()  # whatever cut that one has probably cut the idle ones too
        async with self._borrowed() as connection:
            return await _attempt(work, connection)

    @asynccontextmanager
    async def _borrowed(self) -> AsyncIterator[Connection]:
        before, self._used_at = self._used_at, time.time()
        if self._used_at - before > QUIET_SECONDS:
            await self._pool.expire_connections()
        try:
            connection = await self._pool.acquire(timeout=ANSWER_WAIT)
        except FAULTS as error:
            raise Unavailable(cause_of(error)) from None
        try:
            yield connection
        finally:
            with suppress(*FAULTS):
                await self._pool.release(connection, timeout=CONNECT_WAIT)

    async def _transact(self, connection: Connection, statements: list[Statement]) -> None:
        try:
            if not connection.is_in_transaction():
                await connection.execute("BEGIN")
            ((version, transaction),) = await connection.fetch(
                f"SELECT version, txid_current() FROM {postgres_schema.VERSION_TABLE}"
            )
            if version != self._version:
                # This process would drop whatever the other version stores that it does not know.
                log.warning("Another version of the bot has moved the database to schema %d. Stop this one", version)
                raise Unavailable(f"the schema is now {version}")
            for statement in statements:
                status = await connection.execute(numbered(statement.sql), *statement.values)
                if statement.guarded and status.endswith(" 0"):
                    raise Conflict(statement.sql)
            await _finish(connection, transaction)
        except TimeoutError:
            _hang_up(connection)
            raise
        finally:
            await _roll_back(connection)

    async def _inquire(self, unanswered: _Unanswered) -> None:
        for pause in INQUIRY_PAUSES:
            await asyncio.sleep(pause)
            with suppress(Unavailable, *FAULTS):
                async with self._borrowed() as connection:
                    status = await connection.fetchval("SELECT txid_status($1)", unanswered.transaction)
                if status == "committed":
                    return
                if status == "aborted":
                    break
        else:
            raise unanswered
        raise Unavailable(str(unanswered))


@lru_cache(maxsize=512)
def numbered(sql: str) -> str:
    """Each ? outside a quoted string becomes $1, $2 and so on."""
    numbers = itertools.count(1)
    return re.sub(r"'[^']*'|\?", lambda found: f"${next(numbers)}" if found[0] == "?" else found[0], sql)


async def _set_up(connection: Connection) -> None:
    # SQLite sums integers to an integer, and PostgreSQL to a numeric.
    await connection.set_type_codec(
        "numeric", schema="pg_catalog", encoder=str, decoder=lambda text: float(text) if "." in text else int(text)
    )
    await connection.execute(
        f"SET lock_timeout = {round(LOCK_WAIT * 1000)}; SET idle_in_transaction_session_timeout = '15s'; "
        "SET synchronous_commit = on; SET default_transaction_isolation = 'read committed'; "
        f"SELECT pg_advisory_lock_shared({postgres_schema.RUNNING})"
    )


async def _leave_as_it_is(connection: Connection) -> None:
    """The pool's own reset would cost a round trip, and undo `_set_up`."""


async def _attempt(work: Callable[[Connection], Awaitable[T]], connection: Connection) -> T:
    try:
        return await work(connection)
    except (asyncpg.IntegrityConstraintViolationError, asyncpg.TransactionRollbackError) as error:
        raise Conflict(cause_of(error)) from None
    except TimeoutError as error:
        _hang_up(connection)
        raise Unavailable(cause_of(error)) from None
    except FAULTS as error:
        if isinstance(error, OSError) or _is_gone(connection):
            raise _Disconnected(cause_of(error)) from None
        if getattr(error, "sqlstate", "").startswith(_OUT_OF_ORDER):
            raise Unavailable(cause_of(error)) from None
        raise


async def _finish(connection: Connection, transaction: int) -> None:
    try:
        await connection.execute("COMMIT")
    except FAULTS as error:
        if isinstance(error, asyncpg.IntegrityConstraintViolationError):
            raise
        _hang_up(connection)
        raise _Unanswered(transaction) from None


async def _roll_back(connection: Connection) -> None:
    try:
        if connection.is_in_transaction():
            await connection.execute("ROLLBACK", timeout=CONNECT_WAIT)
    except FAULTS:
        _hang_up(connection)


def _is_gone(connection: Connection) -> bool:
    try:
        return connection.is_closed()
    except asyncpg.InterfaceError:  # the pool has already taken it back
        return True


def _hang_up(connection: Connection) -> None:
    with suppress(asyncpg.InterfaceError):
        connection.terminate()
