"""chainmail doctor."""

import argparse
import os
import re
from collections.abc import Iterator

from bot.env_file import ENV_FILE
from bot.settings import Settings, slips, text_of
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
    token = text_of(settings.token)
    if not token:
        return Finding("FIX", f"No DISCORD_TOKEN is set. {TOKEN_STEPS}")
    if not _BOT_TOKEN.fullmatch(token):
        return Finding("note", f"DISCORD_TOKEN lacks the three dotted parts of a bot's token. {TOKEN_STEPS}")
    return Finding("ok", "DISCORD_TOKEN is set. Only chainmail run can tell whether Discord accepts it.")


def _env_file() -> Iterator[Finding]:
    yield from (Finding("note", slip) for slip in slips())
    if os.name == "posix" and ENV_FILE.is_file() and ENV_FILE.stat().st_mode & 0o044:
        yield Finding("note", "Other users of this machine can read .env. Run: chmod 600 .env")


def _shards(settings: Settings) -> Iterator[Finding]:
    if settings.shard_count:
        served = ", ".join(map(str, settings.shard_ids or ())) or "all"
        yield Finding("ok", f"Of {settings.shard_count} shards, this process serves {served}.")
