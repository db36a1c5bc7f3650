"""`chainmail run` from this checkout, in a process of its own."""

import asyncio
import os
import signal
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.support.loopback.discord import until
from tests.support.loopback.world import TOKEN

CHECKOUT = Path(__file__).parents[3]
REAL, UNHURRIED = "bot.cli", "tests.support.loopback.unhurried"
HOLD = "hold-timeouts"
"""No parry question times out in an unhurried process while its folder has this file."""
_SETTINGS = ("CHAINMAIL_", "DISCORD_", "DATABASE_URL", "DYNO")


class Process:
    """`environment` adds to the usual settings; None takes one away."""

    def __init__(self, discord, folder, *, module=UNHURRIED, **environment):
        self.discord, self.folder, self.module = discord, Path(folder), module
        self.database = self.folder / "chainmail.db"
        inherited = {name: value for name, value in os.environ.items() if not name.upper().startswith(_SETTINGS)}
        usual = {"DISCORD_TOKEN": TOKEN, "CHAINMAIL_DB": self.database, "CHAINMAIL_BOARD_DELAY": 0}
        chosen = inherited | {"PYTHONPATH": CHECKOUT} | usual | environment
        self.environment = {name: str(value) for name, value in chosen.items() if value is not None}
        self.log = ""
        self._child = None

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def pid(self):
        return self._child.pid

    @contextmanager
    def timeouts_held(self):
        (self.folder / HOLD).touch()
        try:
            yield
        finally:
            (self.folder / HOLD).unlink()

    async def spawn(self):
        self._child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.loopback.launch", str(self.discord.port), self.module, "run"),
            cwd=self.folder,
            env=self.environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reading = asyncio.create_task(self._read(self._child.stdout))

    async def _read(self, output):
        while chunk := await output.read(1 << 16):
            self.log += chunk.decode(errors="replace")

    async def start(self, shards=1):
        wanted = self.discord.gateway.identified + shards
        await self.spawn()
        await until(lambda: self.discord.gateway.identified >= wanted or self._reading.done())
        assert not self._reading.done(), self.log
        return self

    async def ended(self):
        """Its exit status."""
        async with asyncio.timeout(60):
            await self._reading
            return await self._child.wait()

    async def run(self):
        """For a start that is expected to fail."""
        await self.spawn()
        try:
            return await self.ended()
        finally:
            await self.kill()

    def terminate(self):
        self._child.send_signal(signal.SIGTERM)

    async def stop(self):
        self.terminate()
        return await self.ended()

    async def kill(self):
        if self._child:
            with suppress(ProcessLookupError):
                self._child.kill()
            await self.ended()
