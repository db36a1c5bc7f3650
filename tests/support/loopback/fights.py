"""A small fight on the loopback."""

import re

from tests.support.loopback.discord import until
from tests.support.loopback.world import User

HIT = "/hit name:Troll amount:1"
BLOW = '/attack attacker:Bandit target:Aldric rolled:"6 6"'
"""Ann is asked whether Aldric parries. If not, he goes from 9 HD to 7."""
CARD = "A♦|6♣|9♥"


class Fight:
    def __init__(self, channel):
        self.channel = channel
        self.referee = User(channel.discord.new_id(), "referee")

    async def ref(self, line):
        return await self.channel.use(self.referee, line)

    async def send(self, line, **facts):
        return await self.channel.send(self.referee, line, **facts)

    async def health(self, name="Troll"):
        shown = await self.ref(f"/show name:{name}")
        return int(re.search(r"HD (\d+)/", shown.public + shown.private)[1])

    async def board_shows(self, text):
        return await until(lambda: self.channel.board and text in self.channel.board.text and self.channel.board)

    async def add_wyrm(self):
        await self.ref('/add name:Wyrm stats:"8 HD, fantasy"')
        await self.ref('/deck build creature:Wyrm cards:"AD 6C 9H"')


async def set_table(channel):
    fight = Fight(channel)
    await fight.ref("/encounter start")
    await fight.ref('/add name:Aldric stats:"9 HD, sword, plate" player:@ann')
    await fight.ref('/add name:Bandit stats:"2 HD, sword"')
    await fight.ref('/add name:Troll stats:"100 HD, club"')
    await fight.board_shows("Troll")
    return fight
