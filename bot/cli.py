"""The `chainmail` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine, Sequence

import discord

from bot.discovery import modules_of
from bot.env_file import BadSettings
from bot.logs import start_logging
from bot.settings import Settings, load_settings
from bot.store.database import Unusable
from bot.tools.common import Stop

INTERRUPTED = 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chainmail", description="A Discord bot that referees Chainmail combat.")
    commands = parser.add_subparsers(required=True, metavar="command")
    for module in modules_of("bot.tools"):
        if hasattr(module, "add_to"):
            module.add_to(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args((sys.argv[1:] if argv is None else argv) or ["--help"])
    command: Callable[[Settings, argparse.Namespace], Coroutine[object, object, None]] = arguments.command
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        settings = load_settings()
        start_logging(settings)
        asyncio.run(command(settings, arguments))
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return INTERRUPTED
    except (BadSettings, Stop, Unusable) as error:
        print(error, file=sys.stderr)
        return 1
    except Exception:
        logging.getLogger(__name__).exception("Stopped by an error")
        return 1
    return 0
