"""The database is full, locked or damaged, and the log says so without saying too much."""

import re
import resource
import sqlite3
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.support.loopback import ANN, TOKEN, until
from tests.support.loopback.fights import BLOW, HIT, Fight

pytestmark = pytest.mark.asyncio(loop_scope="module")
linux = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="limits another process's files")


@contextmanager
def full(bot):
    """The kernel refuses the process every write to a file."""
    before = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def unreadable(bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("ALTER TABLE encounters RENAME TO elsewhere")
        try:
            yield
        finally:
            other.execute("ALTER TABLE elsewhere RENAME TO encounters")


async def logged(bot, exchange):
    """The log, once it has the id that the user was given."""
    error_id = re.search(r"id: (\w{8})", exchange.private)[1]
    await until(lambda: re.search(rf"Error {error_id}( \(Unavailable: .*\)|(?s:\nTraceback.*)\n\w+(: .*)?)\n", bot.log))
    log, bot.log = bot.log, ""
    return log


@pytest.mark.parametrize("trouble", [pytest.param(full, marks=linux), locked])
async def test_a_failed_commit_changes_nothing_and_says_so(bot, fight, trouble):
    with trouble(bot):
        hit = await fight.ref(HIT)
        assert await fight.health() == 100
    assert "nothing was changed" in hit.private
    assert not hit.public
    await logged(bot, hit)
    await fight.ref(HIT)
    assert await fight.health() == 99


@linux
async def test_a_timeout_that_could_not_be_stored_lands_later(bot, fight):
    await fight.ref("/encounter set option:parry_timeout value:1s")
    with ExitStack() as trouble:
        with bot.timeouts_held():
            await fight.ref(BLOW)
            trouble.enter_context(full(bot))
        await until(lambda: "could not be met" in bot.log)
    await until(lambda: fight.channel.said("No answer came in time"))
    assert await fight.health("Aldric") == 7


@linux
async def test_a_board_that_could_not_be_stored_is_taken_up_later(bot, fight):
    with full(bot):
        new = (await fight.ref("/encounter status")).posts[0]
        await until(lambda: "was not refreshed" in bot.log)
    await fight.ref(HIT)
    await until(lambda: "HD 99/100" in new.text)


async def test_a_failed_read_leaves_nothing_unanswered(bot, discord):
    channel = discord.channel()
    with unreadable(bot):
        completion = await channel.complete(ANN, "/attack target:Tr")
        refused = await channel.use(ANN, "/roll expression:1d0")
        shown = await channel.use(ANN, "/encounter status")
    assert completion.choices == []
    assert refused.private
    assert "id:" not in refused.private
    await logged(bot, shown)
    assert "no encounter" in (await channel.use(ANN, "/encounter status")).private


async def test_the_log_holds_no_secret_and_no_token(bot, discord, fight):
    await fight.ref('/add name:Zzyzx stats:"2 HD" hidden:true')
    discord.fail("POST /interactions/.*", hang_up=True, times=4)
    await fight.send("/hit name:Zzyzx amount:1")
    await until(lambda: discord.dm(fight.referee).said("Zzyzx"))
    # In another channel the fight is read from disk, where pydantic finds the hidden name in the wrong place.
    moved = Fight(discord.channel())
    with closing(sqlite3.connect(bot.database)) as other, other:
        other.execute("UPDATE encounters SET channel_id = ? WHERE channel_id = ?", [moved.channel.id, fight.channel.id])
        other.execute("UPDATE combatants SET data = json_set(data, '$.id', 'Zzyzx') WHERE data LIKE '%Zzyzx%'")
    await moved.channel.complete(ANN, "/attack target:Z")
    shown = await moved.ref("/encounter status")
    log = await logged(bot, shown)
    assert "ValidationError" in log
    assert "Zzyzx" not in log + shown.private
    assert TOKEN not in log
    assert "reply-token" not in log
