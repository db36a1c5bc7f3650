"""Kills the bot at random moments under load, and audits its database after each restart."""

import asyncio
import random
import sqlite3
from contextlib import closing
from dataclasses import dataclass

from bot.game.core.state import Combatant
from tests.support.loopback import Discord, Process, User
from tests.support.loopback.process import REAL

TABLES = 12
HORDE, HIT_DICE = 1_000, 100
SET_UP = (
    "/encounter start",
    '/add name:Aldric stats:"1 HD, sword" side:Party',
    f'/add name:Horde stats:"{HIT_DICE} HD" count:{HORDE}',
)
# Each does exactly one hit, so the horde's wounds count the actions that were applied.
BLOWS = ("/hit name:Horde amount:1", "/attack attacker:Aldric target:Horde rolled:6")


@dataclass
class Tally:
    kills: int = 0
    announced: int = 0
    stored_unannounced: int = 0
    redelivered: int = 0


async def kill_repeatedly(folder, kills, seed):
    chance, tally, blows = random.Random(seed), Tally(), []

    async def strike(channel, referee, own_chance):
        while True:
            blows.append(blow := await channel.send(referee, own_chance.choice(BLOWS)))
            await blow.wait()

    async with Discord() as discord, Process(discord, folder, module=REAL) as bot:
        tables = [(discord.channel(), User((1_000 + n) << 22, f"ref{n}")) for n in range(TABLES)]
        for channel, referee in tables:
            for line in SET_UP:
                await channel.use(referee, line)
        for _ in range(kills):
            first = len(blows)
            load = [asyncio.create_task(strike(*table, random.Random(chance.random()))) for table in tables]
            await asyncio.sleep(chance.uniform(0.02, 0.4))
            await bot.kill()
            for task in load:
                task.cancel()
            await asyncio.gather(*load, return_exceptions=True)
            await bot.start()
            # What was in flight comes again, whether or not it had been stored.
            for blow in (blow for blow in blows[first:] if not blow.posts):
                await discord.deliver(blow)
                tally.redelivered += 1
            for channel, referee in tables:
                blows.append(await channel.use(referee, BLOWS[0]))
            await discord.quiet(0.05)
            tally.kills += 1
            tally.announced, tally.stored_unannounced = audit(bot.database, blows)
        assert "Traceback" not in bot.log, bot.log
    return tally


def audit(path, blows):
    with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
        database.execute("BEGIN")
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not database.execute("PRAGMA foreign_key_check").fetchall()
        stored = [row[0] for row in database.execute("SELECT interaction_id FROM log WHERE version > ?", [len(SET_UP)])]
        fights = database.execute(
            "SELECT version, (SELECT count(*) FROM log WHERE encounter_id = e.id), "
            "(SELECT data FROM combatants WHERE encounter_id = e.id ORDER BY id DESC LIMIT 1) FROM encounters e"
        ).fetchall()
    announced = {blow.id for blow in blows if blow.public}
    assert not any(blow.private and blow.private != "Done." for blow in blows), "a blow was refused"
    assert announced <= set(stored), "an announced result was lost"
    assert set(stored) <= {blow.id for blow in blows}
    assert len(stored) == len(set(stored)), "an interaction was stored twice"
    assert len(fights) == TABLES
    for version, logged, horde in fights:
        assert version == logged
        assert wounds(Combatant.model_validate_json(horde).health) == version - len(SET_UP), "state and log disagree"
    return len(announced), len(stored) - len(announced)


def wounds(health):
    return health.lost * HIT_DICE + health.damage // health.unit
