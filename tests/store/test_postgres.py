import asyncio
import traceback
from contextlib import closing, suppress
from urllib.parse import urlsplit

import pytest

from bot.store import postgres
from bot.store.database import Conflict, Unavailable, Uncertain, Unusable
from bot.store.postgres import Postgres, numbered
from bot.store.postgres_connection import address_of, connected, for_asyncpg
from tests.support.store import Sql, add_migration, fill, note, notes, opened, until

FILLED = 2**62 + 1
TOUCH = Sql("UPDATE encounters SET header = 'touched'")


class Relay:
    """A link to the test's server that can be cut."""

    def __init__(self, url):
        self._server = urlsplit(url)
        self._writers = []
        self.down = False
        self.at_commit = None
        """`deliver` or `lose` the next COMMIT, and then cut the link."""
        self.stays_down = False
        self._forgotten = []
        self.links = 0

    async def start(self):
        self.listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        user = self._server.netloc.rpartition("@")[0]
        near = f"{user}@127.0.0.1:{self.listener.sockets[0].getsockname()[1]}"
        self.url = self._server._replace(netloc=near, query=f"{self._server.query}&sslmode=disable").geturl()

    def cut(self):
        for writer in self._writers:
            writer.close()

    def forget(self):
        """The present links carry nothing more, and neither end is told."""
        self._forgotten = list(self._writers)

    async def _serve(self, reader, writer):
        self.links += 1
        if self.down:
            return writer.close()
        far_reader, far_writer = await asyncio.open_connection(self._server.hostname, self._server.port or 5432)
        self._writers += [writer, far_writer]
        return await asyncio.gather(self._carry(reader, far_writer), self._carry(far_reader, writer))

    async def _carry(self, reader, writer):
        with suppress(OSError), closing(writer):
            while data := await reader.read(65536):
                fate = self.at_commit if b"COMMIT" in data else None
                if fate != "lose" and writer not in self._forgotten:
                    writer.write(data)
                if fate:
                    self.at_commit, self.down = None, self.stays_down
                    self.cut()


@pytest.fixture
async def relay(postgres_url):
    relay = Relay(postgres_url)
    await relay.start()
    yield relay
    relay.cut()
    relay.listener.close()


def test_marks_are_numbered_outside_strings():
    assert numbered("SELECT ?, 'it''s?', ? LIMIT ?") == "SELECT $1, 'it''s?', $2 LIMIT $3"


@pytest.mark.parametrize(
    ("url", "shown"),
    [
        ("postgres://u1:hunter2@db.example:5432/d9", "db.example:5432/d9"),
        ("postgresql://u1:hunter%402@[::1]/d9?password=hunter2", "[::1]/d9"),
        ("postgres:///games?host=/run/postgresql", "localhost/games"),
    ],
)
def test_an_address_leaves_out_the_password(url, shown):
    assert address_of(url) == shown


@pytest.mark.parametrize("password", ["hunter", "1/hunter", "x#hunter", "x?hunter", "x@hunter", "[hunter]"])
async def test_no_failure_to_connect_shows_the_password(password, unused_tcp_port):
    with pytest.raises(Unusable, match="DATABASE_URL") as refused:
        await Postgres.open(f"postgres://user:{password}@127.0.0.1:{unused_tcp_port}/games")
    assert "hunter" not in "".join(traceback.format_exception(refused.value))


@pytest.mark.parametrize(
    ("pasted", "passed"),
    [
        ("?sslmode=require&channel_binding=require", "?sslmode=require"),
        ("?channel_binding=require&options=endpoint%3Dep-1", "?options=endpoint%3Dep-1&sslmode=require"),
        ("?sslmode=prefer&channel_binding=require", "?sslmode=require"),
        ("?channel_binding=require&sslmode=verify-full", "?sslmode=verify-full"),
        ("?channel_binding=prefer", ""),
        ("?host=/run/postgresql", "?host=/run/postgresql"),
        ("", ""),
    ],
)
def test_channel_binding_is_left_out_but_its_tls_is_kept(pasted, passed, monkeypatch):
    monkeypatch.delenv("PGSSLMODE", raising=False)
    assert for_asyncpg(f"postgresql:///games{pasted}") == f"postgresql:///games{passed}"


def test_channel_binding_never_weakens_the_environments_mode(monkeypatch):
    monkeypatch.setenv("PGSSLMODE", "verify-full")
    assert for_asyncpg("postgresql:///games?channel_binding=require") == "postgresql:///games"


async def test_a_conflict_quotes_no_row(postgres_url):
    async with opened(Postgres.open(postgres_url)) as database:
        twice = [note("xyzzy")] * 2
        with pytest.raises(Conflict) as conflict:
            await database.commit(twice)
    assert "xyzzy" not in "".join(traceback.format_exception(conflict.value))


async def test_processes_that_start_together_migrate_once(postgres_url, monkeypatch):
    add_migration(monkeypatch, "INSERT INTO meta (name, value) VALUES ('migrated', 'once');")
    for database in await asyncio.gather(*(Postgres.open(postgres_url) for _ in range(4))):
        assert await notes(database) == {"migrated"}
        await database.close()


async def test_an_old_process_stops_writing_once_a_new_one_has_migrated(postgres_url, monkeypatch):
    async with opened(Postgres.open(postgres_url)) as old:
        await old.commit([note("before")])
        add_migration(monkeypatch, "CREATE TABLE omens (id BIGINT);")
        async with opened(Postgres.open(postgres_url)) as new:
            with pytest.raises(Unavailable):
                await old.commit([note("old")])
            await new.commit([note("new")])
            assert await notes(old) == {"before", "new"}


