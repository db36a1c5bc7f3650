"""The schema on PostgreSQL: its version, migrations, and the copies that are kept inside the database."""

import logging
from dataclasses import dataclass, field

from bot.store import schema
from bot.store.database import Unusable
from bot.store.postgres_connection import FAULTS, Connection, cause_of

log = logging.getLogger(__name__)

VERSION_TABLE = "chainmail_schema"
KEPT_BEFORE = ("upgrade", "restore")

# Advisory locks span the database, so their keys name the schema too.
RUNNING = "hashtext('chainmail running'), hashtext(current_schema())"
"""Each connection of a bot shares this lock, and a restore needs it alone."""
_CHANGING = "hashtext('chainmail changing'), hashtext(current_schema())"


@dataclass(frozen=True)
class Installed:
    version: int = 0
    tables: list[str] = field(default_factory=list)
    """Recorded, so that an older bot can restore over a newer one's tables and leave other programs' alone."""


def kept_prefix(before: str) -> str:
    """Starts the names of the tables that hold the games as they were before the last upgrade or restore."""
    return f"before_{before}__"


async def installed(connection: Connection, prefix: str = "") -> Installed:
    exists = "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = $1"
    if not await connection.fetchval(exists, prefix + VERSION_TABLE):
        return Installed()
    (row,) = await connection.fetch(f"SELECT version, tables FROM {prefix}{VERSION_TABLE}")
    return Installed(*row)


async def take_over(connection: Connection) -> Installed:
    """Until the transaction ends, nobody else changes the schema."""
    await connection.execute(f"SELECT pg_advisory_xact_lock({_CHANGING})")
    return await installed(connection)


async def require_unicode(connection: Connection, where: str) -> None:
    if (encoding := await connection.fetchval("SHOW server_encoding")) not in ("UTF8", "SQL_ASCII"):
        raise Unusable(f"The database {where} is in {encoding}, which cannot hold every name. Create it in UTF8.")


async def require_room(connection: Connection, found: Installed, where: str) -> None:
    """For the tables that a first start, an upgrade or a restore makes."""
    if not await connection.fetchval("SELECT has_schema_privilege(current_schema(), 'CREATE')"):
        raise Unusable(f"This user cannot create tables in {where}. Make it the owner of the database.")
    if found.version:
        return
    taken = await connection.fetchval(
        "SELECT min(tablename::text) FROM pg_tables WHERE schemaname = current_schema() AND tablename = ANY($1)",
        list(schema.tables_at(schema.latest())),
    )
    if taken:
        raise Unusable(f"{where} has another program's table named {taken}. Give the bot a database of its own.")


async def migrate(connection: Connection, where: str) -> None:
    """The backup and every pending migration are one transaction."""
    await require_unicode(connection, where)
    latest = schema.latest()
    async with connection.transaction():
        found = await take_over(connection)
        schema.require_not_newer(found.version, where)
        if found.version == latest:
            return
        await require_room(connection, found, where)
        try:
            if found.version:
                log.warning("Upgrading the database from schema %d to %d, after a backup", found.version, latest)
                await keep(connection, found, "upgrade")
            await advance(connection, found.version, latest)
        except FAULTS as error:
            raise schema.upgrade_failed(where, cause_of(error)) from None


async def advance(connection: Connection, start: int, end: int) -> None:
    await connection.execute(
        f"{schema.script(start, end)}"
        f"CREATE TABLE IF NOT EXISTS {VERSION_TABLE} (version INTEGER NOT NULL, tables TEXT[] NOT NULL);"
        f"DELETE FROM {VERSION_TABLE}"
    )
    await connection.execute(f"INSERT INTO {VERSION_TABLE} VALUES ($1, $2)", end, list(schema.tables_at(end)))


async def keep(connection: Connection, found: Installed, before: str) -> None:
    """Copies every table inside the database, since the host's disk may not outlast the process."""
    # Every commit reads this table first, so the lock waits for those under way and holds back the rest.
    await connection.execute(f"LOCK TABLE {VERSION_TABLE} IN ACCESS EXCLUSIVE MODE")
    prefix = kept_prefix(before)
    await drop(connection, await installed(connection, prefix), prefix)
    for table in (VERSION_TABLE, *found.tables):
        await connection.execute(f'CREATE TABLE "{prefix}{table}" AS TABLE "{table}"')


def names_of(found: Installed, prefix: str) -> str:
    """Its tables, listed for SQL."""
    return ", ".join(f'"{prefix}{table}"' for table in (VERSION_TABLE, *found.tables)) if found.version else ""


async def drop(connection: Connection, found: Installed, prefix: str = "") -> None:
    if names := names_of(found, prefix):
        await connection.execute(f"DROP TABLE IF EXISTS {names}")
