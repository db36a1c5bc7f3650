"""Files that people attach to a command."""

import discord

from bot.rules.refusal import Refusal
from bot.rules.uploads import UPLOAD_BYTES


async def read_upload(file: discord.Attachment) -> bytes:
    """Its size is checked before any of it is fetched."""
    if file.size > UPLOAD_BYTES:
        raise Refusal(f"A file can be at most {UPLOAD_BYTES // 1_000_000} MB; that one is {file.size / 1e6:,.1f} MB.")
    try:
        return await file.read()
    except (discord.HTTPException, OSError) as error:
        raise Refusal("Discord did not hand over that file, so nothing was imported. Attach it again.") from error
