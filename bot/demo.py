"""The practice table: the real bot against a simulated Discord, shown in the browser."""

import asyncio
import logging
import tempfile
import webbrowser
from pathlib import Path

import discord
import simcord
from simcord.preview._markdown import _FIELD_POLICIES

from bot.client import ChainmailBot
from bot.service import dice_tally
from bot.settings import Settings
from bot.store.sqlite import Sqlite
from cogs import privacy

CANNOT_DM = 50007
LONGEST_COMMAND_SECONDS = 60
NEVER_SECONDS = 10**9
WELCOME = (
    "**A practice fight.** Switch seats under **Viewing as**. Attack as Fighter, shoot as Archer, "
    "then press **Next** as Referee, who can also use `/encounter end` to make room for another fight.\n"
    "For a command, type `/` and pick it from the list: a pasted line is only chat here. Try `/help`."
)


def put_off_housekeeping() -> None:
    """simcord holds a command until every timer due soon has rung, which would freeze the page for up to a minute."""
    dice_tally.BATCH_SECONDS = privacy.FIRST_PURGE_SECONDS = NEVER_SECONDS


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """A fight that is ready to play, set up by the commands that a referee would use."""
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
    await referee.send(channel, WELCOME)
    return channel, [referee, fighter, archer]


async def serve(port: int | None, *, open_browser: bool) -> None:
    logging.getLogger("bot.client").setLevel(logging.WARNING)  # its invite link would lead nowhere
    # Discord shows small print and mentions in an embed, and the preview would print their markup.
    _FIELD_POLICIES["embed_description"].update(subtext=True, mentions=True)
    put_off_housekeeping()
    with tempfile.TemporaryDirectory(prefix="chainmail-demo-") as folder:
        path = Path(folder) / "demo.db"
        bot = ChainmailBot(Settings.model_construct(db=path, board_delay=0), await Sqlite.open(path))
        try:
            async with simcord.run(bot, settle_timeout=LONGEST_COMMAND_SECONDS) as env:
                channel, people = await set_table(env)
                async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                    print(f"The practice table is at {preview.url}")
                    print(
                        "Switch between Referee, Fighter and Archer there. Ctrl+C ends it; nothing is kept.", flush=True
                    )
                    if open_browser:
                        await asyncio.to_thread(webbrowser.open, preview.url)
                    await preview.wait_closed()
        finally:
            await bot.app.close()
