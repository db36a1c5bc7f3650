"""The real command line, with seeded dice and no deadlines, so that a slow machine changes no test's result."""

import asyncio
import random
from pathlib import Path

from bot import cli
from cogs.runtime import app, responder
from cogs.runtime.timeouts import Timeouts
from tests.support.loopback.process import HOLD


def main(arguments):
    land = Timeouts._land

    async def land_when_let(self, caller):
        while await asyncio.to_thread(Path(HOLD).exists):  # noqa: ASYNC110
            await asyncio.sleep(0.02)
        await land(self, caller)

    Timeouts._land = land_when_let
    random.SystemRandom = lambda: random.Random(1)
    responder.DEFER_AFTER = app.DRAIN_SECONDS = 3_600
    return cli.main(arguments)
