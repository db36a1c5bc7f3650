"""Sets out the practice fight, and serves its page."""

import logging
import tempfile
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

import discord
import simcord

from bot.client import ChainmailBot
from bot.demo.page import mend_page
from bot.demo.seat import Seat
from bot.demo.timers import UnwatchedTimeouts, put_off_housekeeping
from bot.display.core import Message, Panel, Tone
from bot.display.encounter.next_step import ACT
from bot.settings import Settings
from bot.store.sqlite import Sqlite

CANNOT_DM = 50007
LONGEST_COMMAND_SECONDS = 60
WELCOME = (
    "### A practice fight\n"
    "A dragon and its cult captain face Aldric the fighter and Bryn the archer. **Press Act**, and choose an attack.\n"
    "Then change seats under **Viewing as**. The Referee acts for the foes, and presses **Next** to end the turn.\n"
    "-# You need no command. To try one, type `/` and pick it from the list, or paste a whole line, such as `/help`."
)


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[Seat]]:
    """A fight that is ready to play, set up by the commands that a referee would use."""
    # simcord's own handler takes a refusal for a crash, and the page would call its outcome uncertain.
    vars(cast(ChainmailBot, env.bot).tree).pop("on_error")
    env.backend.bot_user.name = "Chainmail"
    guild = env.create_guild("Practice table")
    channel = guild.create_text_channel("dragon-hunt")
    managers = guild.create_role("Referees", permissions=discord.Permissions(manage_guild=True))
    referee = guild.add_member(env.create_user("Referee"), roles=[managers])
    fighter, archer = (guild.add_member(env.create_user(name)) for name in ("Fighter", "Archer"))
    # The page cannot show DMs. With them closed, the referee's cards arrive privately in the channel.
    env.inject_error("POST", f"/channels/{referee.user.dm_channel.id}/messages", status=403, code=CANNOT_DM, times=None)
    await env.settle()
    await referee.slash(channel, "encounter start", name="The Cinder Stair")
    await fighter.slash(channel, "join", name="Aldric", stats="fighter 6, sword +1, plate, shield")
    await archer.slash(channel, "join", name="Bryn", stats="fighter 5, longbow, short sword, leather")
    await referee.slash(channel, "add", name="Red Dragon")
    await referee.slash(channel, "add", name="Cult captain", stats="3 HD, mace, chain")
    await referee.slash(channel, "encounter status")
    await referee.slash(channel, "next")
    app = cast(ChainmailBot, env.bot).app
    encounter = await app.encounters.current(channel.id)
    assert encounter
    welcome = Message([Panel(WELCOME, Tone.GOOD)], [[ACT]], encounter_id=encounter.id)
    await app.outbox.post(channel.id, await app.outbox.prepare(welcome, guild.id))
    people = [fighter, archer, referee]
    return channel, [Seat(env, person, people) for person in people]


async def serve(port: int | None, announce: Callable[[str], Awaitable[None]]) -> None:
    for name in ("bot.client", "cogs.runtime.registration"):
        logging.getLogger(name).setLevel(logging.WARNING)  # they would speak of a Discord that is not there
    mend_page()
    put_off_housekeeping()
    with tempfile.TemporaryDirectory(prefix="chainmail-demo-") as folder:
        path = Path(folder) / "demo.db"
        bot = ChainmailBot(Settings.model_construct(db=path, board_delay=0), await Sqlite.open(path))
        try:
            async with simcord.run(bot, settle_timeout=LONGEST_COMMAND_SECONDS) as env:
                channel, people = await set_table(env)
                async with env.preview(
                    channel, viewers=people, layout="channel", port=port, presentation_time=datetime.now(UTC)
                ) as preview:
                    bot.app.timeouts = UnwatchedTimeouts(bot.app, preview)
                    await announce(preview.url)
                    await preview.wait_closed()
        finally:
            await bot.app.close()
