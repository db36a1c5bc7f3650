"""How often each face of a d6 has come up for a server."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bot.store.database import Database, Statement


@dataclass(frozen=True)
class TallyWrite:
    """It adds, so that several processes can count at once."""

    guild_id: int
    faces: Mapping[int, int]

    def statements(self) -> Iterator[Statement]:
        for face, rolled in sorted(self.faces.items()):
            yield Statement(
                "INSERT INTO dice_tally (guild_id, face, rolled) VALUES (?, ?, ?) "
                "ON CONFLICT (guild_id, face) DO UPDATE SET rolled = dice_tally.rolled + excluded.rolled",
                (self.guild_id, face, rolled),
            )


async def load_tally(database: Database, guild_id: int) -> Counter[int]:
    rows = await database.fetch("SELECT face, rolled FROM dice_tally WHERE guild_id = ?", guild_id)
    return Counter({row[0]: row[1] for row in rows})
