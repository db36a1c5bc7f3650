"""A SQLite file as a whole: its lock, its schema version, and copies of it. Everything here blocks."""

import itertools
import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from bot.store import schema
from bot.store.database import Unusable

log = logging.getLogger(__name__)

WHAT_TO_CHECK = "Check the folder's permissions and free space, and run: chainmail doctor"
OWNER_ONLY = 0o600
LOCK_WAIT = 0.5
"""Seconds. Windows takes a moment to release the locks of a process that was killed."""


class Damaged(Unusable):
    pass


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def stamp() -> str:
    """The time, for a file's name."""
    return datetime.now(UTC).strftime("%Y%m%d-%H%M%S")


def unused(path: Path) -> Path:
    """The path, with a number added if it is taken."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], numbered) if not name.exists())


@contextmanager
def explained(work: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"{work} failed, and changed nothing: {error}. {WHAT_TO_CHECK}") from error


def encounters_in(path: Path) -> int:
    with reading(path) as connection:
        return int(connection.execute("SELECT COUNT(*) FROM encounters").fetchone()[0])


def claim(path: Path) -> BaseFileLock:
    """The right to change the file. The operating system takes it back when the process ends, however it ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(beside(path, ".lock"), thread_local=False)
    try:
        lock.acquire(timeout=LOCK_WAIT)
    except Timeout:
        raise Unusable(
            f"Another Chainmail process is running on {path}. Stop it first. "
            "Several bots can share only PostgreSQL, through DATABASE_URL."
        ) from None
    return lock


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    lock = claim(path)
    try:
        yield
    finally:
        lock.release()


def reading(path: Path, *, at_rest: bool = False) -> "closing[sqlite3.Connection]":
    """Never writes to the file. If it is at rest, this makes no files beside it either."""
    immutable = at_rest and not any(beside(path, suffix).exists() for suffix in ("-wal", "-journal"))
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro&immutable={immutable:d}", uri=True))


def version_of(path: Path, *, at_rest: bool = False) -> int:
    """Refuses a database that is newer than this bot, or some other program's."""
    with reading(path, at_rest=at_rest) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        found = schema.tables_in(connection)
    schema.require_not_newer(version, str(path))
    if version < 0 or (found and not version) or not found.keys() >= schema.tables_at(version).keys():
        raise Unusable(f"{path} is not a Chainmail database. It has not been touched. Name another file.")
    return version


def prepare(path: Path) -> None:
    """Creates the database, or backs it up and migrates it in one transaction. The caller has claimed it."""
    if not path.exists():
        path.touch(OWNER_ONLY)
    version, latest = version_of(path, at_rest=True), schema.latest()
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        if not version:
            connection.execute("PRAGMA journal_mode = WAL")
        try:
            if 0 < version < latest:
                backup = beside(path, f".schema-{version}.bak")
                copy(path, backup)
                log.warning("Upgrading the database from schema %d to %d. Its backup is %s", version, latest, backup)
            if version < latest:
                steps = schema.script(version, latest)
                connection.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {latest}; COMMIT;")
        except (OSError, sqlite3.Error) as error:
            raise schema.upgrade_failed(str(path), error) from error
        connection.execute("PRAGMA journal_mode = WAL")


def verify(path: Path) -> int:
    """Reads the whole file, and returns its schema version."""
    if not path.is_file():
        raise Unusable(f"There is no file at {path}. Name one that chainmail backup made.")
    try:
        version = version_of(path)
        with reading(path) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            orphan = connection.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.OperationalError as error:
        raise Unusable(f"{path} cannot be read: {error}. Check its permissions, and the disk.") from error
    except sqlite3.Error as error:
        raise Damaged(f"{path} is damaged, or is no database: {error}.") from error
    if verdict != "ok" or orphan:
        fault = f"a row of {orphan[0]} has lost its parent" if orphan else verdict.splitlines()[-1]
        raise Damaged(f"{path} is damaged: {fault}.")
    if not version:
        raise Unusable(f"{path} is empty. Name a file that chainmail backup made.")
    return version


@contextmanager
def drafted(path: Path) -> Iterator[Path]:
    """An empty file that takes the path's place only once it is complete and on disk."""
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    os.close(descriptor)
    draft = Path(name)
    try:
        yield draft
        _sync(draft, os.O_RDWR)
        draft.replace(path)
        with suppress(OSError):  # Windows cannot open a folder
            _sync(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def copy(source: Path, target: Path) -> None:
    """One moment's state, in one file, even while the bot writes to the source."""
    with drafted(target) as draft:
        _fill(draft, source)


def _fill(draft: Path, source: Path) -> None:
    with reading(source) as connection:
        connection.execute("VACUUM INTO ?", (str(draft.resolve()),))


def replace(path: Path, backup: Path, kept: Path) -> None:
    """Puts the backup in the database's place, and the database, if there is one, at `kept`."""
    with claimed(path), drafted(path) as draft:
        _fill(draft, backup)
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.execute(schema.FORGET_COMMANDS)
        if path.exists():
            _keep(path, kept)
        # SQLite would replay these over the restored file.
        for suffix in ("-wal", "-shm", "-journal"):
            beside(path, suffix).unlink(missing_ok=True)


def _keep(path: Path, kept: Path) -> None:
    try:
        copy(path, kept)
    except sqlite3.DatabaseError:  # a damaged file is kept as it is, for whatever can be saved from it
        for suffix in ("", "-wal"):
            if beside(path, suffix).exists():
                shutil.copy(beside(path, suffix), beside(kept, suffix))
