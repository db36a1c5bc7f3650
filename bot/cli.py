"""The `chainmail` command."""

import argparse
import asyncio
import logging
import signal
import sys
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from contextlib import suppress

import aiohttp
import discord
from pydantic import ValidationError

from bot.client import ChainmailBot
from bot.settings import Settings
from bot.store.database import Unusable
from bot.store.sqlite import Sqlite

log = logging.getLogger(__name__)

TOKEN_STEPS = (
    "In Discord's developer portal, open your application, choose Bot and then Reset Token. "
    "Put the token in a file named .env in this folder, as DISCORD_TOKEN=..."
)


class Stop(Exception):
    """Ends the command with a message and no traceback."""


async def until_stopped(work: Awaitable[object]) -> None:
    """Runs the work until it ends, or until SIGTERM or Ctrl+C."""
    task = asyncio.ensure_future(work)
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only KeyboardInterrupt
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


async def run(settings: Settings, arguments: argparse.Namespace) -> None:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token and arguments.or_demo:
        print("No DISCORD_TOKEN is set, so this opens the practice table instead of the bot.")
        return await demo(settings, argparse.Namespace(port=None, no_browser=False))
    if not token:
        raise Stop(f"No DISCORD_TOKEN is set. {TOKEN_STEPS}\nTo try the bot without one, run: chainmail demo")
    bot = ChainmailBot(settings, await Sqlite.open(settings.db.expanduser()))
    log.info("Games are kept in %s", settings.db)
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


async def demo(settings: Settings, arguments: argparse.Namespace) -> None:
    try:
        from bot.demo import serve
    except ImportError as error:
        raise Stop(
            'The practice table needs the demo extra. In the project\'s folder, run: pip install ".[demo]"'
        ) from error
    await until_stopped(serve(arguments.port, open_browser=not arguments.no_browser))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chainmail", description="A Discord bot that referees Chainmail combat.")
    commands = parser.add_subparsers(required=True, metavar="command")
    running = commands.add_parser("run", help="run the bot")
    running.add_argument("--or-demo", action="store_true", help="open the practice table if no token is set")
    running.set_defaults(command=run)
    practising = commands.add_parser("demo", help="open a practice table in the browser; it needs no token")
    practising.add_argument("--port", type=int, help="the port on this machine; a free one by default")
    practising.add_argument("--no-browser", action="store_true", help="only print the address")
    practising.set_defaults(command=demo)
    return parser


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problems = (f"CHAINMAIL_{str(problem['loc'][0]).upper()}: {problem['msg']}" for problem in error.errors())
        raise Stop(f"A setting is wrong. {'; '.join(problems)}.") from error
    except UnicodeError as error:
        raise Stop("The .env file cannot be read. Save it again as UTF-8.") from error


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    command: Callable[[Settings, argparse.Namespace], Coroutine[object, object, None]] = arguments.command
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        settings = _settings()
        logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
        # The libraries' own debug logs would hold messages, and so secrets.
        for package in ("bot", "cogs"):
            logging.getLogger(package).setLevel(settings.log_level)
        with suppress(KeyboardInterrupt):
            asyncio.run(command(settings, arguments))
    except (Stop, Unusable) as error:
        print(error, file=sys.stderr)
        return 1
    return 0
