"""Kills the bot at random moments under load, and audits its database after each restart.

Some tables strike blows, some move on by themselves when their player is done, some by a deadline, and some write
to a campaign. Every interaction changes one count by exactly one, so each count tells how many were applied.
"""

import asyncio
import random
import re
import sqlite3
import time
from collections import Counter
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass

import asyncpg

from bot.game.campaign.state import CampaignRecord
from bot.game.core.state import Combatant, Header
from tests.support.loopback import Discord, Process, User
from tests.support.loopback.process import REAL

HORDE, HIT_DICE = 2_000, 100
HOST = f'stats:"{HIT_DICE} HD" count:{HORDE}'
BY_POST = (
    "/encounter start",
    '/add name:Orc stats:"1 HD, sword"',
    "/order do:attack name:Orc",
    f'/join name:Horde stats:"{HORDE}x, {HIT_DICE} HD"',
    "/next",
)
SET_UP = {
    "blows": ("/encounter start", '/add name:Aldric stats:"1 HD, sword" side:Party', f"/add name:Horde {HOST}"),
    "done": (*BY_POST, "/encounter set option:advance value:when_done"),
    "deadline": (*BY_POST, "/encounter set option:deadline value:1s"),
    "campaign": ("/explore do:enter",),
}
LINES = {
    "blows": ("/hit name:Horde amount:1", "/attack attacker:Aldric target:Horde rolled:6"),
    "done": ("/rest name:Horde",),
    "deadline": ("/hit name:Horde amount:1",),  # so that the game does not pause
    "campaign": ("/ledger add amount:1", "/explore do:rest rolled:1", "/tracker add name:Doom amount:1"),
}
TABLES = ("blows",) * 5 + ("done",) * 2 + ("deadline",) * 3 + ("campaign",) * 2


@dataclass
class Tally:
    kills: int = 0
    at_a_deadline: int = 0
    announced: int = 0
    stored_unannounced: int = 0
    redelivered: int = 0
    turns: int = 0
    """Those that began by themselves."""
    campaign_writes: int = 0


@asynccontextmanager
async def snapshot(bot):
    """Gives a function that runs a query, on the database as it stood at one moment."""
    if url := bot.environment.get("DATABASE_URL"):
        connection = await asyncpg.connect(url)
        try:
            async with connection.transaction(isolation="repeatable_read", readonly=True):
                yield connection.fetch
        finally:
            await connection.close()
        return
    with closing(sqlite3.connect(f"file:{bot.database}?mode=ro", uri=True)) as database:

        async def fetch(sql):
            return database.execute(sql).fetchall()

        database.execute("BEGIN")
        yield fetch


