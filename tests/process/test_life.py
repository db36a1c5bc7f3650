"""Starting, stopping and being killed."""

import re

import pytest
from discord import Permissions

from cogs.runtime.admission import AT_ONCE
from tests.support.kills import kill_repeatedly
from tests.support.loopback import ANN, TOKEN, Discord, Process, until
from tests.support.loopback.fights import BLOW, HIT, set_table
from tests.support.loopback.process import REAL

SYNC = "PUT /applications/.*/commands"
LAUNCH = {"id": "1", "type": 4, "name": "launch", "description": "Open the Activity", "handler": 2}


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.mark.parametrize(
    ("token", "words"), [(None, "No DISCORD_TOKEN is set"), ("an.old.token", "Discord rejected DISCORD_TOKEN")]
)
async def test_a_missing_or_rejected_token_gets_a_short_message(discord, tmp_path, token, words):
    bot = Process(discord, tmp_path, DISCORD_TOKEN=token)
    assert await bot.run() == 1
    assert words in bot.log
    assert "Reset Token" in bot.log
    assert len(bot.log.splitlines()) <= 3, bot.log
    assert "an.old.token" not in bot.log


async def test_a_bot_that_needs_shards_says_which_setting(discord, tmp_path):
    discord.gateway.least_shards = 2
    bot = Process(discord, tmp_path)
    assert await bot.run() == 1
    assert "CHAINMAIL_SHARD_COUNT" in bot.log
    assert "Traceback" not in bot.log


async def test_it_reads_dot_env_invites_and_syncs_only_on_change(discord, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\r\n", encoding="utf-8-sig")
    discord.fail(SYNC, 503)
    async with Process(discord, tmp_path, DISCORD_TOKEN=None) as bot:
        asked = await until(lambda: re.search(r"oauth2/authorize\S*permissions=(\d+)", bot.log))
        granted = {name for name, given in Permissions(int(asked[1])) if given}
        assert granted == {
            *("read_messages", "send_messages", "send_messages_in_threads"),
            *("embed_links", "attach_files", "pin_messages", "read_message_history"),
        }
        assert await bot.stop() == 0
        await bot.start()
        assert discord.requests(SYNC) == [503, 200]
        await bot.kill()
        discord.commands[0]["description"] = "As an older version had it"
        discord.commands.append(LAUNCH)
        await bot.start()
        assert discord.requests(SYNC) == [503, 200, 200]
        *own, kept = discord.commands
        assert kept["name"] == LAUNCH["name"]
        assert {tuple(command["integration_types"]) for command in own} == {(0,)}  # servers, and not users
    assert TOKEN not in bot.log


async def test_the_bot_plays_on_with_its_old_commands_when_a_sync_is_refused(discord, tmp_path):
    async with Process(discord, tmp_path) as bot:
        await bot.kill()
        discord.commands[0]["description"] = "As an older version had it"
        discord.fail(SYNC, 400, code=30034)
        await bot.start()
        assert "did not take the commands" in bot.log
        assert "2d6" in (await discord.channel().use(ANN, "/roll expression:2d6")).public


async def test_sigterm_lets_an_action_in_flight_answer_and_reach_the_board(discord, tmp_path):
    async with Process(discord, tmp_path, CHAINMAIL_BOARD_DELAY=0.5) as bot:
        fight = await set_table(discord.channel())
        stall = discord.fail("POST /interactions/.*", held=True)
        await fight.send(HIT)
        await until(lambda: stall.struck)
        bot.terminate()
        await until(lambda: "Stopping" in bot.log)
        assert "restarting" in (await fight.ref(HIT)).private
        stall.release.set()
        assert await bot.ended() == 0
    assert len(fight.channel.said("deals 1")) == 1
    assert "HD 99/100" in fight.channel.board.text
    assert "Traceback" not in bot.log


async def test_a_command_that_must_wait_is_deferred_in_private_and_its_result_is_public(discord, tmp_path):
    async with Process(discord, tmp_path, module=REAL):
        fight = await set_table(discord.channel())
        stall = discord.fail("POST /interactions/.*", held=True, times=AT_ONCE)
        for _ in range(AT_ONCE):
            await fight.send("/roll expression:1d6")
        await until(lambda: stall.struck == AT_ONCE)
        hit = await fight.send(HIT)
        await until(lambda: hit.original)
        assert hit.original.loading
        assert hit.original.reader
        stall.release.set()
        await hit.wait()
    assert hit.private == "Done."
    assert len(fight.channel.said("HD 99/100")) == 1


async def test_waiting_parries_survive_sigkill(discord, tmp_path):
    async with Process(discord, tmp_path) as bot:
        asked, timed = await set_table(discord.channel()), await set_table(discord.channel())
        attack = await asked.ref(BLOW)
        await timed.ref("/encounter set option:parry_timeout value:1s")
        with bot.timeouts_held():
            await timed.ref(BLOW)
            await bot.kill()
        await bot.start()
        await discord.deliver(attack)
        assert "2 hits" in (await (await asked.channel.press(ANN, "Take it")).wait()).public
        await until(lambda: timed.channel.said("No answer came in time"))
        assert (await asked.health("Aldric"), await timed.health("Aldric")) == (7, 7)
        assert len(attack.posts) == 1


async def test_sigkill_under_load_loses_nothing(tmp_path, database_url):
    tally = await kill_repeatedly(tmp_path, kills=2, seed=7, url=database_url)
    assert tally.announced >= 24
    assert tally.redelivered
    assert tally.turns
    assert tally.campaign_writes
