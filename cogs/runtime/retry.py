"""Trying a request to Discord again, where discord.py would give up: on a 503, or when the connection fails."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

import aiohttp
import discord

T = TypeVar("T")

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request can fail. A timeout is an OSError."""
BRIEFLY = (0.1, 0.3, 0.6)
PATIENTLY = (0.25, 0.5, 1, 2, 4, 8, 15, 30, 30, 30)
"""Pauses in seconds. These add up to two minutes, within the few for which Discord remembers a nonce."""


def may_pass(error: BaseException) -> bool:
    """A 429 is not among these: discord.py waits those out, and raises only when the address is banned."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def describe(error: BaseException) -> str:
    """For the log. The error's own text may quote the message, or an address that holds a token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__


async def persist(request: Callable[[], Awaitable[T]], pauses: Sequence[float] = PATIENTLY) -> T:
    """A failed request may have taken effect, so it must be safe to repeat."""
    for pause in pauses:
        try:
            return await request()
        except FAILURES as error:
            if not may_pass(error):
                raise
        await asyncio.sleep(pause)
    return await request()
