"""What the subcommands share."""

import argparse
import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeAlias

Commands: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


class Stop(Exception):
    """Ends the command with a message and no traceback."""


async def until_stopped(work: Awaitable[object]) -> None:
    """Runs the work until it ends, or until SIGTERM or Ctrl+C."""
    task = asyncio.ensure_future(work)
    for stop in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels the waiting task instead
            asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
    with suppress(asyncio.CancelledError):
        await task
