"""A process under measurement, and the tables that play against it."""

import itertools
import os
import re
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.support.loopback import Discord, Process, User
from tests.support.loopback.process import REAL
from tests.support.loopback.world import Exchange

FLOOR, BOT = "benchmarks.floor", REAL
ATTACKS_A_TURN = 10
TURNS_BETWEEN_HEALS = 20


@asynccontextmanager
async def running(module: str, **environment: object) -> AsyncIterator[Process]:
    """With the default settings, so boards are refreshed as they are in play."""
    with tempfile.TemporaryDirectory() as folder:
        settings = {"CHAINMAIL_BOARD_DELAY": None} | environment
        async with Discord() as discord, Process(discord, folder, module=module, **settings) as process:
            yield process
            assert "Traceback" not in process.log, process.log


class Table:
    """Heroes who take turns to attack ogres. Between attacks the referee ends turns, and heals the ogres."""

    def __init__(self, process: Process, combatants: int = 20, *, on_a_map: bool = False) -> None:
        self.channel = process.discord.channel()
        self.referee = User(process.discord.new_id(), "referee")
        self.actions = 0
        self._plays = process.module == BOT
        self._on_a_map = on_a_map
        self._side = combatants // 2
        self._attacks = itertools.count()

    async def use(self, line: str) -> Exchange:
        self.actions += 1
        exchange = await self.channel.use(self.referee, line)
        assert exchange.public or exchange.private == "Done.", (line, exchange.private)
        return exchange

    async def set_up(self) -> "Table":
        if self._plays:
            many = f"count:{self._side} separate:true"
            await self.use("/encounter start")
            await self.use(f'/add name:Hero stats:"4 HD, sword, chain, shield" side:Party {many}')
            await self.use(f'/add name:Ogre stats:"100 HD, club, chain" {many}')
        if self._plays and self._on_a_map:
            await self.use("/map start size:20x12")
            for at, column in enumerate("ACEGIKMOQS"[: self._side], 1):
                await self.use(f'/map place name:"Hero {at}" at:{column}7 facing:N')
                await self.use(f'/map place name:"Ogre {at}" at:{column}6 facing:S')
        return self

    async def attack(self) -> Exchange:
        turn, at = divmod(next(self._attacks), ATTACKS_A_TURN)
        if self._plays and turn and not at:
            await self.use("/next")
            if not turn % TURNS_BETWEEN_HEALS:
                await self.use(f'/heal name:"{", ".join(f"Ogre {n + 1}" for n in range(ATTACKS_A_TURN))}" amount:100')
        return await self.use(f'/attack attacker:"Hero {at + 1}" target:"Ogre {at + 1}"')


def seconds_to_answer(exchange: Exchange) -> float:
    return exchange.answered_at - exchange.sent_at


def cpu_seconds(process: Process) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: Process) -> float:
    return int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]) * 1024 / 1e6


def stored_bytes(process: Process) -> int:
    with closing(sqlite3.connect(process.database)) as database:
        return database.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]


def copy_fight(process: Process, original: Table, tables: list[Table]) -> None:
    """Stores the table's encounter again, with its log, for each of these."""
    with closing(sqlite3.connect(process.database)) as database, database:
        (source,) = database.execute("SELECT id FROM encounters WHERE channel_id = ?", [original.channel.id]).fetchone()
        for table, key in (("encounters", "id"), ("combatants", "encounter_id"), ("log", "encounter_id")):
            own = {key: ":channel", "channel_id": ":channel", "interaction_id": "NULL", "board_id": "NULL"}
            own["header"] = f"replace(header, '{original.referee.id}', :referee)"
            columns = ", ".join(own.get(row[1], row[1]) for row in database.execute(f"PRAGMA table_info({table})"))
            database.executemany(
                f"INSERT INTO {table} SELECT {columns} FROM {table} WHERE {key} = :source",
                ({"channel": each.channel.id, "referee": each.referee.id, "source": source} for each in tables),
            )
