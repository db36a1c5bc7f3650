"""What `chainmail doctor` finds out about the database. It changes nothing, and a bot may be running."""

import glob
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from bot.settings import Settings
from bot.store import schema, sqlite_file
from bot.store.database import Unusable
from bot.store.opening import postgres_url, sqlite_path, sqlite_risks
from bot.store.sqlite_writer import LOCK_WAIT

MEGABYTE = 1_000_000
LITTLE_ROOM = 50 * MEGABYTE
_STILL_HOLDS = "is an earlier copy of the games, with whatever has been erased since."
_NO_BINDING = (
    "The bot's driver has no channel binding, so that option in DATABASE_URL is left out. "
    "To check the server's identity, set sslmode=verify-full and sslrootcert there."
)


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FIX"]
    text: str


async def examine(settings: Settings) -> AsyncIterator[Finding]:
    try:
        if url := postgres_url(settings):
            async for finding in _examine_postgres(url, settings):
                yield finding
        else:
            for finding in _examine_sqlite(sqlite_path(settings), settings):
                yield finding
    except sqlite_file.Damaged as error:
        yield Finding("FIX", f"{error} Stop the bot, and run chainmail restore with your latest backup.")
    except Unusable as error:
        yield Finding("FIX", str(error))
    except (OSError, sqlite3.Error) as error:
        yield Finding("FIX", f"The database cannot be examined: {error}. Check CHAINMAIL_DB and its permissions.")


def _version(version: int) -> Finding:
    if not version:
        return Finding("note", "There are no games here yet. The bot makes its tables when it first starts.")
    if version < schema.latest():
        return Finding("note", f"Schema {version}. The bot will back it up and bring it to {schema.latest()}.")
    return Finding("ok", f"Schema {version}, the newest.")


def _examine_sqlite(path: Path, settings: Settings) -> Iterator[Finding]:
    yield Finding("ok", f"Games are kept in SQLite, at {path}")
    yield from (Finding("FIX", risk) for risk in sqlite_risks(settings))
    folder = next(folder for folder in path.parents if folder.exists())
    if not folder.is_dir():
        raise Unusable(f"{folder} is a file, so it cannot hold the database. Change CHAINMAIL_DB.")
    if not os.access(folder, os.W_OK):
        raise Unusable(f"This user cannot write in {folder}. Run this as the bot's user, or change CHAINMAIL_DB.")
    files = (sqlite_file.beside(path, suffix) for suffix in ("", "-wal", "-shm", ".lock"))
    if barred := ", ".join(str(file) for file in files if file.exists() and not os.access(file, os.W_OK)):
        raise Unusable(f"This user cannot write to {barred}. Make the bot's user the owner, and run this as that user.")
    size, free = path.stat().st_size if path.exists() else 0, shutil.disk_usage(folder).free
    if free < LITTLE_ROOM + size:
        yield Finding("FIX", f"Only {free // MEGABYTE:,} MB are free in {folder}. Make room for play and a backup.")
    yield _version(sqlite_file.verify(path) if size else 0)
    if not size:
        return
    yield Finding("ok", f"The file is whole: {size / MEGABYTE:,.1f} MB. Encounters: {sqlite_file.encounters_in(path)}.")
    for kept in sorted(path.parent.glob(f"{glob.escape(path.name)}.*.bak")):
        yield Finding("note", f"{kept.name} {_STILL_HOLDS} Delete it once you no longer need it.")
    if _is_locked(path):
        yield Finding("FIX", "Another program holds the database locked, so no action can be saved. Close it.")


def _is_locked(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=LOCK_WAIT, isolation_level=None)) as connection:
        before = connection.execute("PRAGMA data_version").fetchall()
        try:
            connection.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            # A busy bot may hold the lock at every try, but then commits have gone through meanwhile.
            stalled = connection.execute("PRAGMA data_version").fetchall() == before
            return stalled and error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


async def _examine_postgres(url: str, settings: Settings) -> AsyncIterator[Finding]:
    from bot.store import postgres_schema
    from bot.store.postgres_connection import address_of, asks_for_channel_binding, connected

    where = address_of(url)
    async with connected(url) as connection:
        server, read_only, durable, most = await connection.fetchval(
            "SELECT (current_setting('server_version'), current_setting('transaction_read_only') = 'on', "
            "current_setting('fsync') = 'on', current_setting('max_connections')::int)"
        )
        yield Finding("ok", f"Games are kept in PostgreSQL {server.split()[0]}, at {where}")
        await postgres_schema.require_unicode(connection, where)
        if asks_for_channel_binding(url) and "sslmode=verify-full" not in url:
            yield Finding("note", _NO_BINDING)
        if read_only:
            yield Finding("FIX", "The database is read-only. Point DATABASE_URL at the primary server.")
        if not durable:
            yield Finding("FIX", "The server runs with fsync off, so a power cut can lose games. Turn it on.")
        if most < 2 * settings.db_connections:
            yield Finding("note", f"The server allows {most} connections. Lower CHAINMAIL_DB_CONNECTIONS to half that.")
        found = await postgres_schema.installed(connection)
        schema.require_not_newer(found.version, where)
        await postgres_schema.require_room(connection, found, where)
        yield _version(found.version)
        if found.version:
            yield Finding("ok", f"Encounters: {await connection.fetchval('SELECT COUNT(*) FROM encounters')}.")
        for prefix in map(postgres_schema.kept_prefix, postgres_schema.KEPT_BEFORE):
            if kept := postgres_schema.names_of(await postgres_schema.installed(connection, prefix), prefix):
                yield Finding("note", f"{prefix}* {_STILL_HOLDS} Once you no longer need it: DROP TABLE {kept};")
