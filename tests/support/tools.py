"""The subcommands that look after the database, run in this process."""

import argparse
import subprocess
import sys
import textwrap

from pydantic import SecretStr

from bot.settings import Settings
from bot.store.opening import open_database
from bot.tools import backup, copy, doctor, restore
from tests.support.store import contents, fill, opened


class Host:
    """A SQLite file, or PostgreSQL if a URL is given."""

    def __init__(self, db, url=None, **more):
        self.settings = Settings.model_construct(db=db, database_url=url and SecretStr(url), **more)

    async def run(self, *words):
        parser = argparse.ArgumentParser()
        commands = parser.add_subparsers()
        for tool in (backup, copy, doctor, restore):
            tool.add_to(commands)
        arguments = parser.parse_args(list(map(str, words)))
        await arguments.command(self.settings, arguments)

    def running(self):
        return opened(open_database(self.settings))

    async def play(self, number):
        """Adds a row to every table, and returns all that the database then holds."""
        async with self.running() as database:
            await fill(database, number)
            return await contents(database)

    async def contents(self):
        async with self.running() as database:
            return await contents(database)


def in_a_new_process(script):
    """What it prints, where nothing has been imported before it."""
    command = [sys.executable, "-W", "error::ImportWarning", "-c", textwrap.dedent(script)]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout.strip()
