"""Every change to a campaign outside an encounter: lock, apply, commit, and only then remember it."""

import inspect
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, nullcontext
from typing import TypeVar, cast, overload

from bot.game.campaign.books import Books
from bot.game.campaign.charter import Directory
from bot.game.campaign.state import Campaign, Charter
from bot.game.core import Credentials, Server, Stale
from bot.rules.core import Refusal
from bot.rules.house import adopt
from bot.rules.ruleset import find_ruleset
from bot.service.caller import Caller
from bot.service.heavy import aside_if
from bot.service.keyed import Cache, Locks
from bot.service.once import commit_once
from bot.service.servers import ATTEMPTS, Servers
from bot.store import campaigns as store
from bot.store.database import Conflict, Database

T = TypeVar("T")
CACHED_RECORDS = 50_000
MANY_RECORDS = 200


class Campaigns:
    """Each use reads the server's directory, whose versions say whether a cached campaign is still current."""

    def __init__(
        self, database: Database, servers: Servers, generator: random.Random, clock: Callable[[], float]
    ) -> None:
        self._database, self._servers, self._clock = database, servers, clock
        self.generator = generator
        self._cache: Cache[Campaign | None] = Cache(CACHED_RECORDS, lambda each: 1 + len(each.records) if each else 1)
        self._locks, self._retrying = Locks(), Locks()

    async def directory(self, guild_id: int) -> Directory:
        return await store.directory_of(self._database, guild_id)

    async def credentials(self, caller: Caller) -> Credentials:
        """As a member of the server, apart from any one campaign or encounter."""
        directory, server = await self.directory(caller.guild_id), await self._servers.get(caller.guild_id)
        return directory.credentials(caller.actor, server)

    async def charter_of(self, caller: Caller) -> Charter | None:
        campaign = (await self.directory(caller.guild_id)).of_channel(caller.channel_id, caller.parent_id)
        return campaign.charter if campaign else None

    async def usual(self, caller: Caller) -> Charter | Server:
        """Whichever gives the ruleset and the house rules that an encounter here would begin under."""
        return await self.charter_of(caller) or await self._servers.get(caller.guild_id)

    async def usual_rules(self, caller: Caller) -> str:
        return (await self.usual(caller)).rules

    def remember(self, campaign: Campaign) -> None:
        self._cache.put(campaign.id, campaign)

    def forget(self, campaign_id: int) -> None:
        self._cache.forget(campaign_id)

    @asynccontextmanager
    async def reserved(self, campaign_id: int | None, channel_id: int | None = None) -> AsyncIterator[None]:
        """Changes that have lost a race take turns, in this process and among processes, so that none starves."""
        # The lock comes first, so that nobody waits for it while holding one of the database's few connections.
        async with (
            self._retrying[campaign_id] if campaign_id else nullcontext(),
            self._database.reserve(channel_id) if channel_id else nullcontext(),
            self._database.reserve(campaign_id, "campaign") if campaign_id else nullcontext(),
        ):
            yield

    async def books(self, caller: Caller, campaign_id: int | None = None) -> Books | None:
        """Of the channel's campaign, unless another of this server is named."""
        directory = await self.directory(caller.guild_id)
        head = (
            directory.by_id(campaign_id) if campaign_id else directory.of_channel(caller.channel_id, caller.parent_id)
        )
        if head is None:
            return None
        campaign = await self._cache.get(head.id, lambda: store.load(self._database, head.id))
        if campaign is None or campaign.version < head.version:
            self.forget(head.id)
            campaign = await self._cache.get(head.id, lambda: store.load(self._database, head.id))
        return await self._opened(campaign, caller) if campaign else None

    async def _opened(self, campaign: Campaign, caller: Caller) -> Books:
        return Books(campaign, caller.actor, await self._servers.get(caller.guild_id), self._clock())

    async def require(self, caller: Caller, campaign_id: int | None = None) -> Books:
        """From here on the task follows the campaign's house rules, under which its stat lines were written."""
        if books := await self.books(caller, campaign_id):
            adopt(books.charter.house_rules)
            return books
        if campaign_id:
            raise Stale("That button is out of date: its campaign is gone.")
        raise Refusal("This server has no campaign. Begin one with /campaign create, and you are its referee.")

    @overload
    async def change(
        self, caller: Caller, change: Callable[[Books], Awaitable[T]], campaign_id: int | None = None
    ) -> tuple[Books, T]: ...
    @overload
    async def change(
        self, caller: Caller, change: Callable[[Books], T], campaign_id: int | None = None
    ) -> tuple[Books, T]: ...
    async def change(
        self, caller: Caller, change: Callable[[Books], Awaitable[T] | T], campaign_id: int | None = None
    ) -> tuple[Books, T]:
        """`change` checks who is asking. It may run again, if a fight or another process got there first."""
        async with self._locks[caller.guild_id]:
            contested = None
            for _ in range(ATTEMPTS):
                async with self.reserved(contested):
                    books = await self.require(caller, contested or campaign_id)
                    result = await aside_if(len(books.records) > MANY_RECORDS, change, books)
                    done = cast(T, await result if inspect.isawaitable(result) else result)
                    if await self._commit(caller, books):
                        return books, done
                contested = books.before.id
        raise Conflict(f"a campaign of server {caller.guild_id}")

    async def _commit(self, caller: Caller, books: Books) -> bool:
        if change := books.change():
            try:
                await commit_once(self._database, caller, [store.CampaignWrite(change)])
            except Conflict:
                return False
            self.remember(change.campaign)
        return True

    async def found(self, caller: Caller, name: str, rules: str | None) -> Books:
        """A new campaign. It takes the caller's channel, unless another referee's campaign has that."""
        assert caller.interaction_id
        async with self._locks[caller.guild_id]:
            for _ in range(ATTEMPTS):
                directory, server = await self.directory(caller.guild_id), await self._servers.get(caller.guild_id)
                directory.require_founder(caller.actor, server)
                key = find_ruleset(rules or server.rules).key
                charter = Charter(name=directory.free_name(name), rules=key, referees=(caller.actor.user,))
                charter = charter.but(house_rules=server.house_rules)
                books = await self._opened(Campaign(caller.interaction_id, caller.guild_id, 0, charter), caller)
                if directory.may_take(caller.actor, caller.channel_id, caller.parent_id):
                    books.channels.append(caller.channel_id)
                if await self._commit(caller, books):
                    return books
        raise Conflict(f"a campaign of server {caller.guild_id}")

    async def use(self, caller: Caller, typed: str) -> Books:
        directory = await self.directory(caller.guild_id)

        def take_channel(books: Books) -> None:
            books.require_referee("give it a channel")
            directory.require_channel(caller.actor, caller.channel_id, caller.parent_id)
            books.channels.append(caller.channel_id)

        return (await self.change(caller, take_channel, directory.find(typed).id))[0]

    async def delete(self, caller: Caller, campaign_id: int) -> Books:
        async with self._locks[caller.guild_id]:
            for _ in range(ATTEMPTS):
                books = await self.require(caller, campaign_id)
                books.require_referee("delete it")
                try:
                    await commit_once(self._database, caller, [store.CampaignDeletion(books.before)])
                except Conflict:
                    continue
                self.forget(campaign_id)
                return books
        raise Conflict(f"campaign {campaign_id}")
