import threading
from unittest.mock import patch

from bot.store import building, sqlite_writer
from bot.store.database import Statement
from bot.store.sqlite import Sqlite
from tests.support.loopback.discord import until


class Notes:
    def __init__(self):
        self.threads = []

    def statements(self):
        for name in "abc":
            self.threads.append(threading.current_thread() is threading.main_thread())
            yield Statement("INSERT INTO meta VALUES (?, ?)", (name, name * 2_000_000))


async def test_a_slow_change_is_built_off_the_event_loop_and_stored_whole(database):
    with patch.object(building, "ON_THE_LOOP", -1):
        await database.commit([notes := Notes()])
    assert notes.threads == [True, False, False]
    assert len(await database.fetch("SELECT name FROM meta WHERE LENGTH(value) = 2000000")) == 3


async def test_a_heavy_change_still_leaves_the_log(tmp_path):
    database = await Sqlite.open(tmp_path / "test.db")
    try:
        with patch.object(sqlite_writer, "SCRUB_AFTER_DELETE", 0.01):
            await database.commit([Notes()])
            await until(lambda: (tmp_path / "test.db-wal").stat().st_size == 0, 30)
    finally:
        await database.close()
