"""Rosters and whole campaigns, in and out as files. The work is done in threads, a piece at a time."""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from bot.files.campaign import adoption, restoring, unpacking
from bot.files.campaign.archive import Archive
from bot.files.campaign.packing import Packer
from bot.files.campaign.vetting import Contents
from bot.files.roster import importing
from bot.game.campaign.books import Books
from bot.game.campaign.state import Campaign, CampaignRecord
from bot.game.core import Server
from bot.rules import house
from bot.rules.core import Refusal
from bot.service.caller import Caller
from bot.service.campaigns import Campaigns
from bot.service.keyed import Locks
from bot.service.servers import ATTEMPTS, Servers
from bot.store import campaign_drafts as drafts
from bot.store import campaigns as store
from bot.store.database import Conflict, Database, Worded

AT_ONCE = 2
"""Files in hand, which bounds the memory that they take. A server has one at a time."""


@dataclass(frozen=True)
class Arrival:
    books: Books
    """Without their records. While the charter awaits a file, the campaign is only a draft."""
    head: Archive
    entries: int
    """Of the roster."""


class Transfers:
    def __init__(self, database: Database, servers: Servers, campaigns: Campaigns) -> None:
        self._database, self._servers, self._campaigns = database, servers, campaigns
        self._turns, self._places = Locks(), asyncio.Semaphore(AT_ONCE)

    async def import_roster(
        self, caller: Caller, content: bytes, language: str = ""
    ) -> tuple[Books, importing.Imported]:
        """It is worked out on a copy of the books, and again under their lock only if they have changed since."""
        async with self._turns[caller.guild_id], self._places:
            asked, generator = await self._campaigns.require(caller), self._campaigns.generator
            asked.require_referee("import")
            file = await asyncio.to_thread(importing.read_file, asked, content, language)
            trial = await self._campaigns.require(caller, asked.before.id)
            basis = _basis(trial)
            result = await asyncio.to_thread(importing.import_file, trial, file, generator)

            async def take(books: Books) -> importing.Imported:
                books.require_referee("import")
                if _basis(books) != basis:
                    return await asyncio.to_thread(importing.import_file, books, file, generator)
                books.records = dict(trial.records)
                books.amend(last_id=trial.charter.last_id)
                return result

            return await self._campaigns.change(caller, take, asked.before.id)

    async def export_campaign(self, caller: Caller) -> tuple[Books, list[tuple[str, bytes]]]:
        """Everything in it as of one version, as the names and contents of files."""
        async with self._turns[caller.guild_id], self._places:
            for _ in range(ATTEMPTS):
                books = await self._campaigns.require(caller)
                books.require_referee("export it")
                key, packer = books.before.id, await asyncio.to_thread(Packer, books)
                # The lists only grow, except that undoing the end of a fight takes back its page and its wounds.
                async for entries in store.chronicle_texts(self._database, key, books.charter.last_id):
                    await asyncio.to_thread(packer.add, "chronicle", entries)
                if (await self._campaigns.require(caller, key)).records != books.records:
                    continue
                async for postings in store.ledger_pages(self._database, key, books.charter.last_entry):
                    await asyncio.to_thread(packer.add, "ledger", (posting.as_json() for posting in postings))
                await self._campaigns.require(caller, key)  # it was not deleted meanwhile
                return books, await asyncio.to_thread(packer.files)
        raise Conflict(f"a campaign of server {caller.guild_id}")

    async def import_campaign(self, caller: Caller, content: bytes, name: str | None = None) -> Arrival:
        """Nobody sees the campaign until all of its last file is stored."""
        async with self._turns[caller.guild_id], self._places:
            file = await asyncio.to_thread(unpacking.unpack, content)
            head = file.head
            house.adopt(head.charter.house_rules)  # its stat lines were written under them
            draft = await (self._awaiting(caller, head) if head.is_sequel else self._blank(caller, head, name))
            _, adopt = await self._admitted(caller, head, draft.charter.name)
            contents = await asyncio.to_thread(unpacking.vetted, file)
            if not head.is_sequel:
                for abandoned in await drafts.drafts_of(self._database, caller.guild_id):
                    await drafts.discard(self._database, abandoned.id)
                await self._database.commit([drafts.opening(draft)])
            try:
                await self._fill(draft, file, adopt(await self._servers.get(caller.guild_id)))
                draft = replace(draft, charter=restoring.taken_in(draft.charter, contents))
                if head.is_sequel and not draft.charter.awaited:
                    contents = await self._contents_of(draft)
                return Arrival(await self._finish(caller, draft, head), head, contents.entries)
            except Exception:
                await drafts.discard(self._database, draft.id)
                raise

    async def discard_drafts(self, servers: Mapping[int, int]) -> None:
        """Those that an earlier run left. `servers` gives each one's server, by its id."""
        for draft_id, guild_id in servers.items():
            async with self._turns[guild_id]:
                await drafts.discard(self._database, draft_id)

    async def _blank(self, caller: Caller, head: Archive, name: str | None) -> Campaign:
        assert caller.interaction_id
        name = (await self._campaigns.directory(caller.guild_id)).free_name(name or head.charter.name)
        return Campaign(caller.interaction_id, caller.guild_id, 0, restoring.begun(head, name, caller.actor.user))

    async def _awaiting(self, caller: Caller, head: Archive) -> Campaign:
        assert head.instalment
        for draft in await drafts.drafts_of(self._database, caller.guild_id):
            if draft.version == 0 and restoring.awaits(draft.charter, head, caller.actor.user):
                return draft
        raise Refusal(
            f"That is file {head.instalment.part} of an export, and no import of yours awaits it. Begin with file 1."
        )

    async def _admitted(self, caller: Caller, head: Archive, name: str) -> tuple[list[int], Callable[[Server], Server]]:
        """If the caller may found it just now: the channels that it takes, and what it does to the server."""
        directory, server = await self._campaigns.directory(caller.guild_id), await self._servers.get(caller.guild_id)
        directory.require_importer(caller.actor, server, head.charter)
        directory.require_founder(caller.actor, server)
        directory.free_name(name)
        channels = [caller.channel_id] * directory.may_take(caller.actor, caller.channel_id, caller.parent_id)
        first = not directory.campaigns
        return channels, partial(adoption.adopted, archive=head, first=first, by_manager=caller.actor.manager)

    async def _fill(self, draft: Campaign, file: unpacking.Unpacked, server: Server) -> None:
        batches = _batches(draft.id, file, server)
        try:
            while rows := await asyncio.to_thread(next, batches, None):
                await self._database.commit([rows])
        except Conflict as error:
            raise Refusal("That file clashes with what was imported before it. Begin again with file 1.") from error

    async def _contents_of(self, draft: Campaign) -> Contents:
        """Each file was vetted alone, and the limits are those of all together."""
        contents = Contents()
        async for texts in store.record_texts(self._database, draft.id):
            await asyncio.to_thread(contents.add_records, map(CampaignRecord.model_validate_json, texts))
        return contents

    async def _finish(self, caller: Caller, draft: Campaign, head: Archive) -> Books:
        server = await self._servers.get(caller.guild_id)
        if draft.charter.awaited:
            await self._database.commit([drafts.pausing(draft)])
            return Books(draft, caller.actor, server)
        channels, adopt = await self._admitted(caller, head, draft.charter.name)
        try:
            server = await self._servers.change(caller.guild_id, adopt, [drafts.finishing(draft, channels)], caller)
        except Conflict:
            await self._admitted(caller, head, draft.charter.name)  # its name may just have been taken
            raise
        books = Books(replace(draft, version=1), caller.actor, server)
        books.channels += channels
        return books


def _basis(books: Books) -> object:
    """All that a roster's import depends on."""
    charter = books.charter
    return books.before.records, books.before.fights, charter.rules, charter.house_rules, charter.last_id, books.server


def _batches(draft_id: int, file: unpacking.Unpacked, server: Server) -> Iterator[Worded]:
    settler = adoption.Settler(server, file.head)
    yield from (drafts.filling(draft_id, records=map(settler.settled, batch)) for batch in file.records)
    yield from (drafts.filling(draft_id, chronicle=batch) for batch in file.chronicle)
    yield from (drafts.filling(draft_id, ledger=batch) for batch in file.ledger)
