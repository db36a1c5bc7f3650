"""Keeping an uploaded picture for a server's maps."""

import asyncio

from bot.files.picture import as_backdrop
from bot.rules.core import Refusal
from bot.store import pictures
from bot.store.database import Database

MOST_PICTURES = 200


async def keep_picture(database: Database, guild_id: int, upload: bytes) -> str:
    """Returns its digest. Pictures that nothing uses are kept for Undo until the room is needed."""
    picture = await asyncio.to_thread(as_backdrop, upload)
    digest = pictures.digest_of(picture)
    if await pictures.load_picture(database, guild_id, digest):
        return digest
    if await pictures.count_pictures(database, guild_id) >= MOST_PICTURES:
        await database.commit([pictures.UnusedPicturesWrite(guild_id)])
        if await pictures.count_pictures(database, guild_id) >= MOST_PICTURES:
            raise Refusal(
                f"A server keeps at most {MOST_PICTURES} pictures, and all of these are in use. "
                "Free one with /encounter discard, or start the map without it."
            )
    await database.commit([pictures.PictureWrite(guild_id, picture)])
    return digest
