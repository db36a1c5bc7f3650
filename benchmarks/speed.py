"""python -m benchmarks.speed: the real bot against the floor, in one run on a loopback Discord. It needs Linux and cc.

Whatever is compared takes turns, so that other load on the machine falls on both alike.
"""

import argparse
import asyncio
import gc
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack
from itertools import permutations
from pathlib import Path
from statistics import median

from benchmarks.figures import Figure, longest_wait
from benchmarks.first_use import first_use
from benchmarks.heavy_play import heavy_play
from benchmarks.imports import imports
from benchmarks.maps import maps
from benchmarks.rig import (
    BOT,
    FLOOR,
    Table,
    copy_fight,
    cpu_seconds,
    peak_megabytes,
    running,
    seconds_to_answer,
    stored_bytes,
)
from cogs.runtime.admission import MOST_WAITING
from tests.support.loopback import Process, User
from tests.support.loopback.world import Exchange

DEADLINE = 3.0
TABLES = 200


async def latency() -> AsyncIterator[Figure]:
    async with AsyncExitStack() as stack:
        kinds = ((FLOOR, 20, False), (BOT, 20, False), (BOT, 20, True), (BOT, 200, False), (BOT, 20, False))
        tables = [
            await Table(await stack.enter_async_context(running(who)), size, on_a_map=mapped).set_up()
            for who, size, mapped in kinds
        ]
        while tables[-1].actions < 10_000:
            await tables[-1].attack()
        times: list[list[float]] = [[] for _ in tables]
        # In every order alike, so that none always follows the same one.
        for order in permutations(range(len(tables))):
            for at in order:
                times[at] += [1000 * seconds_to_answer(await tables[at].attack()) for _ in range(10)]
    floor, small, mapped, large, old = map(median, times)
    yield Figure("/attack among 20, to the floor", small / floor, f"{small:.2f} ms, floor {floor:.2f} ms", most=2)
    yield Figure("The same on a map", mapped / floor, f"{mapped:.2f} ms", most=2)
    # Identical processes differ by a few percent.
    yield Figure("/attack after 10,000 actions, to a new fight", old / small, f"{old:.2f} ms", most=1.05)
    yield Figure("/attack among 200, to among 20", large / small, f"{large:.2f} ms", most=1.5)


async def _all_at_once(tables: list[Table], each: int) -> tuple[float, list[Exchange]]:
    """Actions a second. Each table sends its next as soon as its last is answered."""

    async def play(table: Table) -> list[Exchange]:
        return [await table.attack() for _ in range(each)]

    began, before = time.perf_counter(), sum(table.actions for table in tables)
    played = await asyncio.gather(*map(play, tables))
    actions = sum(table.actions for table in tables) - before
    return actions / (time.perf_counter() - began), [exchange for some in played for exchange in some]


async def _crowd(disk: str, each: int, **environment: object) -> AsyncIterator[Figure]:
    async with running(FLOOR, **environment) as floor, running(BOT, **environment) as bot:
        crowds = [await asyncio.gather(*(Table(who).set_up() for _ in range(TABLES))) for who in (floor, bot)]
        idle = [cpu_seconds(floor), cpu_seconds(bot)]
        rounds = [[await _all_at_once(tables, each) for tables in crowds] for _ in range(5)]
        cpu = [
            (cpu_seconds(who) - was) * 1000 / (5 * each * TABLES) for who, was in zip((floor, bot), idle, strict=True)
        ]
    bare, real = (median(played[who][0] for played in rounds) for who in (0, 1))
    waits = [seconds_to_answer(exchange) for played in rounds for exchange in played[1][1]]
    rates = f"{real:,.0f}/s, floor {bare:,.0f}/s; CPU {cpu[1]:.2f} ms each, floor {cpu[0]:.2f} ms"
    yield Figure(f"{TABLES} tables{disk}: actions a second, to the floor", real / bare, rates, least=0.4)
    late = f"{sum(wait > DEADLINE for wait in waits)} of {len(waits):,} late"
    yield Figure(f"{TABLES} tables{disk}: longest wait, s", max(waits), late, most=DEADLINE)


def crowd() -> AsyncIterator[Figure]:
    return _crowd("", each=6)


