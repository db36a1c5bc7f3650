"""The pictures that lie under a server's maps."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import dataclass

from bot.store.database import Database, Statement

_UNUSED = """
DELETE FROM pictures WHERE guild_id = ? AND NOT EXISTS (
    SELECT 1 FROM encounters e WHERE e.guild_id = pictures.guild_id AND e.header LIKE '%' || pictures.digest || '%'
) AND NOT EXISTS (
    SELECT 1 FROM campaigns c JOIN campaign_records r ON r.campaign_id = c.id
    WHERE c.guild_id = pictures.guild_id AND r.data LIKE '%' || pictures.digest || '%'
)"""


def digest_of(picture: bytes) -> str:
    return hashlib.sha256(picture).hexdigest()[:32]


@dataclass(frozen=True)
class PictureWrite:
    guild_id: int
    picture: bytes

    def statements(self) -> Iterator[Statement]:
        yield Statement(
            "INSERT INTO pictures (guild_id, digest, data) VALUES (?, ?, ?) ON CONFLICT (guild_id, digest) DO NOTHING",
            (self.guild_id, digest_of(self.picture), base64.b64encode(self.picture).decode()),
        )


@dataclass(frozen=True)
class UnusedPicturesWrite:
    """Drops those that no encounter and no saved set-up lies on."""

    guild_id: int

    def statements(self) -> Iterator[Statement]:
        yield Statement(_UNUSED, (self.guild_id,))


async def load_picture(database: Database, guild_id: int, digest: str) -> bytes | None:
    rows = await database.fetch("SELECT data FROM pictures WHERE guild_id = ? AND digest = ?", guild_id, digest)
    return base64.b64decode(rows[0][0]) if rows else None


async def count_pictures(database: Database, guild_id: int) -> int:
    return int((await database.fetch("SELECT count(*) FROM pictures WHERE guild_id = ?", guild_id))[0][0])
