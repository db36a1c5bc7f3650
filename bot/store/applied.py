"""The interactions that have changed a campaign or a server."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.store.database import Database, Statement


@dataclass(frozen=True)
class AppliedWrite:
    interaction_id: int
    guild_id: int

    def statements(self) -> Iterator[Statement]:
        sql = "INSERT INTO applied (interaction_id, guild_id) VALUES (?, ?)"
        yield Statement(sql, (self.interaction_id, self.guild_id))


async def was_applied(database: Database, interaction_id: int) -> bool:
    return bool(await database.fetch("SELECT 1 FROM applied WHERE interaction_id = ?", interaction_id))