async def slow_disk() -> AsyncIterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        library, source = Path(folder) / "slow_sync.so", Path(__file__).with_name("slow_sync.c")
        await asyncio.to_thread(subprocess.run, ["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        async for figure in _crowd(", 10 ms sync", each=3, LD_PRELOAD=library):
            yield figure


async def _start_up(process: Process) -> tuple[float, float]:
    """Seconds from launch to a first answer, and memory by then."""
    await process.stop()
    began = time.perf_counter()
    await process.start()
    await Table(process).use("/encounter start")
    return time.perf_counter() - began, peak_megabytes(process)


async def stored() -> AsyncIterator[Figure]:
    async with running(BOT) as empty, running(BOT) as full:
        tables = [Table(full) for _ in range(10_000)]
        for on_a_map, copies in ((True, tables[:100]), (False, tables[100:])):
            original = await Table(full, on_a_map=on_a_map).set_up()
            for line in ("/encounter set option:deadline value:1d", "/next"):
                await original.use(line)
            for _ in range(5):
                await original.attack()
            copy_fight(full, original, copies)
        starts = [[await _start_up(who) for who in (empty, full)] for _ in range(5)]
        for at, (name, unit) in enumerate((("start-up time", "s"), ("memory", "MB"))):
            none, many = (median(start[who][at] for start in starts) for who in (0, 1))
            detail = f"{many:.2f} {unit}, empty {none:.2f} {unit}"
            yield Figure(f"10,000 games on deadlines: {name}, to none", many / none, detail, most=1.2)
        active = tables[:1_000]
        for at in range(0, len(active), TABLES):
            await asyncio.gather(*(table.use("/encounter status") for table in active[at : at + TABLES]))
        for at in [*range(0, len(active), TABLES)] * 2:
            await _all_at_once(active[at : at + TABLES], 2)
        yield Figure("1,000 active tables of 20: peak memory, MB", peak_megabytes(full), "100 have maps", most=250)


async def disk() -> AsyncIterator[Figure]:
    async with running(BOT) as bot:
        before, tables = stored_bytes(bot), [await Table(bot).set_up() for _ in range(10)]
        for table in tables:
            while table.actions < 100:
                await table.attack()
        each = (stored_bytes(bot) - before) / sum(table.actions for table in tables) / 1000
    yield Figure("Disk for an action, KB", each, "fights of 100 actions among 20", most=4)


async def neighbours() -> AsyncIterator[Figure]:
    async with running(BOT) as bot:
        discord, quiet = bot.discord, await Table(bot).set_up()
        flooder, channels = User(discord.new_id(), "flooder"), [discord.channel() for _ in range(100)]

        async def flood() -> None:
            heavy = '/attack attacker:"2000 x 5 HD, sword" target:"2000 x 5 HD, plate"'
            sent = [await channel.send(flooder, heavy) for channel in channels * 20]
            await asyncio.gather(*(exchange.wait(300) for exchange in sent[:MOST_WAITING]))

        wait = await longest_wait(quiet, asyncio.ensure_future(flood()))
        yield Figure("Beside a flood: longest wait, s", wait, "2,000 attacks of 10,000 dice at once", most=DEADLINE)

        async def battle() -> None:
            huge = Table(bot)
            await huge.use("/encounter start")
            for n in range(200):
                await huge.use(f'/add name:"Host {n}x" stats:"5 HD, sword, plate" count:2000 side:"Side {n % 2}"')
            for n in range(0, 40, 2):
                await huge.use(f'/attack attacker:"Host {n}x" target:"Host {n + 1}x"')
                await huge.use("/next")
            await huge.channel.use(huge.referee, "/encounter export")
            await huge.use("/encounter end")

        wait = await longest_wait(quiet, asyncio.ensure_future(battle()))
        yield Figure("Beside a huge battle: longest wait, s", wait, "200 groups of 2,000", most=DEADLINE)


PARTS = {
    part.__name__: part
    for part in (latency, first_use, maps, crowd, slow_disk, stored, disk, neighbours, heavy_play, imports)
}


async def measure(names: list[str]) -> bool:
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    holds = True
    for name in names:
        gc.collect()
        async for figure in PARTS[name]():
            print(figure, flush=True)
            holds &= figure.holds
    return holds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    gc.disable()  # a collection in this process would be timed as a wait for the bot
    sys.exit(not asyncio.run(measure(parser.parse_args().only)))
