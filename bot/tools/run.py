"""chainmail run."""

import argparse
import logging

import aiohttp
import discord

from bot.client import ChainmailBot
from bot.settings import Settings
from bot.store.opening import open_database
from bot.tools.common import Commands, Stop, until_stopped
from bot.tools.demo import demo

log = logging.getLogger(__name__)

TOKEN_STEPS = (
    "In Discord's developer portal, open your application, choose Bot and then Reset Token. "
    "Put the token in a file named .env in this folder, as DISCORD_TOKEN=..."
)


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("run", help="run the bot")
    parser.add_argument("--or-demo", action="store_true", help="open the practice table if no token is set")
    parser.set_defaults(command=run)


async def run(settings: Settings, arguments: argparse.Namespace) -> None:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token and arguments.or_demo:
        print("No DISCORD_TOKEN is set, so this opens the practice table instead of the bot.")
        return await demo(settings, argparse.Namespace(port=None, no_browser=False))
    if not token:
        raise Stop(f"No DISCORD_TOKEN is set. {TOKEN_STEPS}\nTo try the bot without one, run: chainmail demo")
    bot = ChainmailBot(settings, await open_database(settings))
    try:
        await until_stopped(bot.start(token))
    except discord.LoginFailure as error:
        raise Stop(f"Discord rejected DISCORD_TOKEN. {TOKEN_STEPS}") from error
    except (aiohttp.ClientError, discord.HTTPException, discord.ConnectionClosed, OSError) as error:
        raise Stop(f"Discord could not be reached: {error}. Check the network, and try again.") from error
    finally:
        await bot.close()
        await bot.app.close()
    return log.info("Stopped")
