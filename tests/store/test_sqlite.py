import asyncio
import os
import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from bot.store import schema, sqlite_writer
from bot.store.database import Conflict, Unavailable, Unusable
from bot.store.sqlite import Sqlite
from tests.support.store import STALE, Sql, add_migration, note, notes, opened, until


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd #1? 100%" / "games.db" if os.name == "posix" else tmp_path / "games.db"


@pytest.fixture
async def sqlite(path):
    async with opened(Sqlite.open(path)) as database:
        yield database


@pytest.fixture
def locked(path, monkeypatch):
    """While another program holds the lock, changes pile up for one batch."""

    @contextmanager
    def hold(wait=60):
        monkeypatch.setattr(sqlite_writer, "LOCK_WAIT", wait)
        with closing(sqlite3.connect(path, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    return hold


async def as_one_batch(database, locked, changes):
    with locked():
        results = asyncio.gather(*map(database.commit, changes), return_exceptions=True)
        await asyncio.sleep(0)
    return await results


def on_disk(path):
    return b"".join(file.read_bytes() for file in (path, path.with_name(f"{path.name}-wal")))


async def test_waiting_changes_share_a_sync(sqlite, locked):
    ran = []
    sqlite._writer._connection.set_trace_callback(ran.append)
    results = await as_one_batch(sqlite, locked, [[note(str(n)), *[STALE] * (n == 7)] for n in range(200)])
    assert ran.count("COMMIT") <= 2
    assert isinstance(results.pop(7), Conflict)
    assert results == [None] * 199
    assert await notes(sqlite) == {str(n) for n in range(200) if n != 7}


async def test_commits_are_synced_to_a_write_ahead_log(sqlite):
    pragmas = [sqlite._writer._connection.execute(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")]
    assert [cursor.fetchall() for cursor in pragmas] == [[("wal",)], [(2,)]]


async def test_a_cancelled_commit_is_settled_before_its_caller_goes_on(sqlite, locked):
    with locked():
        task = asyncio.create_task(sqlite.commit([note("slow")]))
        for _ in range(3):
            await asyncio.sleep(0)
            task.cancel()
        assert not task.done()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await notes(sqlite) == {"slow"}


async def test_closing_finishes_the_changes_under_way(path):
    database = await Sqlite.open(path)
    commits = asyncio.gather(*(database.commit([note(str(n))]) for n in range(20)))
    await asyncio.sleep(0)
    await database.close()
    assert await commits == [None] * 20


async def test_a_locked_file_can_be_read_and_is_written_once_it_clears(sqlite, locked, caplog):
    await sqlite.commit([note("before")])
    with locked(wait=0.1):
        results = await asyncio.gather(*(sqlite.commit([note(str(n))]) for n in range(50)), return_exceptions=True)
        assert {type(result) for result in results} == {Unavailable}
        assert await notes(sqlite) == {"before"}
    await sqlite.commit([note("after")])
    assert await notes(sqlite) == {"before", "after"}
    assert caplog.text.count("cannot be written") == 1


async def test_a_full_disk_fails_only_the_change_that_does_not_fit(sqlite, locked):
    await sqlite.commit([Sql("PRAGMA max_page_count = 1")])  # as large as it is now
    huge = [note("half"), note("huge", "x" * 100_000)]
    first, middle, last = await as_one_batch(sqlite, locked, [[note("first")], huge, [note("last")]])
    assert (first, type(middle), last) == (None, Unavailable, None)
    assert await notes(sqlite) == {"first", "last"}
    await sqlite.commit([Sql("PRAGMA max_page_count = 100000")])
    await sqlite.commit(huge)
    assert "huge" in await notes(sqlite)


@pytest.mark.parametrize(
    ("erase", "delay"), [("DELETE FROM meta", "SCRUB_AFTER_DELETE"), ("UPDATE meta SET value = ''", "SCRUB_AFTER")]
)
async def test_erased_text_leaves_the_disk(sqlite, path, monkeypatch, erase, delay):
    await sqlite.commit([note("secret", "xyzzy" * 2000)])
    assert b"xyzzy" in on_disk(path)
    monkeypatch.setattr(sqlite_writer, delay, 0.01)
    await sqlite.commit([Sql(erase)])
    await until(lambda: asyncio.to_thread(lambda: b"xyzzy" not in on_disk(path)))


HOLDER = """
import asyncio, pathlib, sys
from bot.store.sqlite import Sqlite
from tests.support.store import note
async def hold():
    database = await Sqlite.open(pathlib.Path(sys.argv[1]))
    await database.commit([note("last words")])
    print("holding", flush=True)
    await asyncio.sleep(60)
asyncio.run(hold())
"""


async def test_a_second_process_is_refused_until_the_first_is_killed(path, pytestconfig):
    first = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLDER, path, stdout=asyncio.subprocess.PIPE, cwd=pytestconfig.rootpath
    )
    try:
        assert (await first.stdout.readline()).strip() == b"holding"
        with pytest.raises(Unusable, match="Another Chainmail process"):
            await Sqlite.open(path.parent / ".." / path.parent.name / path.name)
    finally:
        first.kill()
        await first.wait()
    async with opened(Sqlite.open(path)) as database:
        assert await notes(database) == {"last words"}


async def test_an_upgrade_first_makes_a_backup_that_the_old_version_opens(path, monkeypatch):
    old = schema.latest()
    async with opened(Sqlite.open(path)) as database:
        await database.commit([note("old")])
    with monkeypatch.context() as later:
        add_migration(later, "DELETE FROM meta;")
        await (await Sqlite.open(path)).close()
    async with opened(Sqlite.open(path.with_name(f"games.db.schema-{old}.bak"))) as backup:
        assert await notes(backup) == {"old"}


async def test_no_upgrade_is_made_without_its_backup(path, monkeypatch):
    await (await Sqlite.open(path)).close()
    path.with_name(f"games.db.schema-{schema.latest()}.bak").mkdir()
    before = path.read_bytes()
    add_migration(monkeypatch, "CREATE TABLE omens (id BIGINT);")
    with pytest.raises(Unusable, match="It is as it was"):
        await Sqlite.open(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("killed", [False, True])
async def test_a_newer_database_is_left_byte_for_byte(path, tmp_path, monkeypatch, killed):
    with monkeypatch.context() as later:
        add_migration(later, "CREATE TABLE omens (id BIGINT);")
        async with opened(Sqlite.open(path)) as database:
            await database.commit([note("only in the log")])
            snapshot = shutil.copytree(path.parent, tmp_path / "killed", ignore=shutil.ignore_patterns("*.lock"))
    folder = snapshot if killed else path.parent

    def state():
        return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith(("shm", "lock"))}

    before = state()
    assert len(before) == 1 + killed
    with pytest.raises(Unusable, match="newer version"):
        await Sqlite.open(folder / path.name)
    assert state() == before


async def test_other_files_are_refused_untouched(tmp_path):
    (tmp_path / "letter.db").write_text("Dear referee, " * 100)
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as other:
        other.execute("CREATE TABLE recipes (name TEXT)")
    for name, complaint in (("letter.db", "not a database"), ("recipes.db", "not a Chainmail database")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(Unusable, match=complaint):
            await Sqlite.open(tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


@pytest.mark.skipif(os.name != "posix", reason="file modes")
async def test_only_its_owner_can_read_a_new_database(sqlite, path):
    assert path.stat().st_mode & 0o077 == 0
