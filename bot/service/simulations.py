"""Runs each simulation in a process of its own, so that no table waits on it, and rations them."""

import asyncio
import math
import os
import subprocess
import sys
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.game.odds.simulation import Tally
from bot.rules.core import Refusal, counted
from bot.service.keyed import Locks
from bot.service.simulator import Job, Report

AT_ONCE = 2
MOST_UNDER_WAY, UNDER_WAY_A_SERVER = 12, 2
"""Running or waiting. A server runs one at a time."""
RUNS_A_SERVER, WINDOW_SECONDS = 12, 600
GRACE_SECONDS = 60
# Not multiprocessing: it would import the parent's main module again, and leave an orphan after SIGKILL.
_START = "import sys; sys.path[:] = sys.argv[1:]; from bot.service.simulator import serve; serve()"
_NOT_PASSED_ON = ("DISCORD_TOKEN", "DATABASE_URL")


class Simulations:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._places = asyncio.Semaphore(AT_ONCE)
        self._under_way: list[int] = []
        self._turns = Locks()
        self._recent: deque[tuple[float, int]] = deque()
        self.processes: set[subprocess.Popen[bytes]] = set()

    async def run(self, guild_id: int, job: Job, on_progress: Callable[[Tally], Awaitable[None]]) -> Tally:
        self._admit(guild_id)
        self._under_way.append(guild_id)
        try:
            async with self._turns[guild_id], self._places:
                return await self._run(job, on_progress)
        finally:
            self._under_way.remove(guild_id)

    def _admit(self, guild_id: int) -> None:
        now = self._clock()
        while self._recent and self._recent[0][0] <= now - WINDOW_SECONDS:
            self._recent.popleft()
        if self._under_way.count(guild_id) >= UNDER_WAY_A_SERVER:
            raise Refusal("This server has one fight being simulated and another waiting. Try again in a moment.")
        if len(self._under_way) >= MOST_UNDER_WAY:
            raise Refusal("The bot is simulating fights for many servers just now. Try again in a minute.")
        begun = [at for at, server in self._recent if server == guild_id]
        if len(begun) >= RUNS_A_SERVER:
            raise Refusal(
                f"A server can simulate at most {RUNS_A_SERVER} times in {WINDOW_SECONDS // 60} minutes. "
                f"Try again in {counted(math.ceil((begun[0] + WINDOW_SECONDS - now) / 60), 'minute')}."
            )
        self._recent.append((now, guild_id))

    async def _run(self, job: Job, on_progress: Callable[[Tally], Awaitable[None]]) -> Tally:
        process = _start()
        self.processes.add(process)
        assert process.stdout
        watchdog = asyncio.get_running_loop().call_later(job.seconds + GRACE_SECONDS, process.kill)
        try:
            # Threads that only wait on a pipe hold nothing up, and work under every kind of event loop.
            await asyncio.to_thread(_send, process, job)
            while (line := await asyncio.to_thread(process.stdout.readline)).endswith(b"\n"):
                report = Report.model_validate_json(line)
                if report.final:
                    return report.tally
                await on_progress(report.tally)
            raise ChildProcessError("the simulation's process ended without an answer")
        finally:
            watchdog.cancel()
            process.kill()
            self.processes.discard(process)
            await asyncio.to_thread(_reap, process)

    async def close(self) -> None:
        for process in self.processes:
            process.kill()


def _start() -> subprocess.Popen[bytes]:
    environment = {name: value for name, value in os.environ.items() if name not in _NOT_PASSED_ON}
    command = [sys.executable, "-c", _START, *sys.path]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)


def _send(process: subprocess.Popen[bytes], job: Job) -> None:
    assert process.stdin
    process.stdin.write(job.model_dump_json().encode() + b"\n")
    process.stdin.flush()


def _reap(process: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), process:
        pass