class Load:
    def __init__(self, discord, bot, seed):
        self.discord, self.bot, self.chance = discord, bot, random.Random(seed)
        self.referee = User(1_000 << 22, "keeper")
        self.tables = [
            (kind, discord.channel(), self.referee if kind == "campaign" else User((1_001 + n) << 22, f"ref{n}"))
            for n, kind in enumerate(TABLES)
        ]
        self.sent, self.tally = [], Tally()

    async def set_up(self):
        for line in ("/campaign create name:Marches", "/tracker set name:Doom value:0"):
            await self.tables[-1][1].use(self.referee, line)
        for kind, channel, user in self.tables:
            for line in SET_UP[kind]:
                await channel.use(user, line)

    async def _send(self, table, chance):
        kind, channel, user = table
        line = chance.choice(LINES[kind])
        self.sent.append((channel.id, line, exchange := await channel.send(user, line)))
        await exchange.wait()

    async def _keep_sending(self, table, chance):
        while table[0] != "deadline":
            await self._send(table, chance)

    async def _wait_for_the_moment(self):
        """Every third kill comes just as a deadline passes."""
        async with snapshot(self.bot) as fetch:
            headers = [Header.model_validate_json(row[0]) for row in await fetch("SELECT header FROM encounters")]
        due = min((each.due_at for each in headers if each.due_at and each.due_at > time.time()), default=None)
        if due and self.tally.kills % 3 == 1:
            self.tally.at_a_deadline += 1
            return await asyncio.sleep(due - time.time() + self.chance.uniform(0, 0.05))
        return await asyncio.sleep(self.chance.uniform(0.02, 0.4))

    async def kill_once(self):
        first = len(self.sent)
        load = [
            asyncio.create_task(self._keep_sending(each, random.Random(self.chance.random()))) for each in self.tables
        ]
        await self._wait_for_the_moment()
        await self.bot.kill()
        for task in load:
            task.cancel()
        await asyncio.gather(*load, return_exceptions=True)
        await self.bot.start()
        # What was in flight comes again, whether or not it had been stored.
        for *_, exchange in (each for each in self.sent[first:] if not each[2].posts):
            await self.discord.deliver(exchange)
            self.tally.redelivered += 1
        await asyncio.gather(*(self._send(table, self.chance) for table in self.tables))
        self.tally.kills += 1

    async def audit(self):
        announced = {exchange.id for *_, exchange in self.sent if exchange.public}
        told = {channel.id: turns_told(channel) for kind, channel, _ in self.tables if kind in ("done", "deadline")}
        async with snapshot(self.bot) as fetch:
            rows = await fetch("SELECT interaction_id FROM log UNION ALL SELECT interaction_id FROM applied")
            stored = Counter(row[0] for row in rows if row[0])
            applied = Counter((channel, line) for channel, line, exchange in self.sent if exchange.id in stored)
            assert max(stored.values()) == 1, "an interaction was stored twice"
            assert announced <= stored.keys(), "an announced result was lost"
            await self._audit_fights(fetch, applied, told)
            await self._audit_campaign(fetch, applied)
        self.tally.announced = len(announced)
        self.tally.stored_unannounced = sum(each.id in stored and not each.posts for *_, each in self.sent)

    async def _audit_fights(self, fetch, applied, told):
        kinds, self.tally.turns = {channel.id: kind for kind, channel, _ in self.tables}, 0
        for key, channel, version, header, logged, horde in await fetch(
            "SELECT id, channel_id, version, header, (SELECT count(*) FROM log WHERE encounter_id = e.id), "
            "(SELECT data FROM combatants WHERE encounter_id = e.id ORDER BY id DESC LIMIT 1) FROM encounters e"
        ):
            assert version == logged
            actions = sum(applied[channel, line] for line in LINES[kinds[channel]])
            if kinds[channel] == "blows":
                assert wounds(Combatant.model_validate_json(horde).health) == actions, "state and log disagree"
                continue
            turn = Header.model_validate_json(header).turn
            events = await fetch(f"SELECT events FROM log WHERE encounter_id = {key} AND events LIKE '%TurnBegan%'")
            begun = [int(n) for (text,) in events for n in re.findall(r'"turn":(\d+),"tag":"TurnBegan"', text)]
            assert sorted(begun) == [*range(1, turn + 1)], "a turn was lost or played twice"
            assert max(told[channel].values()) == 1, "a turn was announced twice"
            assert max(told[channel]) <= turn, "an announced turn was lost"
            assert kinds[channel] == "deadline" or turn == 1 + actions, "a turn did not follow its player's"
            self.tally.turns += turn - 1

    async def _audit_campaign(self, fetch, applied):
        gold, rests, doom = (sum(n for (_, sent), n in applied.items() if sent == line) for line in LINES["campaign"])
        records = [
            CampaignRecord.model_validate_json(row[0]) for row in await fetch("SELECT data FROM campaign_records")
        ]
        assert [*(await fetch("SELECT count(*), coalesce(max(entry), 0) FROM ledger"))[0]] == [gold, gold]
        assert sum(each.clock.turn for each in records if each.tag == "Expedition") == rests
        assert [each.value for each in records if each.tag == "CampaignTracker"] == [doom]
        self.tally.campaign_writes = gold + rests + doom


async def kill_repeatedly(folder, kills, seed, url=None):
    """`url` is that of an empty PostgreSQL database. Without one, it uses SQLite."""
    async with Discord() as discord, Process(discord, folder, module=REAL, DATABASE_URL=url) as bot:
        load = Load(discord, bot, seed)
        await load.set_up()
        for _ in range(kills):
            await load.kill_once()
            await load.audit()
        refused = [each.private for *_, each in load.sent if each.private and not each.public]
        assert set(refused) <= {"Done."}, refused[:3]
        assert "Traceback" not in bot.log, bot.log
        if url is None:
            async with snapshot(bot) as fetch:
                assert await fetch("PRAGMA integrity_check") == [("ok",)]
                assert not await fetch("PRAGMA foreign_key_check")
    return load.tally


def turns_told(channel):
    """How often each turn's beginning has been posted."""
    texts = (post.text for post in list(channel.place.posts.values()) if not (post.reader or post.pinned))
    return Counter(int(n) for text in texts for n in re.findall(r"^### Turn (\d+)$", text, re.MULTILINE))


def wounds(health):
    return health.lost * HIT_DICE + health.damage // health.unit
