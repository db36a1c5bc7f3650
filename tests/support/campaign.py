"""A campaign on the real service and database, without Discord."""

import itertools

from bot.display.core.combatants import in_numbers
from bot.game.campaign import calendar
from bot.game.campaign.roster import NewEntry
from bot.game.encounter.start_and_end import End, Start
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.service.servers import Servers
from tests.support.dice import LoadedDice
from tests.support.game import ANN, REF

_interactions = itertools.count(1_000)


def caller(by=REF, channel=1, guild=1):
    return Caller(by, guild, channel, interaction_id=next(_interactions))


class Marches:
    """Ann plays Aldric, and the Watch is twelve strong."""

    def __init__(self, database):
        self.dice, self.database = LoadedDice(), database
        self.encounters = Encounters(database, Servers(database), self.dice)
        self.campaigns = self.encounters.campaigns

    async def found(self, rules="d6"):
        await self.campaigns.found(caller(), "Marches", rules)
        await self.enrol("Aldric", "3 HD, sword, chain", ANN.user)
        await self.enrol("Watch", "12x, 2 HD, spear")
        return self

    async def change(self, change, by=REF):
        return (await self.campaigns.change(caller(by), change))[1]

    async def apply(self, command, by=REF):
        return await self.change(lambda books: command.apply(books, self.dice), by)

    async def enrol(self, *fields):
        return await self.apply(NewEntry(*fields))

    async def advance(self, days):
        return await self.change(lambda books: calendar.advance(books, days))

    async def books(self, by=REF):
        """As another process would read them."""
        return await Marches(self.database).campaigns.require(caller(by))

    async def entry(self, name):
        return (await self.books()).find_entry(name)

    async def health(self, name):
        return in_numbers((await self.entry(name)).health)

    async def start(self, *actions, rules=None, scenario=None, by=REF, channel=1):
        await self.encounters.start(caller(by, channel), Start(rules, scenario=scenario))
        await self.do(*actions, by=by, channel=channel)

    async def do(self, *actions, by=REF, channel=1):
        for action in actions:
            await self.encounters.act(caller(by, channel), action)

    async def fight(self, *actions, **where):
        await self.start(*actions, End(), **where)

    async def undo(self, channel=1):
        await self.encounters.reverse(caller(channel=channel), redo=False)

    async def redo(self, channel=1):
        await self.encounters.reverse(caller(channel=channel), redo=True)

    async def present(self, channel=1):
        return {c.name: c for c in (await self.encounters.latest(channel)).combatants.values()}
