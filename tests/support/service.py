"""The encounter service on a database, without Discord."""

import itertools

from bot.game.combat.overrides import Hit
from bot.game.encounter.combatants import Add
from bot.game.encounter.start_and_end import Start
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from tests.support.dice import LoadedDice
from tests.support.game import REF

HOST = 2000
_interactions = itertools.count(1)


def referee(channel=1):
    """A new interaction."""
    return Caller(REF, guild_id=1, channel_id=channel, interaction_id=next(_interactions))


class Service(Encounters):
    """Each channel's fight is against one host of orcs, so that its losses count the hits that were applied."""

    def __init__(self, database):
        super().__init__(database, Servers(database), LoadedDice())

    async def begin(self, channel=1):
        await self.start(referee(channel), Start("d6"))
        await self.act(referee(channel), Add("Orcs", "1 HD", count=str(HOST)))

    async def hit(self, channel=1, caller=None):
        return await self.act(caller or referee(channel), Hit("Orcs", 1))

    async def losses(self, channel=1):
        (orcs,) = (await self.latest(channel)).combatants.values()
        return HOST - orcs.health.standing
