"""chainmail doctor."""

import argparse
import os
import re
from collections.abc import Iterator
from pathlib import Path

from dotenv import dotenv_values
from rapidfuzz import process

from bot.settings import Settings, variable_of
from bot.store.checkup import Finding, examine
from bot.tools.common import Commands, Stop
from bot.tools.run import TOKEN_STEPS

_BOT_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+")


def add_to(commands: Commands) -> None:
    parser = commands.add_parser("doctor", help="check the settings and the database, and say what to fix")
    parser.set_defaults(command=doctor)


async def doctor(settings: Settings, arguments: argparse.Namespace) -> None:
    findings = [_token(settings), *_env_file(), *_shards(settings), *[found async for found in examine(settings)]]
    for finding in findings:
        print(f"{finding.verdict:4}  {finding.text}", flush=True)
    if faults := sum(finding.verdict == "FIX" for finding in findings):
        raise Stop(f"Things to fix: {faults}.")
    print("Nothing to fix.")


def _token(settings: Settings) -> Finding:
    token = settings.token.get_secret_value().strip() if settings.token else ""
    if not token:
        return Finding("FIX", f"No DISCORD_TOKEN is set. {TOKEN_STEPS}")
    if not _BOT_TOKEN.fullmatch(token):
        return Finding("note", f"DISCORD_TOKEN lacks the three dotted parts of a bot's token. {TOKEN_STEPS}")
    return Finding("ok", "DISCORD_TOKEN is set. Only chainmail run can tell whether Discord accepts it.")


def _env_file() -> Iterator[Finding]:
    file, known = Path(".env"), [variable_of(field) for field in Settings.model_fields]
    names = {name.upper() for name in (*os.environ, *dotenv_values(file, encoding="utf-8-sig"))}
    for name in sorted(name for name in names - set(known) if name.startswith("CHAINMAIL_")):
        nearest = process.extract(name, known, limit=1)[0][0]
        yield Finding("note", f"{name} is not a setting. Did you mean {nearest}?")
    if os.name == "posix" and file.exists() and file.stat().st_mode & 0o044:
        yield Finding("note", "Other users of this machine can read .env. Run: chmod 600 .env")
    if not file.exists() and Path(".env.txt").exists():
        yield Finding("FIX", "The settings file is named .env.txt. Rename it to .env")


def _shards(settings: Settings) -> Iterator[Finding]:
    if settings.shard_count:
        served = ", ".join(map(str, settings.shard_ids or ())) or "all"
        yield Finding("ok", f"Of {settings.shard_count} shards, this process serves {served}.")
