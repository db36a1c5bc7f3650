"""Sets out the practice table, and serves its page."""

import logging
import tempfile
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import cast

import discord
import simcord

from bot.client import ChainmailBot
from bot.demo.games import Practice, choice_of_games, games
from bot.demo.page import mend_page
from bot.demo.seat import Seat
from bot.demo.timers import UnwatchedTimeouts, put_off_housekeeping
from bot.settings import Settings
from bot.store.sqlite import Sqlite

CANNOT_DM = 50007
LONGEST_COMMAND_SECONDS = 60


class PracticeBot(ChainmailBot):
    async def load_cogs(self) -> None:
        await super().load_cogs()
        self.tree.add_command(games)


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[Seat]]:
    """A channel with three seats, and the choice of games."""
    # simcord's own handler takes a refusal for a crash, and the page would call its outcome uncertain.
    vars(cast(ChainmailBot, env.bot).tree).pop("on_error")
    env.backend.bot_user.name = "Chainmail"
    guild = env.create_guild("Practice table")
    channel = guild.create_text_channel("practice")
    managers = guild.create_role("Referees", permissions=discord.Permissions(manage_guild=True))
    referee = guild.add_member(env.create_user("Referee"), roles=[managers])
    fighter, archer = (guild.add_member(env.create_user(name)) for name in ("Fighter", "Archer"))
    # The page cannot show DMs. With them closed, the referee's cards arrive privately in the channel.
    people = [fighter, archer, referee]
    for person in people:
        env.inject_error(
            "POST", f"/channels/{person.user.dm_channel.id}/messages", status=403, code=CANNOT_DM, times=None
        )
    await env.settle()
    practice = cast(ChainmailBot, env.bot).app.part(Practice)
    practice.players = [fighter.id, archer.id]
    await practice.post(choice_of_games(), channel.id, guild.id)
    return channel, [Seat(env, person, people) for person in people]


async def serve(port: int | None, announce: Callable[[str], Awaitable[None]]) -> None:
    for name in ("bot.client", "cogs.runtime.registration"):
        logging.getLogger(name).setLevel(logging.WARNING)  # they would speak of a Discord that is not there
    mend_page()
    put_off_housekeeping()
    with tempfile.TemporaryDirectory(prefix="chainmail-demo-") as folder:
        path = Path(folder) / "demo.db"
        bot = PracticeBot(Settings.model_construct(db=path, board_delay=0), await Sqlite.open(path))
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
