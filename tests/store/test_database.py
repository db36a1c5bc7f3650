"""What both databases promise."""

import asyncio

import pytest

from bot.store import schema
from bot.store.database import Conflict, Unavailable, Unusable
from tests.support.store import STALE, Sql, add_migration, contents, fill, note, notes, opened


async def test_a_commit_outlasts_the_process(open_database):
    async with opened(open_database()) as database:
        await fill(database, 1)
        written = await contents(database)
    assert all(written.values())
    async with opened(open_database()) as database:
        assert await contents(database) == written


async def test_work_for_the_meantime_is_done_once_before_the_commit_returns(database):
    done = []
    await database.commit([note("first")], lambda: done.append("work"))
    assert done == ["work"]


@pytest.mark.parametrize("spoiler", [STALE, note("first")], ids=["moved version", "unique index"])
async def test_a_conflict_writes_nothing(database, spoiler):
    with pytest.raises(Conflict):
        await database.commit([note("first"), spoiler, note("last")])
    assert await notes(database) == set()


async def test_among_simultaneous_changes_each_stands_or_falls_alone(database):
    endings = [[], [STALE], [Sql("UPDATE nowhere SET x = 1")], [note("unstorable", "\ud800")]]
    changes = [[note(f"a{n}"), note(f"b{n}"), *endings[n % 4]] for n in range(40)]
    results = await asyncio.gather(*map(database.commit, changes), return_exceptions=True)
    assert results[0::4] == [None] * 10
    assert all(isinstance(result, Conflict) for result in results[1::4])
    assert all(result and not isinstance(result, Conflict | Unavailable) for result in results[2::4] + results[3::4])
    assert await notes(database) == {f"{half}{n}" for half in "ab" for n in range(0, 40, 4)}


async def test_one_of_many_rivals_for_a_version_wins(database):
    await database.commit([Sql("INSERT INTO servers (guild_id, version, data) VALUES (1, 1, '{}')")])
    advance = Sql("UPDATE servers SET version = 2 WHERE version = 1", guarded=True)
    rivals = (database.commit([note(str(n)), advance]) for n in range(20))
    results = await asyncio.gather(*rivals, return_exceptions=True)
    assert await notes(database) == {str(results.index(None))}


async def test_cancelled_commits_are_whole_or_absent_and_spoil_no_other(database):
    tasks = [asyncio.create_task(database.commit([note(f"a{n}"), note(f"b{n}")])) for n in range(40)]
    for task in tasks[::2]:
        await asyncio.sleep(0)
        task.cancel()
    results = await asyncio.gather(*tasks, return_exceptions=True)
    assert results[1::2] == [None] * 20
    stored = await notes(database)
    assert stored >= {f"a{n}" for n in range(1, 40, 2)}
    assert all((f"a{n}" in stored) == (f"b{n}" in stored) for n in range(40))


async def test_values_come_back_as_the_same_types(database):
    await fill(database, 1)
    ((total, mark),) = await database.fetch("SELECT SUM(version), '?' FROM servers WHERE guild_id > ?", 0)
    assert (type(total), total, mark) == (int, 2**62 + 1, "?")


async def test_deleting_an_encounter_takes_its_rows(database):
    await fill(database, 1)
    await database.commit([Sql("DELETE FROM encounters")])
    assert await database.fetch("SELECT 1 FROM log UNION ALL SELECT 1 FROM combatants") == []


async def test_a_closed_database_is_unavailable(database):
    await database.close()
    with pytest.raises(Unavailable):
        await database.commit([note("late")])
    with pytest.raises(Unavailable):
        await notes(database)


async def test_an_upgrade_keeps_the_rows(open_database, monkeypatch):
    async with opened(open_database()) as database:
        await database.commit([note("old")])
    add_migration(
        monkeypatch, "ALTER TABLE meta ADD COLUMN rank BIGINT; -- a closing remark", "UPDATE meta SET rank = 7;"
    )
    async with opened(open_database()) as database:
        assert await database.fetch("SELECT name, rank FROM meta") == [("old", 7)]


async def test_a_failed_upgrade_leaves_the_database_as_it_was(open_database, monkeypatch):
    async with opened(open_database()) as database:
        await fill(database, 1)
        before = await contents(database)
    with monkeypatch.context() as later:
        add_migration(later, "DELETE FROM log;", "DELETE FROM meta; UPDATE nowhere SET x = 1;")
        with pytest.raises(Unusable, match=r"nowhere.*It is as it was"):
            await open_database()
    async with opened(open_database()) as database:
        assert await contents(database) == before


async def test_a_newer_database_is_refused(open_database, monkeypatch):
    with monkeypatch.context() as later:
        add_migration(later, "CREATE TABLE omens (id BIGINT);")
        await (await open_database()).close()
    with pytest.raises(Unusable, match=f"newer version.*schema {schema.latest() + 1}"):
        await open_database()
