"""A Discord on 127.0.0.1, for the real bot in a process of its own.

    async with Discord() as discord, Process(discord, folder) as bot:
        channel = discord.channel()
        answer = await channel.use(REF, "/encounter start")

It follows Discord's documentation, and has never been compared with Discord itself.
"""

from tests.support.loopback.discord import Discord, until
from tests.support.loopback.process import Process
from tests.support.loopback.world import ANN, BOB, REF, TOKEN, User

__all__ = ["ANN", "BOB", "REF", "TOKEN", "Discord", "Process", "User", "until"]
