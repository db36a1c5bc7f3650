"""Showing and erasing what is stored about a person, and erasing a server."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial

from bot.game.campaign.books import Books
from bot.game.campaign.state import RosterEntry
from bot.game.core import Actor, Combatant, Header
from bot.game.privacy import CampaignPart, Dossier, EncounterPart, Eraser
from bot.service.caller import Caller
from bot.service.encounters import Encounters
from bot.service.servers import ATTEMPTS
from bot.store import privacy as store
from bot.store.database import Conflict

KEPT_DAYS = 30
DAY = 86_400


class Privacy:
    def __init__(self, encounters: Encounters) -> None:
        self._encounters, self._campaigns = encounters, encounters.campaigns
        self._database, self._servers = encounters.database, encounters.servers
        self._searching_everywhere = asyncio.Lock()

    async def dossier(self, caller: Caller) -> Dossier:
        dossier, user = Dossier(), caller.actor.user
        for head in (await self._campaigns.directory(caller.guild_id)).campaigns:
            if books := await self._campaigns.books(caller, head.id):
                own = [entry for entry in books.all(RosterEntry) if entry.player == user]
                named = await store.chronicle_naming(self._database, head.id, user)
                fights = sum(entry.fought is not None for entry in named)
                if books.is_referee or own or fights:
                    dossier.campaigns.append(CampaignPart(head.charter.name, books.is_referee, own, fights))
        for encounter_id, channel_id in await store.encounters_of(self._database, caller.guild_id):
            if traces := await store.traces_in(self._database, encounter_id, user):
                present = (Combatant.model_validate_json(row[1]) for row in traces.combatants if str(user) in row[1])
                referee = user in Header.model_validate_json(traces.header).referees
                actions = sum(row[1] == user for row in traces.log)
                characters = [c.name for c in present if c.player == user]
                dossier.encounters.append(EncounterPart(channel_id, referee, characters, actions))
        return dossier

    async def erase_person(self, actor: Actor, guild_id: int) -> list[int]:
        """Returns the channels whose encounters changed. If it is cut short, doing it again finishes it."""
        caller, name = Caller(actor, guild_id, 0), actor.name
        heads = (await self._campaigns.directory(guild_id)).campaigns
        rosters = [books for head in heads if (books := await self._campaigns.books(caller, head.id))]
        # A name that is on a roster is a character's own, which its player has borrowed.
        eraser = Eraser(actor.user, None if any(books.named(RosterEntry, name) for books in rosters) else name)
        channels = [
            channel_id
            for encounter_id, channel_id in await store.encounters_of(self._database, guild_id)
            if await self._erase_from_encounter(encounter_id, channel_id, eraser)
        ]
        for head in heads:
            await self._campaigns.change(caller, partial(self._erase_from_campaign, eraser), head.id)
            await self._database.commit([store.ledger_without_person(head.id, actor.user)])
        if str(actor.user) in (await self._servers.get(guild_id)).as_json():
            await self._servers.change(guild_id, eraser.model)
        return list(dict.fromkeys(channels))

    async def erase_person_everywhere(self, actor: Actor) -> list[int]:
        async with self._searching_everywhere:
            servers = await store.stored_servers(self._database)
            return [channel for guild_id in servers for channel in await self.erase_person(actor, guild_id)]

    async def _erase_from_encounter(self, encounter_id: int, channel_id: int, eraser: Eraser) -> bool:
        traces = await store.traces_in(self._database, encounter_id, eraser.user)
        if traces is None:
            return False
        async with self._encounters.held(channel_id):
            for attempt in range(ATTEMPTS):
                async with self._database.reserve(channel_id) if attempt else nullcontext():
                    if attempt:
                        traces = await store.traces_in(self._database, encounter_id, eraser.user)
                    if traces is None:
                        return False
                    rewrite = await asyncio.to_thread(store.without_person, traces, eraser.user, eraser.name)
                    try:
                        await self._database.commit([rewrite])
                    except Conflict:
                        continue
                    return True
        raise Conflict(f"encounter {encounter_id}")

    async def _erase_from_campaign(self, eraser: Eraser, books: Books) -> None:
        books.charter = eraser.model(books.charter)
        books.records = {key: eraser.model(record) for key, record in books.records.items()}
        for entry in await store.chronicle_naming(self._database, books.before.id, eraser.user):
            books.chronicle[entry.id] = eraser.model(entry)

    async def erase_server(self, guild_id: int) -> None:
        heads = (await self._campaigns.directory(guild_id)).campaigns
        channels = {channel_id for _, channel_id in await store.encounters_of(self._database, guild_id)}
        for watcher in self._encounters.erasure_watchers:
            watcher(guild_id)
        try:
            await self._database.commit([store.ServerErasure(guild_id)])
        finally:
            self._servers.forget(guild_id)
            self._encounters.forget(channels)
            for head in heads:
                self._campaigns.forget(head.id)

    def _is_long_ago(self, time: float) -> bool:
        return self._encounters.clock() >= time + KEPT_DAYS * DAY

    async def note_departure(self, guild_id: int) -> None:
        """The server's data is kept for `KEPT_DAYS` from now."""
        await self._database.commit([store.DepartureWrite(guild_id, int(self._encounters.clock()))])

    async def note_return(self, guild_id: int) -> None:
        await self._database.commit([store.DepartureWrite(guild_id, None)])

    async def purge(self, serves: Callable[[int], bool], has_bot: Callable[[int], bool]) -> int:
        """Erases the servers that have been gone long enough, and returns how many.

        It also catches up with those that removed the bot, or added it again, while it was not running.
        """
        left, erased = await store.departures(self._database), 0
        for guild_id in filter(serves, await store.stored_servers(self._database)):
            if has_bot(guild_id):
                if guild_id in left:
                    await self.note_return(guild_id)
            elif guild_id not in left:
                await self.note_departure(guild_id)
            elif self._is_long_ago(left[guild_id]) and self._is_long_ago(
                await store.last_played(self._database, guild_id)
            ):
                await self.erase_server(guild_id)
                erased += 1
        return erased
