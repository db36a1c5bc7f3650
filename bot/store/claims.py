"""Which of several processes handles an interaction: the one that stores its id first."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.store.database import Conflict, Database, Statement

KEPT_SECONDS = 900
"""As long as an interaction can be answered."""


@dataclass(frozen=True)
class ClaimWrite:
    interaction_id: int
    now: int

    def statements(self) -> Iterator[Statement]:
        sql = "INSERT INTO claims (interaction_id, claimed_at) VALUES (?, ?) ON CONFLICT (interaction_id) DO NOTHING"
        yield Statement(sql, (self.interaction_id, self.now), guarded=True)


@dataclass(frozen=True)
class OldClaimsDelete:
    now: int

    def statements(self) -> Iterator[Statement]:
        yield Statement("DELETE FROM claims WHERE claimed_at < ?", (self.now - KEPT_SECONDS,))


async def claim(database: Database, interaction_id: int, now: int) -> bool:
    try:
        await database.commit([ClaimWrite(interaction_id, now)])
    except Conflict:
        return False
    return True
