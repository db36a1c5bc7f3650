"""Reaching PostgreSQL, and saying what went wrong without the password."""

import os
import ssl
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeAlias
from urllib.parse import parse_qsl, urlsplit

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.store.database import Unusable

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record] | PoolConnectionProxy[asyncpg.Record]"

FAULTS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
CONNECT_WAIT = 5.0
PROBE_WAIT = 5.0
PROBES = 4
"""Times that each of two connections is asked for its session, since a pooler may deal sessions out at random."""

_MALFORMED = (
    "DATABASE_URL cannot be read. Its form is postgres://user:password@host:5432/database, "
    "and any @ / ? # [ or ] in the password must be percent-encoded, as %40 for @."
)
_POOLED = (
    "is behind a pooler in transaction mode, which would lose the bot's locks and prepared statements. "
    "Set DATABASE_URL to the session or direct address. "
    "On Supabase, use the session pooler, on port 5432 rather than 6543; its direct address is IPv6 only. "
    "On Neon, take -pooler out of the host's name. In a PgBouncer of your own, set pool_mode = session."
)


def address_of(url: str) -> str:
    """The host and database, which are safe to show."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Unusable(_MALFORMED) from None
    # A stray mark in the password would pass the rest of it off as the host.
    if "@" in parts.path + parts.query + parts.fragment or parts.netloc.count("@") > 1:
        raise Unusable(_MALFORMED)
    host = parts.netloc.rpartition("@")[2]
    if ":" in host.rpartition("]")[2] and not host.rpartition(":")[2].isdigit():
        raise Unusable(_MALFORMED)
    return f"{host or 'localhost'}{parts.path}"


def asks_for_channel_binding(url: str) -> bool:
    return _options_of(url).get("channel_binding") == "require"


def for_asyncpg(url: str) -> str:
    """asyncpg has no channel binding, and would pass that option on to the server, which refuses it."""
    start, _, query = url.partition("?")
    kept = [option for option in query.split("&") if option and not option.startswith("channel_binding=")]
    mode = _options_of(url).get("sslmode") or os.environ.get("PGSSLMODE", "prefer")
    if asks_for_channel_binding(url) and mode in ("allow", "prefer"):  # to require it is to require TLS
        kept = [*(option for option in kept if not option.startswith("sslmode=")), "sslmode=require"]
    return f"{start}?{'&'.join(kept)}" if kept else start


def _options_of(url: str) -> dict[str, str]:
    return dict(parse_qsl(url.partition("?")[2]))


def cause_of(error: BaseException) -> str:
    """Only the first line: the server's details quote rows, and so secrets."""
    return str(error).partition("\n")[0] or ("no answer" if isinstance(error, TimeoutError) else type(error).__name__)


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a failure to connect into advice for the operator."""
    where = address_of(url)
    try:
        yield
    except ssl.SSLCertVerificationError as error:  # a ValueError too
        raise Unusable(
            f"The certificate of PostgreSQL at {where} cannot be checked: {error.verify_message.rstrip('.')}. "
            "Check the host in DATABASE_URL, and that its sslrootcert names the file of the server's authority."
        ) from None
    except (ValueError, OverflowError):  # its text quotes the URL
        raise Unusable(_MALFORMED + (" Check the options after its ? too." if "?" in url else "")) from None
    except asyncpg.UndefinedObjectError as error:  # an option for another driver is passed on to the server
        raise Unusable(f"PostgreSQL at {where} refused: {cause_of(error)}. Take it out of DATABASE_URL.") from None
    except FAULTS as error:
        raise Unusable(
            f"PostgreSQL at {where} cannot be reached: {cause_of(error)}. Check DATABASE_URL, and the server."
        ) from None


@asynccontextmanager
async def connected(url: str) -> AsyncIterator[Connection]:
    """One connection with no time limits, for migrations and the tools."""
    with explained(url):
        connection = await _connect(url)
    try:
        if await _shares_sessions(connection, url):
            raise Unusable(f"PostgreSQL at {address_of(url)} {_POOLED}")
        yield connection
    except FAULTS as error:
        raise Unusable(f"The work on {address_of(url)} failed, and changed nothing: {cause_of(error)}.") from None
    finally:
        await _close(connection)


async def _connect(url: str) -> Connection:
    # A cached statement has a name, which a pooler's session may already hold from an earlier client.
    return await asyncpg.connect(for_asyncpg(url), timeout=CONNECT_WAIT, statement_cache_size=0)


async def _close(connection: Connection) -> None:
    try:
        await connection.close(timeout=CONNECT_WAIT)
    except FAULTS:
        connection.terminate()


async def _shares_sessions(connection: Connection, url: str) -> bool:
    """In transaction mode, a connection's session changes, or turns up on another connection."""
    mine = await _session_of(connection)
    if mine == connection.get_server_pid():  # a pooler greets its clients with a number of its own
        return False
    try:
        other = await _connect(url)
    except FAULTS:  # only in session mode does a pooler run out of room so soon
        return False
    try:
        theirs = set()
        for _ in range(PROBES):
            if await _session_of(connection) != mine:
                return True
            theirs.add(await _session_of(other, PROBE_WAIT))
    except TimeoutError:  # likewise
        other.terminate()
        return False
    finally:
        await _close(other)
    return mine in theirs or len(theirs) > 1


async def _session_of(connection: Connection, wait: float | None = None) -> int:
    session: int = await connection.fetchval("SELECT pg_backend_pid()", timeout=wait)
    return session
