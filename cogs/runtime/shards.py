"""This process's part of the bot's servers."""

from dataclasses import dataclass

from bot.settings import Settings


@dataclass(frozen=True)
class Shards:
    count: int
    ids: tuple[int, ...]

    @classmethod
    def of(cls, settings: Settings) -> "Shards":
        count = settings.shard_count or 1
        return cls(count, tuple(settings.shard_ids or range(count)))

    def serves(self, guild_id: int) -> bool:
        return (guild_id >> 22) % self.count in self.ids

    @property
    def leads(self) -> bool:
        """Work that one process does for all falls to the one with shard 0."""
        return 0 in self.ids

    @property
    def share(self) -> float:
        return len(self.ids) / self.count