async def test_the_backup_before_an_upgrade_misses_no_commit(postgres_url, monkeypatch):
    async def play(table):
        with suppress(Unavailable):
            for action in range(10_000):
                await old.commit([note(f"{table} {action}")])

    async with opened(Postgres.open(postgres_url)) as old:
        playing = asyncio.gather(*map(play, range(4)))
        await until(lambda: notes(old))
        add_migration(monkeypatch, "CREATE TABLE omens (id BIGINT);")
        await (await Postgres.open(postgres_url)).close()
        await playing
        assert {row[0] for row in await old.fetch("SELECT name FROM before_upgrade__meta")} == await notes(old)


async def test_a_reserved_encounter_holds_others_off_until_the_commit(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "LOCK_WAIT", 0.1)
    async with opened(Postgres.open(postgres_url)) as mine, opened(Postgres.open(postgres_url)) as other:
        await fill(mine, 1)
        async with mine.reserve(FILLED):
            with pytest.raises(Unavailable):
                await other.commit([TOUCH])
            await mine.commit([TOUCH, note("mine")])
            assert "mine" in await notes(other)
            await other.commit([TOUCH])


async def test_a_server_and_a_campaign_can_be_reserved_within_a_channel(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "LOCK_WAIT", 0.05)
    touches = [Sql(f"UPDATE {table} SET version = 2") for table in ("encounters", "servers", "campaigns")]
    async with opened(Postgres.open(postgres_url)) as mine, opened(Postgres.open(postgres_url)) as other:
        await fill(mine, 1)
        async with mine.reserve(FILLED), mine.reserve(FILLED, "server"), mine.reserve(FILLED, "campaign"):
            for touch in touches:
                with pytest.raises(Unavailable):
                    await other.commit([touch])
            await mine.commit(touches)
        await other.commit(touches)


async def test_a_reservation_that_is_not_used_is_given_up(postgres_url):
    async with opened(Postgres.open(postgres_url)) as mine, opened(Postgres.open(postgres_url)) as other:
        await fill(mine, 1)
        with suppress(LookupError):
            async with mine.reserve(FILLED):
                raise LookupError
        await other.commit([TOUCH])
        assert await mine.fetch("SELECT header FROM encounters") == [("touched",)]


async def test_more_reservations_than_connections_all_finish(postgres_url):
    async def retry(channel):
        async with database.reserve(channel):
            await asyncio.gather(notes(database), notes(database))
            await database.commit([note(str(channel))])

    async with opened(Postgres.open(postgres_url, connections=4)) as database:
        await asyncio.gather(*map(retry, range(20)))
        assert len(await notes(database)) == 20


async def test_dropped_connections_are_replaced_unnoticed(relay):
    async with opened(Postgres.open(relay.url)) as database:
        await asyncio.gather(*(notes(database) for _ in range(8)))
        relay.cut()
        await database.commit([note("after")])
        relay.cut()
        assert await notes(database) == {"after"}


async def test_connections_dropped_in_silence_are_not_used_after_a_quiet_spell(relay):
    async with opened(Postgres.open(relay.url)) as database:
        await asyncio.gather(*(notes(database) for _ in range(8)))
        relay.forget()
        database._used_at -= postgres.QUIET_SECONDS + 1
        await asyncio.gather(*(database.commit([note(str(number))]) for number in range(8)))
        assert len(await notes(database)) == 8
        relay.cut()


async def test_a_sleeping_server_is_not_woken_until_it_is_needed(relay):
    async def all_closed():
        return not database._pool.get_size()

    async with opened(Postgres.open(relay.url)) as database:
        await notes(database)
        relay.cut()
        links = relay.links
        await until(all_closed)
        await asyncio.sleep(0.1)  # a chance to reconnect; a slow machine cannot fail for it
        assert relay.links == links
        await database.commit([note("after")])
        assert await notes(database) == {"after"}


async def test_a_server_that_ends_the_session_is_reached_again(postgres_url):
    async with opened(Postgres.open(postgres_url)) as database, connected(postgres_url) as operator:
        assert await operator.fetch(
            "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
            "WHERE application_name = current_setting('application_name') AND pid <> pg_backend_pid()"
        )
        await database.commit([note("after")])
        assert await notes(database) == {"after"}


async def test_play_goes_on_after_an_outage(relay):
    async with opened(Postgres.open(relay.url)) as database:
        relay.down = True
        relay.cut()
        with pytest.raises(Unavailable):
            await database.commit([note("during")])
        with pytest.raises(Unavailable):
            await notes(database)
        relay.down = False
        await database.commit([note("after")])
        assert await notes(database) == {"after"}


async def test_a_commit_whose_answer_is_lost_is_reported_as_it_ended(relay):
    async with opened(Postgres.open(relay.url)) as database:
        relay.at_commit = "deliver"
        await database.commit([note("delivered")])
        assert relay.at_commit is None
        relay.at_commit = "lose"
        with pytest.raises(Unavailable):
            await database.commit([note("lost")])
        assert await notes(database) == {"delivered"}


async def test_a_commit_whose_fate_cannot_be_learnt_is_not_called_unwritten(relay, monkeypatch):
    monkeypatch.setattr(postgres, "INQUIRY_PAUSES", (0, 0))
    async with opened(Postgres.open(relay.url)) as database:
        relay.at_commit, relay.stays_down = "deliver", True
        with pytest.raises(Uncertain):
            await database.commit([note("perhaps")])
