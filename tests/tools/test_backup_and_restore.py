import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Unusable
from bot.store.postgres_connection import connected
from bot.tools.common import Stop
from tests.support.store import add_migration, fill, note, notes, until
from tests.support.tools import Host


@pytest.fixture
def host(tmp_path, database_url, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Host(tmp_path / "live" / "games.db", database_url)


async def test_a_restore_brings_back_every_table_and_keeps_what_it_replaces(host, tmp_path, capsys):
    saved = await host.play(1)
    await host.run("backup", "saved.db")
    later = await host.play(2)
    await host.run("restore", "saved.db")
    assert await host.contents() == saved
    assert "What it replaced is kept" in capsys.readouterr().out
    if host.settings.database_url:
        await host.run("backup", "--before", "restore", "live/kept.bak")
    (kept,) = (tmp_path / "live").glob("*.bak")
    await host.run("restore", kept)
    assert await host.contents() == later


async def test_after_a_restore_the_commands_are_registered_again(host):
    async with host.running() as database:
        await database.commit([note("commands"), note("other")])
    await host.run("backup", "saved.db")
    await host.run("restore", "saved.db")
    async with host.running() as database:
        assert await notes(database) == {"other"}


async def test_a_backup_during_play_is_of_one_moment(host, tmp_path):
    async def play():
        for number in range(1, 10_000):
            if done.is_set():
                break
            await fill(database, number)

    done = asyncio.Event()
    async with host.running() as database:
        playing = asyncio.create_task(play())
        await until(lambda: database.fetch("SELECT 1 FROM log"))
        await asyncio.to_thread(asyncio.run, host.run("backup", "saved.db"))
        done.set()
        await playing
    (rows,) = {len(table) for table in (await Host(tmp_path / "saved.db").contents()).values()}
    assert rows


async def test_backups_never_overwrite(host, tmp_path):
    await host.play(1)
    for _ in range(2):
        await host.run("backup", "nightly/")
    first, _ = (tmp_path / "nightly").iterdir()
    with pytest.raises(Stop, match="already exists"):
        await host.run("backup", first)


async def test_there_is_no_backup_of_nothing(host, tmp_path):
    with pytest.raises((Stop, Unusable), match="There is no"):
        await host.run("backup")
    assert list(tmp_path.iterdir()) == []


async def test_a_restore_is_refused_while_the_bot_runs(host):
    await host.play(1)
    await host.run("backup", "saved.db")
    later = await host.play(2)
    async with host.running():
        with pytest.raises(Unusable, match=r"is running.*Stop it first"):
            await host.run("restore", "saved.db")
    assert await host.contents() == later


def _altered(sql):
    def alter(file):
        with closing(sqlite3.connect(file)) as connection:
            connection.executescript(sql)

    return alter


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda file: file.unlink(), "no file"),
        (lambda file: file.write_bytes(b""), "empty"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:-4096] + bytes(4096)), "damaged"),
        (_altered("DELETE FROM encounters"), "lost its parent"),
        (_altered("DROP TABLE log"), "not a Chainmail database"),
        (_altered("PRAGMA user_version = 999"), "newer version"),
    ],
)
async def test_a_bad_backup_replaces_nothing(host, tmp_path, spoil, complaint):
    before = await host.play(1)
    await host.run("backup", "saved.db")
    spoil(tmp_path / "saved.db")
    with pytest.raises(Unusable, match=complaint):
        await host.run("restore", "saved.db")
    assert await host.contents() == before


async def test_an_upgrade_can_be_taken_back(host, tmp_path, monkeypatch):
    before = await host.play(1)
    with monkeypatch.context() as later:
        add_migration(later, "DELETE FROM log; CREATE TABLE omens (id BIGINT REFERENCES encounters (id));")
        assert not (await host.contents())["log"]
    if host.settings.database_url:
        await host.run("backup", "--before", "upgrade", "live/old.bak")
    await host.run("restore", *(tmp_path / "live").glob("*.bak"))
    assert await host.contents() == before


async def test_an_older_backup_is_upgraded_when_the_bot_starts(host, monkeypatch):
    before = await host.play(1)
    await host.run("backup", "saved.db")
    add_migration(monkeypatch, "CREATE TABLE omens (id BIGINT);")
    await host.play(2)
    await host.run("restore", "saved.db")
    assert await host.contents() == before | {"omens": set()}


async def test_a_ruined_file_is_replaced_and_kept(tmp_path):
    host = Host(tmp_path / "games.db")
    before = await host.play(1)
    await host.run("backup", tmp_path / "saved.db")
    host.settings.db.write_bytes(b"ruined" * 1000)
    await host.run("restore", tmp_path / "saved.db")
    assert await host.contents() == before
    assert [kept.read_bytes() for kept in tmp_path.glob("*.bak")] == [b"ruined" * 1000]


async def test_the_log_of_a_killed_bot_is_kept_and_not_replayed(tmp_path):
    host, killed = Host(tmp_path / "games.db"), Host(tmp_path / "killed.db")
    before = await host.play(1)
    await host.run("backup", tmp_path / "saved.db")
    async with host.running() as database:
        await fill(database, 2)
        for suffix in ("", "-wal"):
            (tmp_path / f"killed.db{suffix}").write_bytes((tmp_path / f"games.db{suffix}").read_bytes())
    await killed.run("restore", tmp_path / "saved.db")
    assert await killed.contents() == before
    assert await Host(*tmp_path.glob("*.bak")).contents() == await host.contents()


async def test_a_restore_leaves_other_programs_tables(tmp_path, postgres_url):
    host = Host(tmp_path / "unused.db", postgres_url)
    async with connected(postgres_url) as other:
        await other.execute("CREATE TABLE recipes AS SELECT 'stew' AS name")
        await host.play(1)
        await host.run("backup", tmp_path / "saved.db")
        await host.run("restore", tmp_path / "saved.db")
        assert await other.fetchval("SELECT name FROM recipes") == "stew"
