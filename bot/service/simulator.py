"""The process that plays simulated fights. It reads one job, and writes its tally now and then, a line each time."""

import os
import signal
import sys
import threading
import time

from pydantic import BaseModel

from bot.game.odds.simulation import Setup, Simulation, Tally

REPORT_SECONDS = 3
NICENESS = 5


class Job(BaseModel):
    setup: Setup
    seed: int
    fights: int
    seconds: float


class Report(BaseModel):
    tally: Tally
    final: bool = False


def _end_with_parent() -> None:
    """The parent holds this pipe open, and on every system it closes when the parent goes, however that happens."""
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(0)


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    line = sys.stdin.buffer.readline()
    if not line.endswith(b"\n"):
        return
    job = Job.model_validate_json(line)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        os.nice(NICENESS)
    simulation = Simulation(job.setup, job.seed)
    began = reported = time.monotonic()

    def report(*, final: bool) -> None:
        try:
            sys.stdout.buffer.write(Report(tally=simulation.tally, final=final).model_dump_json().encode() + b"\n")
            sys.stdout.buffer.flush()
        except OSError:
            os._exit(0)

    def out_of_time() -> bool:
        nonlocal reported
        now = time.monotonic()
        if now - began >= job.seconds:
            return True
        if now - reported >= REPORT_SECONDS:
            reported = now
            report(final=False)
        return False

    while simulation.tally.fights < job.fights and simulation.fight(out_of_time):
        pass
    report(final=True)
