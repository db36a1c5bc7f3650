"""chainmail restore."""

import argparse
from pathlib import Path

from bot.settings import Settings
from bot.store import sqlite_file
from bot.store.database import Unusable
from bot.store.opening import postgres_url, sqlite_path
from bot.tools.common import Commands, Stop


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("restore", help="put a backup in the database's place; stop the bot first")
    parser.add_argument("backup", type=Path, help="a file that chainmail backup made")
    parser.set_defaults(command=restore)


async def restore(settings: Settings, arguments: argparse.Namespace) -> None:
    backup: Path = arguments.backup
    try:
        with sqlite_file.explained("The restore"):
            where, kept = await _replace(settings, backup)
    except sqlite_file.Damaged as error:
        raise Unusable(f"{error} Nothing was changed. Try another backup, or unpack this one if need be.") from error
    print(f"Restored {backup} to {where}. Encounters: {sqlite_file.encounters_in(backup)}.")
    if kept:
        print(f"What it replaced is kept in {kept}")


async def _replace(settings: Settings, backup: Path) -> tuple[str, str | None]:
    """Where the games now are, and where any that they replaced are kept."""
    if url := postgres_url(settings):
        from bot.store.postgres_connection import address_of
        from bot.store.postgres_transfer import load

        replaced = await load(backup, url, replacing=True)
        kept = "the database; chainmail backup --before restore saves it to a file" if replaced else None
        return f"PostgreSQL at {address_of(url)}", kept
    path = sqlite_path(settings)
    return str(path), _replace_file(path, backup)


def _replace_file(path: Path, backup: Path) -> str | None:
    if backup.resolve() == path:
        raise Stop(f"{backup} is the database itself. Name a backup.")
    sqlite_file.verify(backup)
    kept = sqlite_file.unused(sqlite_file.beside(path, f".replaced-{sqlite_file.stamp()}.bak"))
    sqlite_file.replace(path, backup, kept)
    return str(kept) if kept.exists() else None
