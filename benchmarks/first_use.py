"""The first command of each kind after a start, beside its usual time."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.rig import BOT, Table, running, seconds_to_answer
from tests.support.loopback import Process

STARTS, LATER_ROUNDS = 3, 5
FIGHT = (
    "/roll expression:2d6",
    "/help",
    "/rule topic:morale",
    "/bestiary show name:ogre",
    "/encounter start",
    '/join name:Aldric stats:"magic-user 6, sword, short bow, plate"',
    '/add name:Bugbear stats:"AC 5, HD 30+1, MV 90 feet, ML 9"',
    "/add name:Orc count:20",
    "/next",
    "/odds attack target:Bugbear attacker:Aldric",
    "/attack target:Bugbear attacker:Aldric",
    "/shoot target:Bugbear attacker:Aldric",
    "/morale name:Orcs",
    "/cast spell:sleep caster:Aldric target:Orcs",
    "/grapple target:Bugbear attackers:Aldric",
    "/show name:Aldric",
    "/undo",
    '/add name:"Red Dragon"',
    '/deck draw creature:"Red Dragon"',
    "/map start",
    "/map show",
    "/move name:Aldric to:C4",
    "/encounter log",
    "/encounter export",
    "/encounter end",
    "/campaign create name:Marches{n}",
    "/roster roll name:Odo class:cleric",
    "/roster show name:Odo",
    "/roster export format:xlsx",
    "/ledger add amount:5",
    "/explore do:enter",
    "/house show",
    '/house set figure:"d6 shield" value:-1',
    "/campaign export",
    "/privacy",
)


async def _round(bot: Process, table: Table, number: int) -> dict[str, float]:
    times = {}
    table.channel = bot.discord.channel()
    for line in FIGHT:
        exchange = await table.channel.use(table.referee, line.format(n=number))
        assert "Error" not in exchange.private, (line, exchange.private)
        times[line] = seconds_to_answer(exchange)
        await asyncio.sleep(0.05)  # so that one command's board is not drawn in the next one's time
    return times


async def first_use() -> AsyncIterator[Figure]:
    first, later = defaultdict(list), defaultdict(list)
    for _ in range(STARTS):
        async with running(BOT) as bot:
            table = Table(bot)
            for number in range(1 + LATER_ROUNDS):
                for line, seconds in (await _round(bot, table, number)).items():
                    (later if number else first)[line].append(1000 * seconds)
    ratios = {line: median(first[line]) / median(later[line]) for line in FIGHT}
    for line in sorted(ratios, key=lambda line: -ratios[line])[:5]:
        name, detail = line.partition(":")[0], f"{median(first[line]):.0f} ms, then {median(later[line]):.1f} ms"
        yield Figure(f"First {name}, to its usual time", ratios[line], f"{detail}; among {len(FIGHT)} kinds", most=20)
