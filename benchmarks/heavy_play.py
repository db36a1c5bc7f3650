"""How long a quiet table waits beside the heaviest things that can be done in play."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from statistics import median

from benchmarks.figures import Figure
from benchmarks.rig import BOT, Table, running, seconds_to_answer

MOST_TIMES_USUAL = 100
DRAGONS = '/add name:"red dragon" count:40 separate:true'


async def _beside(quiet: Table, name: str, heavy: Callable[[], Awaitable[object]]) -> Figure:
    usual = median([seconds_to_answer(await quiet.attack()) for _ in range(50)])

    async def noise() -> None:
        await heavy()
        await asyncio.sleep(1.5)  # its board is refreshed afterwards

    running_now, waits = asyncio.ensure_future(noise()), []
    while not running_now.done():
        waits.append(seconds_to_answer(await quiet.attack()))
    await running_now
    detail = f"{1000 * max(waits):.0f} ms, usually {1000 * usual:.1f} ms"
    return Figure(f"Beside {name}: longest wait, to the usual", max(waits) / usual, detail, most=MOST_TIMES_USUAL)


async def heavy_play() -> AsyncIterator[Figure]:
    async with running(BOT) as bot:
        quiet, lair, camp = await Table(bot).set_up(), Table(bot), Table(bot)

        async def use(table: Table, *lines: str) -> None:
            for line in lines:
                await table.channel.use(table.referee, line)

        heroes = '/add name:Hero stats:"100 HD, sword, chain" side:Party count:160 separate:true'
        await lair.use("/encounter start")
        yield await _beside(quiet, "40 dragons arriving", lambda: use(lair, heroes, DRAGONS))
        yield await _beside(quiet, "nine Nexts of theirs", lambda: use(lair, *["/next"] * 9))
        yield await _beside(quiet, "an undo and a redo", lambda: use(lair, "/undo", "/redo"))
        yield await _beside(quiet, "their log", lambda: use(lair, "/encounter log"))
        yield await _beside(quiet, "their export", lambda: use(lair, "/encounter export"))

        await camp.use("/campaign create name:Marches")
        await use(camp, *(f'/roster add name:"Knight {n}" stats:"4 HD, sword"' for n in range(200)))
        await use(camp, "/encounter start")
        yield await _beside(quiet, "/add party of 200", lambda: camp.use("/add name:party"))
        yield await _beside(quiet, "the end of that fight", lambda: camp.use("/encounter end"))
        await use(camp, *(f'/roster add name:"Knight {n}" stats:"4 HD, sword"' for n in range(200, 2000)))
        yield await _beside(quiet, "a split among 2,000", lambda: use(camp, "/ledger split amount:90000 new:true"))
