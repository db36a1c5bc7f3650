"""chainmail backup."""

import argparse
from pathlib import Path

from bot.settings import Settings
from bot.store import sqlite_file
from bot.store.opening import postgres_url, sqlite_path
from bot.tools.common import Commands, Stop


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("backup", help="save every game to one file; the bot may be running")
    parser.add_argument("to", nargs="?", default=".", help="a new file, or a folder; this folder by default")
    parser.add_argument(
        "--before",
        choices=("upgrade", "restore"),
        help="on PostgreSQL, save the copy that was kept before the last upgrade or restore",
    )
    parser.set_defaults(command=backup)


async def backup(settings: Settings, arguments: argparse.Namespace) -> None:
    with sqlite_file.explained("The backup"):
        target = _target(arguments.to)
        if url := postgres_url(settings):
            from bot.store.postgres_transfer import export

            await export(url, target, arguments.before)
        else:
            _copy_file(sqlite_path(settings), target, arguments.before)
        sqlite_file.verify(target)
        print(f"Saved and checked {target}. Encounters: {sqlite_file.encounters_in(target)}.")


def _target(typed: str) -> Path:
    target = Path(typed).resolve()
    if target.is_dir() or typed.endswith(("/", "\\")):
        target = sqlite_file.unused(target / f"chainmail-{sqlite_file.stamp()}.db")
    if target.exists():
        raise Stop(f"{target} already exists. Name a new file, or a folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def _copy_file(source: Path, target: Path, before: str | None) -> None:
    if before:
        raise Stop(f"--before is for PostgreSQL. On SQLite, those copies are the .bak files beside {source}.")
    if not source.exists():
        raise Stop(f"There is no database at {source}. Check CHAINMAIL_DB, or run this in the folder that has .env.")
    sqlite_file.version_of(source)
    sqlite_file.copy(source, target)
