"""Turning a change into its SQL, without holding up the event loop."""

import asyncio
import time
from collections.abc import Sequence

from bot.store.database import Statement, Write

ON_THE_LOOP = 0.01
"""Seconds. Nearly every change is built well within this, and a thread would only slow it."""


async def statements_of(change: Sequence[Write]) -> list[Statement]:
    built, until = [], time.monotonic() + ON_THE_LOOP
    statements = (statement for write in change for statement in write.statements())
    for statement in statements:
        built.append(statement)
        if time.monotonic() > until:
            return built + await asyncio.to_thread(list, statements)
    return built
