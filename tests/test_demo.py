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
from bot.demo import put_off_housekeeping, set_table
from bot.service import dice_tally
from bot.settings import Settings
from bot.store.sqlite import Sqlite
from cogs import privacy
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
    """All that the referee, the fighter and the archer can read in the channel once the table is set."""
    async with practice_table(tmp_path) as (env, channel, people):
        messages = env.backend.messages[channel.id].values()
        return ["\n".join(words_of(m) for m in messages if m.visible_to(person.id)) for person in people]


async def test_everyone_finds_a_dragon_fight_under_way_and_how_to_play_it(views):
    for view in views:
        for words in ("Red Dragon", "Aldric", "Bryn", "Turn 1", "Viewing as"):
            assert words in view


async def test_only_the_referee_can_read_the_card_and_the_weaknesses(views):
    referee, fighter, archer = views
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
        monkeypatch.setattr(env.bot.app, "_spawn", started.append)
        await env.advance_time(8 * 3_600)
        assert not started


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
            assert list(tmp_path.glob("*/demo.db"))
            process.send_signal(signal.SIGINT)
            _, errors = await process.communicate()
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()
    assert (process.returncode, errors) == (0, b"")
    assert not list(tmp_path.iterdir())
