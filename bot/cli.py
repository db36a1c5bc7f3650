"""The `chainmail` command."""

import argparse
import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress

import discord
from pydantic import ValidationError

from bot.discovery import modules_of
from bot.logs import start_logging
from bot.settings import Settings, problems_in
from bot.store.database import Unusable
from bot.tools.common import Stop


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="chainmail", description="A Discord bot that referees Chainmail combat.")
    commands = parser.add_subparsers(required=True, metavar="command")
    for module in modules_of("bot.tools"):
        if hasattr(module, "add_to"):
            module.add_to(commands)
    return parser


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        raise Stop(f"A setting is wrong. {'; '.join(problems_in(error))}.") from error
    except UnicodeError as error:
        raise Stop("The .env file cannot be read. Save it again as UTF-8.") from error


def main(argv: Sequence[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    command: Callable[[Settings, argparse.Namespace], Coroutine[object, object, None]] = arguments.command
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        settings = _settings()
        start_logging(settings)
        with suppress(KeyboardInterrupt):
            asyncio.run(command(settings, arguments))
    except (Stop, Unusable) as error:
        print(error, file=sys.stderr)
        return 1
    except Exception:
        logging.getLogger(__name__).exception("Stopped by an error")
        return 1
    return 0
