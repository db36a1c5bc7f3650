"""The least that a bot could do for an /attack: commit one row as durably as the real one does, and reply."""

import asyncio
import os
from collections.abc import Sequence

import aiosqlite
import discord
from discord import app_commands

SET_UP = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS attacks (id INTEGER PRIMARY KEY, attacker TEXT, target TEXT);
"""


async def _serve() -> None:
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = app_commands.CommandTree(client)
    async with aiosqlite.connect(os.environ["CHAINMAIL_DB"], isolation_level=None) as database, client:
        await database.executescript(SET_UP)

        @tree.command(description="Attack")
        async def attack(interaction: discord.Interaction, target: str, attacker: str) -> None:
            await database.execute_fetchall("INSERT INTO attacks VALUES (?, ?, ?)", (interaction.id, attacker, target))
            await interaction.response.send_message(f"{attacker} attacks {target}")

        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


def main(_: Sequence[str]) -> None:
    asyncio.run(_serve())
