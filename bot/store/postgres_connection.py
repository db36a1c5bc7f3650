"""Reaching PostgreSQL, and saying what went wrong without the password."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import TypeAlias
from urllib.parse import urlsplit

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from bot.store.database import Unusable

Connection: TypeAlias = "asyncpg.Connection[asyncpg.Record] | PoolConnectionProxy[asyncpg.Record]"

FAULTS = (OSError, asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError)
CONNECT_WAIT = 5.0

_MALFORMED = (
    "DATABASE_URL cannot be read. Its form is postgres://user:password@host:5432/database, "
    "and any @ / ? # [ or ] in the password must be percent-encoded, as %40 for @."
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


def cause_of(error: BaseException) -> str:
    """Only the first line: the server's details quote rows, and so secrets."""
    return str(error).partition("\n")[0] or ("no answer" if isinstance(error, TimeoutError) else type(error).__name__)


@contextmanager
def explained(url: str) -> Iterator[None]:
    """Turns a failure to connect into advice for the operator."""
    where = address_of(url)
    try:
        yield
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
        connection = await asyncpg.connect(url, timeout=CONNECT_WAIT)
    try:
        yield connection
    except FAULTS as error:
        raise Unusable(f"The work on {address_of(url)} failed, and changed nothing: {cause_of(error)}.") from None
    finally:
        try:
            await connection.close(timeout=CONNECT_WAIT)
        except FAULTS:
            connection.terminate()
