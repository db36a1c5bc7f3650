"""chainmail copy."""

import argparse
from contextlib import nullcontext
from pathlib import Path

from bot.settings import Settings
from bot.store import sqlite_file
from bot.store.opening import postgres_url, sqlite_path
from bot.tools.common import Commands, Stop


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("copy", help="copy every game from SQLite to the PostgreSQL at DATABASE_URL")
    parser.add_argument("source", nargs="?", type=Path, help="a database or a backup; CHAINMAIL_DB by default")
    parser.set_defaults(command=copy)


async def copy(settings: Settings, arguments: argparse.Namespace) -> None:
    url = postgres_url(settings)
    if not url:
        raise Stop("Set DATABASE_URL to the PostgreSQL database that the games should be copied to.")
    from bot.store.postgres_transfer import load

    source: Path = arguments.source.resolve() if arguments.source else sqlite_path(settings)
    # A bot that went on playing there would leave its next actions behind. A backup has no lock file.
    lockable = sqlite_file.beside(source, ".lock").exists()
    with sqlite_file.explained("The copy"), sqlite_file.claimed(source) if lockable else nullcontext():
        await load(source, url, replacing=False)
    print(f"Copied {source} to PostgreSQL. Encounters: {sqlite_file.encounters_in(source)}. The file is unchanged.")
    print("Start the bot with this DATABASE_URL.")
