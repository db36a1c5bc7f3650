"""The test's PostgreSQL behind a real PgBouncer, which `.ci/run` installs."""

import asyncio
import os
import shutil
from contextlib import AsyncExitStack
from urllib.parse import parse_qs, unquote, urlsplit

import asyncpg
import pytest

from bot.store import postgres_connection, postgres_schema
from bot.store.database import Unusable
from bot.store.postgres_connection import connected
from bot.tools.common import Stop
from tests.support.store import until
from tests.support.tools import Host

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
ADVICE = r"session or direct address.*6543.*IPv6 only.*-pooler"

pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")


@pytest.fixture
async def behind(postgres_url, tmp_path, unused_tcp_port):
    server = urlsplit(postgres_url)
    (schema,) = parse_qs(server.query)["search_path"]
    password = f"password='{unquote(server.password)}'" if server.password else ""
    url = f"postgres://anyone@127.0.0.1:{unused_tcp_port}/games"

    async def listens():
        try:
            (await asyncio.open_connection("127.0.0.1", unused_tcp_port))[1].close()
        except OSError:
            return False
        return True

    async def start(*settings):
        lines = [
            "[databases]",
            f"games = host={server.hostname} port={server.port or 5432} dbname={server.path[1:]} "
            f"user={server.username} {password} connect_query='SET search_path = {schema}'",
            "[pgbouncer]",
            "listen_addr = 127.0.0.1",
            f"listen_port = {unused_tcp_port}",
            "unix_socket_dir =",
            "auth_type = any",
            f"server_reset_query = DEALLOCATE ALL; RESET ALL; SET search_path = {schema}",
            "user = nobody" if os.geteuid() == 0 else "",  # it will not run as root
            *settings,
        ]
        (tmp_path / "pgbouncer.ini").write_text("\n".join(lines) + "\n")
        process = await asyncio.create_subprocess_exec(PGBOUNCER, tmp_path / "pgbouncer.ini")
        running.push_async_callback(process.wait)
        running.callback(process.kill)
        await until(listens)
        return url

    async with AsyncExitStack() as running:
        yield start


async def warm(url, sessions):
    """Leaves the pooler with that many sessions, each holding the name of an earlier client's statement."""
    async with AsyncExitStack() as clients:
        for _ in range(sessions):
            client = await asyncpg.connect(url)
            clients.push_async_callback(client.close)
            await clients.enter_async_context(client.transaction())
            await client.fetch("SELECT 1")


@pytest.mark.parametrize(
    ("mode", "in_turn", "sessions"),
    [("transaction", 0, 0), ("transaction", 0, 3), ("transaction", 1, 2), ("transaction", 1, 3), ("statement", 0, 0)],
)
async def test_shared_sessions_stop_every_start(behind, postgres_url, tmp_path, mode, in_turn, sessions):
    url = await behind(f"pool_mode = {mode}", f"server_round_robin = {in_turn}")
    await warm(url, sessions)
    for _ in range(2):
        with pytest.raises(Unusable, match=ADVICE):
            await Host(tmp_path / "games.db", url).contents()
    async with connected(postgres_url) as connection:
        assert not (await postgres_schema.installed(connection)).version


async def test_the_doctor_names_the_address_to_use(behind, tmp_path, capsys):
    host = Host(tmp_path / "games.db", await behind("pool_mode = transaction"))
    with pytest.raises(Stop):
        await host.run("doctor")
    assert any(line.startswith("FIX") and "IPv6 only" in line for line in capsys.readouterr().out.splitlines())


async def test_session_mode_works_at_every_start(behind, tmp_path):
    host = Host(tmp_path / "games.db", await behind("pool_mode = session"))
    assert await host.play(1) == await host.contents()


@pytest.mark.parametrize("limit", ["default_pool_size = 1", "max_client_conn = 1"])
async def test_session_mode_with_no_room_for_a_second_connection_is_let_be(behind, monkeypatch, limit):
    monkeypatch.setattr(postgres_connection, "PROBE_WAIT", 0.1)
    async with connected(await behind("pool_mode = session", limit)) as connection:
        assert await connection.fetchval("SELECT 1") == 1
