"""Fetching a file that is attached to a command."""

import asyncio

import discord

from bot.rules.core import Refusal
from bot.rules.core.limits import UPLOAD_BYTES
from cogs.runtime.retry import FAILURES

DOWNLOAD_SECONDS = 60
"""aiohttp would wait five minutes for a download that has stalled."""


async def read_upload(file: discord.Attachment) -> bytes:
    """Its size is checked before any of it is fetched."""
    if file.size > UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {UPLOAD_BYTES // 1_000_000} MB; that one is {file.size / 1e6:,.1f} MB.")
    try:
        async with asyncio.timeout(DOWNLOAD_SECONDS):
            return await file.read()
    except FAILURES as error:
        raise Refusal(
            "Discord did not hand over that file, so nothing was imported. Attach it and try again."
        ) from error
