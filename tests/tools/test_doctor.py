import shutil
import sqlite3
from contextlib import closing, suppress
from types import SimpleNamespace

import pytest
from pydantic import SecretStr

from bot.store import checkup, opening
from bot.store.database import Unusable
from bot.store.postgres_connection import connected
from bot.tools.common import Stop
from tests.support.store import add_migration
from tests.support.tools import Host

TOKEN = SecretStr("hunter1.hunter2.hunter3")


@pytest.fixture
def doctor(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(opening, "_WIPING_HOSTS", {"DYNO": "Heroku"})
    monkeypatch.delenv("DYNO", raising=False)

    async def visit(host):
        """All that it says, and the lines that ask for a fix."""
        passed = False
        with suppress(Stop):
            await host.run("doctor")
            passed = True
        said = capsys.readouterr().out
        fixes = [line for line in said.splitlines() if line.startswith("FIX")]
        assert passed == (not fixes)
        assert "hunter" not in said
        return said, "\n".join(fixes)

    return visit


@pytest.fixture
def host(tmp_path, database_url):
    return Host(tmp_path / "games.db", database_url, token=TOKEN)


@pytest.fixture
def home(tmp_path):
    return Host(tmp_path / "games.db", token=TOKEN)


async def test_a_running_bot_is_found_well(doctor, host):
    await host.play(1)
    async with host.running():
        said, _ = await doctor(host)
    assert "Encounters: 1" in said
    assert "Nothing to fix" in said


async def test_before_the_first_start_it_makes_nothing(doctor, host, tmp_path):
    for _ in range(2):
        said, fixes = await doctor(host)
        assert ("no games here yet" in said, fixes) == (True, "")
    assert list(tmp_path.iterdir()) == []


async def test_an_older_and_a_newer_schema_are_told_apart(doctor, host, monkeypatch):
    await host.play(1)
    with monkeypatch.context() as later:
        add_migration(later, "CREATE TABLE omens (id BIGINT);")
        said, fixes = await doctor(host)
        assert ("will back it up" in said, fixes) == (True, "")
        await host.contents()
        assert "an earlier copy of the games" in (await doctor(host))[0]
    assert "newer version" in (await doctor(host))[1]


async def test_every_fault_is_listed_at_once(doctor, tmp_path, monkeypatch):
    monkeypatch.setenv("DYNO", "worker.1")
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=3_000_000))
    (tmp_path / ".env").write_text("CHAINMAIL_SHARD_ID=1")
    (tmp_path / "games.db").write_text("ruined" * 1000)
    said, fixes = await doctor(Host(tmp_path / "games.db"))
    for advice in ("No DISCORD_TOKEN", "WILL BE LOST", "Only 3 MB", "chainmail restore"):
        assert advice in fixes
    assert "Did you mean CHAINMAIL_SHARD_IDS?" in said


async def test_another_programs_lock_is_found(doctor, home, monkeypatch):
    monkeypatch.setattr(checkup, "LOCK_WAIT", 0.01)
    await home.play(1)
    with closing(sqlite3.connect(home.settings.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "holds the database locked" in (await doctor(home))[1]


async def test_a_server_that_is_down_is_named(doctor, tmp_path, unused_tcp_port):
    url = f"postgres://user:hunter2@127.0.0.1:{unused_tcp_port}/games"
    _, fixes = await doctor(Host(tmp_path / "games.db", url, token=TOKEN))
    assert f"127.0.0.1:{unused_tcp_port}/games cannot be reached" in fixes


async def test_a_read_only_server_is_found(doctor, tmp_path, postgres_url):
    url = f"{postgres_url}&default_transaction_read_only=on"
    assert "read-only" in (await doctor(Host(tmp_path / "games.db", url, token=TOKEN)))[1]


async def test_another_programs_table_is_named_by_the_doctor_and_the_bot(doctor, tmp_path, postgres_url):
    async with connected(postgres_url) as connection:
        await connection.execute("CREATE TABLE campaigns (id BIGINT)")
    host = Host(tmp_path / "games.db", postgres_url, token=TOKEN)
    assert "another program's table named campaigns" in (await doctor(host))[1]
    with pytest.raises(Unusable, match="a database of its own"):
        await host.contents()


async def test_an_option_of_another_driver_is_named(doctor, tmp_path, postgres_url):
    _, fixes = await doctor(Host(tmp_path / "games.db", f"{postgres_url}&pgbouncer=true", token=TOKEN))
    assert '"pgbouncer". Take it out of DATABASE_URL' in fixes


async def test_channel_binding_is_accepted_with_a_note(doctor, tmp_path, postgres_url):
    # The test's server has no TLS.
    host = Host(tmp_path / "games.db", f"{postgres_url}&sslmode=disable&channel_binding=require", token=TOKEN)
    await host.play(1)
    said, fixes = await doctor(host)
    assert ("no channel binding" in said, fixes) == (True, "")


@pytest.mark.parametrize(("barred", "advice"), [("games.db", "the owner"), ("", "change CHAINMAIL_DB")])
async def test_what_this_user_may_not_write_is_named(doctor, home, tmp_path, monkeypatch, barred, advice):
    await home.play(1)
    monkeypatch.setattr(checkup.os, "access", lambda place, mode: place != tmp_path / barred)
    (fix,) = (await doctor(home))[1].splitlines()
    assert f"{tmp_path / barred}. " in fix
    assert advice in fix
