import asyncio
import subprocess
import sys
from contextlib import suppress

import pytest

from bot.game.odds.simulation import setup_for
from bot.rules.core.refusal import Refusal
from bot.service import simulations
from bot.service.simulations import RUNS_A_SERVER, WINDOW_SECONDS, Simulations
from bot.service.simulator import Job
from tests.support.game import REF, Fight
from tests.support.odds import simulate


def job_for(fight, fights):
    return Job(setup=setup_for(REF, fight.encounter, fight.server), seed=1, fights=fights, seconds=600)


@pytest.fixture
def fight():
    return Fight(Aldric="5 HD, sword", vs={"Wyrm": "white dragon", "Orcs": "3x"})


async def unheard(tally):
    pass


async def test_the_other_process_gives_the_seeded_answer(fight):
    runner = Simulations()
    assert await runner.run(1, job_for(fight, 10), unheard) == simulate(fight, 10)
    assert not runner.processes


async def test_progress_comes_and_giving_up_ends_the_process(fight):
    runner, heard = Simulations(), asyncio.Queue()
    running = asyncio.create_task(runner.run(1, job_for(fight, 10**9), heard.put))
    assert (await heard.get()).fights > 0
    (process,) = runner.processes
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
    assert process.returncode is not None


PARENT = """
import asyncio, sys
from bot.service import simulations, simulator

def send_and_say(process, job, send=simulations._send):
    send(process, job)
    print("sent", flush=True)

simulations._send = send_and_say
asyncio.run(simulations.Simulations().run(1, simulator.Job.model_validate_json(input()), lambda _: asyncio.sleep(0)))
"""


def test_the_process_ends_when_its_parent_is_killed(fight):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", PARENT], text=True, **pipes) as parent:
        print(job_for(fight, 10**9).model_dump_json(), file=parent.stdin, flush=True)
        assert parent.stdout.readline() == "sent\n"
        parent.kill()
        # The child shares the parent's stderr, which therefore ends only when both have gone.
        assert parent.communicate(timeout=120) == ("", "")


class Pretend(Simulations):
    """It starts no process, and each run lasts while `free` is clear."""

    def __init__(self):
        super().__init__(lambda: self.now)
        self.now, self.begun, self.free = 0, [], asyncio.Event()

    async def _run(self, job, on_progress):
        self.begun.append(job)
        await self.free.wait()


async def test_a_server_runs_one_and_may_have_one_waiting():
    runner = Pretend()
    runs = [asyncio.create_task(runner.run(server, name, unheard)) for server, name in ((1, "a"), (1, "b"), (2, "c"))]
    await asyncio.sleep(0)
    with pytest.raises(Refusal, match="another waiting"):
        await runner.run(1, "d", unheard)
    assert runner.begun == ["a", "c"]
    runner.free.set()
    await asyncio.gather(*runs)
    assert runner.begun == ["a", "c", "b"]


async def test_many_servers_share_a_few_processes():
    runner = Pretend()
    runs = [asyncio.create_task(runner.run(server, server, unheard)) for server in range(simulations.MOST_UNDER_WAY)]
    await asyncio.sleep(0)
    assert len(runner.begun) == simulations.AT_ONCE
    with pytest.raises(Refusal, match="many servers"):
        await runner.run(99, "late", unheard)
    runner.free.set()
    await asyncio.gather(*runs)


async def test_a_servers_ration_comes_back():
    runner = Pretend()
    runner.free.set()
    for _ in range(RUNS_A_SERVER):
        await runner.run(1, "early", unheard)
    runner.now = WINDOW_SECONDS - 61
    with pytest.raises(Refusal, match="Try again in 2 minutes"):
        await runner.run(1, "refused", unheard)
    await runner.run(2, "another server's", unheard)
    runner.now = WINDOW_SECONDS
    await runner.run(1, "later", unheard)
    assert runner.begun[-2:] == ["another server's", "later"]
