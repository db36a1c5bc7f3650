"""Reading and changing what a server keeps."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext

from bot.game.core import Server
from bot.service.caller import Caller
from bot.service.keyed import Cache, Locks
from bot.service.once import commit_once
from bot.store import servers as store
from bot.store.database import Conflict, Database, Write

CACHED_SERVERS = 2_000
ATTEMPTS = 20


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._cache: Cache[store.StoredServer] = Cache(CACHED_SERVERS)
        self._locks = Locks()

    async def get(self, guild_id: int) -> Server:
        return (await self._stored(guild_id)).server

    async def _stored(self, guild_id: int) -> store.StoredServer:
        stored = await self._cache.get(guild_id, lambda: store.load_server(self._database, guild_id))
        if self._database.shared and stored.version != await store.server_version(self._database, guild_id):
            self._cache.forget(guild_id)
            return await self._stored(guild_id)
        return stored

    def forget(self, guild_id: int) -> None:
        self._cache.forget(guild_id)

    async def change(
        self,
        guild_id: int,
        change: Callable[[Server], Server],
        alongside: Sequence[Write] = (),
        caller: Caller | None = None,
    ) -> Server:
        """`change` is pure, and checks who is asking. What is `alongside` goes in the same transaction.

        With a `caller`, their interaction makes the change only once.
        """
        async with self._locks[guild_id]:
            for attempt in range(ATTEMPTS):
                async with self._database.reserve(guild_id, "server") if attempt else nullcontext():
                    before = await self._stored(guild_id)
                    after = store.StoredServer(change(before.server), before.version + 1)
                    try:
                        writes = [store.ServerWrite(guild_id, after), *alongside]
                        await (commit_once(self._database, caller, writes) if caller else self._database.commit(writes))
                    except Conflict:
                        self._cache.forget(guild_id)
                    else:
                        self._cache.put(guild_id, after)
                        return after.server
        raise Conflict(f"server {guild_id}")
