"""chainmail run."""

import argparse
import asyncio
import gc
import logging
import ssl

import aiohttp
import discord

from bot.client import bot_for
from bot.logs import summary
from bot.settings import Settings, slips, text_of
from bot.store.database import Unavailable
from bot.store.opening import open_database
from bot.tools.common import Commands, Stop, until_stopped
from bot.tools.demo import demo
from cogs.runtime.retry import FAILURES, may_pass

log = logging.getLogger(__name__)

BAD_TOKEN, BAD_SHARDS = 4004, (4010, 4011)
TOKEN_STEPS = (
    "In Discord's developer portal, open your application, choose Bot and then Reset Token. "
    "Put the token in a file named .env in this folder, as DISCORD_TOKEN=..."
)
CERTIFICATE_STEPS = (
    "On macOS, with Python from python.org, run Install Certificates.command in Python's folder under Applications. "
    "Elsewhere, install the system's root certificates (ca-certificates on Linux), and check the clock. "
    "Behind a proxy that inspects traffic, set SSL_CERT_FILE in the environment to the proxy's certificate."
)


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("run", help="run the bot")
    parser.add_argument("--or-demo", action="store_true", help="open the practice table if no token is set")
    parser.set_defaults(command=run)


async def run(settings: Settings, arguments: argparse.Namespace) -> None:
    for slip in slips():
        log.warning("%s", slip)
    token = text_of(settings.token)
    if not token and arguments.or_demo:
        print("No DISCORD_TOKEN is set, so this opens the practice table instead of the bot.")
        print("To play on Discord, follow docs/getting-started.md.")
        return await demo(settings, argparse.Namespace(port=None, no_browser=False))
    if not token:
        raise Stop(f"No DISCORD_TOKEN is set. {TOKEN_STEPS}\nTo try the bot without one, run: chainmail demo")
    if not (token.isascii() and token.isprintable()):
        raise Stop(f"DISCORD_TOKEN holds characters that no token has. {TOKEN_STEPS}")
    bot = bot_for(settings, await open_database(settings))
    _spare_the_collector()
    connection = asyncio.create_task(bot.start(token))
    try:
        await until_stopped(asyncio.shield(connection))
        log.info("Stopping")
        await bot.app.drain()
    except (discord.DiscordException, Unavailable, *FAILURES) as error:
        raise Stop(_what_to_do(error)) from error
    finally:
        connection.cancel()
        await asyncio.gather(connection, return_exceptions=True)
        await bot.app.close()
        await bot.close()  # last, since discord.py's own tasks fail if the loop runs on after it
    return log.info("Stopped")


def _spare_the_collector() -> None:
    """A full collection stops every table for as long as it takes to visit each cached combatant."""
    gc.freeze()
    gc.set_threshold(50_000, 10, 10)


def _what_to_do(error: BaseException) -> str:
    closed_with = error.code if isinstance(error, discord.ConnectionClosed) else None
    if isinstance(error, discord.LoginFailure) or closed_with == BAD_TOKEN:
        return f"Discord rejected DISCORD_TOKEN. {TOKEN_STEPS}"
    if closed_with in BAD_SHARDS:
        return "Discord wants other shards. Set CHAINMAIL_SHARD_COUNT to one for each 1,000 servers, in every process."
    if isinstance(error, Unavailable):
        return "The database cannot be read. To see why, run: chainmail doctor"
    if not isinstance(error, FAILURES):
        raise error
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        error = error.certificate_error
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"Discord's certificate cannot be checked: {error.verify_message.rstrip('.')}. {CERTIFICATE_STEPS}"
    if isinstance(error, ssl.SSLError):  # its errno is OpenSSL's, which the system's words would misname
        return f"No secure connection to Discord could be made ({type(error).__name__}). Check for a proxy or a filter."
    if may_pass(error):
        return f"Discord could not be reached ({summary(error)}). Check the network, and try again."
    return f"Discord refused the bot ({summary(error)}). Wait some minutes before you try again."
