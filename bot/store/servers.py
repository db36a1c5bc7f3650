"""What a server keeps outside its encounters."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.game.core import Server
from bot.store.database import Database, Statement


@dataclass(frozen=True)
class StoredServer:
    server: Server
    version: int


@dataclass(frozen=True)
class ServerWrite:
    guild_id: int
    stored: StoredServer

    def statements(self) -> Iterator[Statement]:
        yield Statement(
            "INSERT INTO servers (guild_id, version, data) VALUES (?, ?, ?) ON CONFLICT (guild_id) "
            "DO UPDATE SET version = excluded.version, data = excluded.data "
            "WHERE servers.version = excluded.version - 1",
            (self.guild_id, self.stored.version, self.stored.server.as_json()),
            guarded=True,
        )


async def load_server(database: Database, guild_id: int) -> StoredServer:
    rows = await database.fetch("SELECT data, version FROM servers WHERE guild_id = ?", guild_id)
    return StoredServer(Server.model_validate_json(rows[0][0]), rows[0][1]) if rows else StoredServer(Server(), 0)


async def server_version(database: Database, guild_id: int) -> int:
    rows = await database.fetch("SELECT version FROM servers WHERE guild_id = ?", guild_id)
    return int(rows[0][0]) if rows else 0
