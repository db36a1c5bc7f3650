"""The one thread that writes to SQLite. Changes that arrive during a sync share the next one."""

import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from queue import Empty, SimpleQueue

from bot.store.database import Conflict, Meanwhile, Statement, Unavailable

log = logging.getLogger(__name__)

LOCK_WAIT = 1.2
"""Seconds that a change waits for another program's lock."""
BUSY_WAIT = 0.05
SCRUB_AFTER = 60.0
SCRUB_AFTER_DELETE = 2.0
"""Seconds until the write-ahead log is emptied, with the old values that it holds."""
HEAVY = 4_000_000
"""Characters. Copying such a change out of the log takes as long again, so those behind it go first."""
CHECKPOINT_PAGES = 1_000

_OUT_OF_ORDER = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def translated(error: Exception) -> Exception:
    """A fault in the SQL itself stays what it is."""
    if isinstance(error, sqlite3.IntegrityError):
        return Conflict(str(error))
    return Unavailable(str(error)) if _code(error) in _OUT_OF_ORDER else error


@dataclass
class Job:
    statements: Sequence[Statement]
    finish: Callable[[], None]
    meanwhile: Meanwhile = None
    error: Exception | None = None
    asked_at: float = field(default_factory=time.monotonic)


class Writer:
    def __init__(
        self, connection: sqlite3.Connection, hand_over: Callable[[list[Callable[[], object]]], object]
    ) -> None:
        """Takes over the connection. `hand_over` is called on the thread, with calls for the event loop to make."""
        connection.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; "
            f"PRAGMA temp_store = MEMORY; PRAGMA busy_timeout = {round(BUSY_WAIT * 1000)};"
        )
        self._connection = connection
        self._hand_over = hand_over
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._stopping = False
        self._failing = False
        # A process that was killed may have left erased rows in the log.
        self._scrub_at: float | None = time.monotonic() + SCRUB_AFTER
        self._thread = threading.Thread(target=self._run, name="sqlite-writer", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        self._jobs.put(job)

    def stop(self) -> None:
        """Blocks until every job that was submitted has been settled."""
        self._jobs.put(None)
        self._thread.join()

    def _run(self) -> None:
        waiting: list[Job] = []
        with closing(self._connection):
            while waiting or not self._stopping:
                batch = waiting + self._arrivals(block=not waiting)
                waiting = self._write(batch) if batch else []
                if self._scrub_at is not None and time.monotonic() >= self._scrub_at:
                    self._scrub()

    def _arrivals(self, *, block: bool) -> list[Job]:
        arrived = []
        with suppress(Empty):
            patience = None if self._scrub_at is None else max(0, self._scrub_at - time.monotonic())
            arrived.append(self._jobs.get(block, patience))
        while not self._jobs.empty():
            arrived.append(self._jobs.get())
        self._stopping |= None in arrived
        return [job for job in arrived if job]

    def _report(self, settled: list[Job]) -> None:
        self._hand_over([job.finish for job in settled])

    def _write(self, batch: list[Job]) -> list[Job]:
        """Returns the jobs that still wait for another program's lock."""
        try:
            self._transact(batch)
        except Exception as error:  # noqa: BLE001 - it is raised in the task that asked
            with suppress(sqlite3.Error):
                self._connection.rollback()
            return self._after_failure(batch, error)
        self._report(batch)
        if self._failing:
            self._failing = False
            log.warning("The database can be written again")
        self._plan_scrub(batch)
        return []

    def _after_failure(self, batch: list[Job], error: Exception) -> list[Job]:
        waiting: list[Job] = []
        if _code(error) == sqlite3.SQLITE_BUSY:
            expired = time.monotonic() - LOCK_WAIT
            waiting = [job for job in batch if job.asked_at > expired]
            batch = [job for job in batch if job.asked_at <= expired]
        elif len(batch) > 1:
            # One change may have sunk the transaction, as by filling the disk, so each gets a try of its own.
            return [job for alone in batch for job in self._write([alone])]
        for job in batch:
            job.error = translated(error)
            if isinstance(job.error, Unavailable) and not self._failing:
                self._failing = True
                log.warning("The database cannot be written: %s. `chainmail doctor` says what to fix", error)
        self._report(batch)
        return waiting

    def _transact(self, batch: list[Job]) -> None:
        execute = self._connection.execute
        values = (value for job in batch for statement in job.statements for value in statement.values)
        if sum(len(value) for value in values if isinstance(value, str)) > HEAVY:
            execute("PRAGMA wal_autocheckpoint = 0")
            self._scrub_within(SCRUB_AFTER_DELETE)
        execute("BEGIN IMMEDIATE")
        if len(batch) == 1:
            self._apply(batch[0])
        else:
            for job in batch:
                execute("SAVEPOINT change")
                try:
                    self._apply(job)
                except Exception as error:
                    if not self._connection.in_transaction:
                        raise
                    job.error = translated(error)
                    execute("ROLLBACK TO change")
                execute("RELEASE change")
        # No sooner: the event loop would take the interpreter's lock, and hold up the statements above.
        if work := [job.meanwhile for job in batch if job.meanwhile]:
            self._hand_over(work)
        execute("COMMIT")

    def _apply(self, job: Job) -> None:
        job.error = None
        for statement in job.statements:
            if not self._connection.execute(statement.sql, statement.values).rowcount and statement.guarded:
                raise Conflict(statement.sql)

    def _plan_scrub(self, batch: list[Job]) -> None:
        erased = any(statement.sql.startswith("DELETE") for job in batch for statement in job.statements)
        self._scrub_within(SCRUB_AFTER_DELETE if erased else SCRUB_AFTER)

    def _scrub_within(self, seconds: float) -> None:
        due = time.monotonic() + seconds
        self._scrub_at = min(due, self._scrub_at or due)

    def _scrub(self) -> None:
        self._scrub_at = time.monotonic() + SCRUB_AFTER_DELETE  # a backup that is reading holds it up
        with suppress(sqlite3.Error):
            self._connection.execute(f"PRAGMA wal_autocheckpoint = {CHECKPOINT_PAGES}")
            if not self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                self._scrub_at = None
