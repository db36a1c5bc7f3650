import asyncio
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
import pytest
import simcord

from bot.client import ChainmailBot
from bot.demo.page import MENDS
from bot.demo.table import set_table
from bot.demo.timers import UnwatchedTimeouts, put_off_housekeeping
from bot.service import dice_tally
from bot.settings import Settings
from bot.store.sqlite import Sqlite
from cogs import privacy
from tests.support.discord_limits import controls_of
from tests.support.table import words_of

ROOT = Path(__file__).parent.parent
CARD = re.compile(r"(10|[2-9AJQ])[♠♥♦♣]")


@asynccontextmanager
async def practice_table(folder):
    bot = ChainmailBot(Settings.model_construct(board_delay=0), await Sqlite.open(folder / "demo.db"), Random(1))
    try:
        async with simcord.run(bot, settle_timeout=60) as env:
            yield env, *await set_table(env)
    finally:
        await bot.app.close()


@pytest.fixture
async def views(tmp_path):
    """All that the fighter, the archer and the referee can read in the channel once the table is set."""
    async with practice_table(tmp_path) as (env, channel, people):
        messages = env.backend.messages[channel.id].values()
        return ["\n".join(words_of(m) for m in messages if m.visible_to(person.id)) for person in people]


async def test_everyone_finds_a_dragon_fight_under_way_and_how_to_play_it(views):
    for view in views:
        for words in ("Red Dragon", "Aldric", "Bryn", "Turn 1", "Viewing as"):
            assert words in view


async def test_the_newest_message_says_what_to_do_and_cannot_end_the_turn(tmp_path):
    async with practice_table(tmp_path) as (env, channel, _):
        *_, newest = env.backend.messages[channel.id].values()
        assert "Press Act" in words_of(newest)
        assert [control["label"] for control in controls_of(newest.components)] == ["Act"]


async def test_only_the_referee_can_read_the_card_and_the_weaknesses(views):
    fighter, archer, referee = views
    assert CARD.search(referee)
    assert "Face down" in referee
    assert "bare patch" in referee
    for player in (fighter, archer):
        assert not CARD.search(player)
        assert "bare patch" not in player


async def test_no_timer_rings_to_hold_up_an_evening_of_play(tmp_path, monkeypatch):
    for module, name in ((dice_tally, "BATCH_SECONDS"), (privacy, "FIRST_PURGE_SECONDS")):
        monkeypatch.setattr(module, name, getattr(module, name))  # restored afterwards
    put_off_housekeeping()
    async with practice_table(tmp_path) as (env, channel, people):
        await people[0].slash(channel, "roll", expression="2d6")
        started = []
        monkeypatch.setattr(env.bot.app.background, "_spawn", started.append)
        await env.advance_time(8 * 3_600)
        assert not started


async def test_a_pasted_line_is_run_as_its_command(tmp_path):
    async with practice_table(tmp_path) as (env, channel, (fighter, _, referee)):

        async def paste(seat, line):
            message = env.backend.get_message(channel.id, (await seat.send(channel, line)).id)
            assert message.visible_to(seat.id)
            return words_of(message), message.is_ephemeral

        said, _ = await paste(referee, "/add name:Town guard stats:2 HD, spear count:3 player:@archer hidden:False")
        assert "Town guard (3) join" in said
        assert "2 HD, spear" in said
        assert "2d6" in (await paste(fighter, "/roll 2d6"))[0]
        assert await paste(fighter, "well struck") == ("well struck", False)
        for line, cause in (
            ("/charge", "no such command"),
            ("/next", "referee"),
            ("/undo twice", "“twice” is no option of /undo"),
            ("/hit amount:3", "requires option 'name'"),
            ("/add name:orc player:@ann", "Fighter, Archer, Referee"),
            ("/campaign advance days:two", "days"),
        ):
            said, private = await paste(fighter, line)
            assert cause in said
            assert private
        assert not env.errors  # or the page would call a refusal's outcome uncertain


async def test_a_parry_question_holds_up_nobody_and_still_runs_out(tmp_path, monkeypatch):
    async with (
        practice_table(tmp_path) as (env, channel, people),
        env.preview(channel, viewers=people, layout="channel") as preview,
    ):
        app, redrawn, refresh = env.bot.app, asyncio.Event(), preview.refresh
        app.timeouts = UnwatchedTimeouts(app, preview)

        async def redraw():
            await refresh()
            redrawn.set()

        def said():
            return "\n".join(map(words_of, env.backend.messages[channel.id].values()))

        monkeypatch.setattr(preview, "refresh", redraw)
        await people[-1].send(channel, "/encounter set option:parry_timeout value:50s")
        await people[-1].send(channel, "/attack attacker:Cult target:Aldric")
        assert "Parry, or take it?" in said()
        assert "No answer came" not in said()

        await people[-1].send(channel, "/encounter set option:parry_timeout value:1s")
        await asyncio.wait_for(redrawn.wait(), 60)
        assert "No answer came" in said()
        await people[-1].send(channel, "/encounter status")  # waits on the bot's clock, which must be unmixed


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
async def test_the_command_serves_its_page_and_stops_leaving_nothing(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", "from bot.cli import main; raise SystemExit(main())", "demo", "--no-browser"),
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT), "TMPDIR": str(tmp_path)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    try:
        async with asyncio.timeout(120):
            address = re.search(r"http://127\.0\.0\.1:\d+/", (await process.stdout.readline()).decode())
            assert address
            async with aiohttp.ClientSession() as session, session.get(address[0]) as page:
                assert page.status == 200
                assert "Viewing as" in await page.text()
                for path, mend in MENDS.items():
                    async with session.get(address[0] + path[1:]) as mended:
                        assert mend in await mended.text()
            assert list(tmp_path.glob("*/demo.db"))
            process.send_signal(signal.SIGINT)
            _, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert (process.returncode, errors) == (0, b"")
    assert not list(tmp_path.iterdir())
