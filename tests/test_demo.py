import asyncio
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
import pytest
import simcord

from bot.demo.page import MENDS
from bot.demo.table import PracticeBot, set_table
from bot.demo.timers import UnwatchedTimeouts, put_off_housekeeping
from bot.service import dice_tally
from bot.settings import Settings
from bot.store.sqlite import Sqlite
from cogs import privacy
from tests.support.dice import LoadedDice
from tests.support.discord_limits import controls_of
from tests.support.table import label_of, words_of

ROOT = Path(__file__).parent.parent
CARD = re.compile(r"(10|[2-9AJQ])[♠♥♦♣]")


@asynccontextmanager
async def practice_table(folder):
    bot = PracticeBot(Settings.model_construct(board_delay=0), await Sqlite.open(folder / "demo.db"), LoadedDice())
    try:
        async with simcord.run(bot, settle_timeout=60) as env:
            yield env, *await set_table(env)
    finally:
        await bot.app.close()


class Guest:
    """Someone at the practice table, who presses only what is on the newest messages."""

    def __init__(self, env, channel, seat):
        self.env, self.channel, self.seat = env, channel, seat

    def messages(self):
        return [m for m in self.env.backend.messages[self.channel.id].values() if m.visible_to(self.seat.id)]

    @property
    def view(self):
        return "\n".join(map(words_of, self.messages()))

    async def press(self, *patterns, back=1):
        """The first pattern that matches a control. Returns its label."""
        newest = [m for m in self.messages() if controls_of(m.components)][: -back - 1 : -1]
        offered = [(message, control) for message in newest for control in controls_of(message.components)]
        found = (pair for pattern in patterns for pair in offered if re.search(pattern, label_of(pair[1])))
        message, control = next(found, (None, None))
        assert message, f"{patterns} is not offered after: {self.view[-600:]}"
        handle, identity = simcord.ResponseMessage(self.env, message), control["custom_id"]
        if "options" in control:
            await self.seat.select(handle, [control["options"][0]["value"]], custom_id=identity)
        else:
            await self.seat.click(handle, custom_id=identity)
        assert not self.env.errors
        return label_of(control)

    async def play_to_the_end(self, *patterns, back=1):
        for _ in range(150):
            if await self.press("^End$", *patterns, back=back) == "End":
                return
        pytest.fail(f"It did not end: {self.view[-600:]}")


async def test_the_table_opens_on_a_choice_of_games(tmp_path):
    async with practice_table(tmp_path) as (env, channel, _):
        (message,) = env.backend.messages[channel.id].values()
        assert "Viewing as" in words_of(message)
        assert [*map(label_of, controls_of(message.components))] == ["The dragon hunt", "A dungeon evening", "The Ice"]


@pytest.mark.parametrize("game", ["dragon", "Ice"])
@pytest.mark.parametrize("seat", [0, 2], ids=["player", "referee"])
async def test_one_person_plays_a_game_to_its_end_and_is_offered_another(tmp_path, game, seat):
    async with practice_table(tmp_path) as (env, channel, people):
        guest = Guest(env, channel, people[seat])
        await guest.press(game)
        await guest.play_to_the_end("^Next$", "^Done$", back=3)
        assert "has ended" in guest.view
        await guest.press("dungeon")
        assert "Turn 0 · depth 1 · torch 6" in guest.view


@pytest.mark.parametrize("seat", [0, 2], ids=["player", "referee"])
async def test_one_person_plays_a_dungeon_evening_to_a_new_level(tmp_path, seat):
    async with practice_table(tmp_path) as (env, channel, people):
        guest = Guest(env, channel, people[seat])
        await guest.press("dungeon")
        await guest.press("Referee")
        env.bot.app.encounters.generator.load(1, 4, 2)  # two orcs
        for label in ("Wanderers", "Start fight", "Next"):
            await guest.press(label, back=2)
        await people[seat].send(channel, "/condition name:Orcs condition:surrendered")
        for label in ("End", "Treasure", "Share it out", "Award XP", "Level up: Aldric"):
            await guest.press(label, back=2)
        assert "Aldric rises to level 4" in guest.view
        await people[seat].send(channel, "/games")
        await guest.press("dungeon")
        assert "Turn 0 · depth 1 · torch 6" in words_of(guest.messages()[-1])


async def test_only_the_referee_can_read_the_card_and_the_weaknesses(tmp_path):
    async with practice_table(tmp_path) as (env, channel, people):
        *players, referee = (Guest(env, channel, seat) for seat in people)
        await referee.press("dragon")
        assert CARD.search(referee.view)
        assert "bare patch" in referee.view
        for player in players:
            assert "Red Dragon" in player.view
            assert not CARD.search(player.view)
            assert "bare patch" not in player.view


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

        await paste(referee, "/encounter start")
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
        await people[-1].send(channel, "/encounter start")
        await people[0].send(channel, "/join name:Aldric stats:fighter 6, sword, plate")
        await people[-1].send(channel, "/add name:Cult captain stats:3 HD, mace, chain")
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
