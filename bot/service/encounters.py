"""Every change to an encounter: lock the channel, play the action, commit, and only then remember it."""

import asyncio
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial

from bot.game.campaign import enrolment, standing
from bot.game.campaign.books import Books, CampaignAction, CampaignContext
from bot.game.campaign.reversal import CampaignReversal, require_its_referee, reversal_of, reverse
from bot.game.core import Action, Context, Encounter, Outcome, Right, Scene, Stale, View
from bot.game.encounter import consent, history
from bot.game.encounter.start_and_end import Start, blank
from bot.game.play import play
from bot.rules.combat.saves import D20
from bot.rules.core import Dice, Refusal, read_typed
from bot.rules.house import house_rules
from bot.service.caller import Caller
from bot.service.campaigns import Campaigns
from bot.service.heavy import aside_if, is_crowded, is_long
from bot.service.keyed import Cache, Locks
from bot.service.once import Repeated as Repeated
from bot.service.servers import ATTEMPTS, Servers
from bot.store import encounters as store
from bot.store.campaigns import CampaignWrite
from bot.store.database import Conflict, Database, Worded, Write
from bot.store.encounters import EncounterWrite, LogEntry, Stored

CACHED_COMBATANTS = 6_000
NO_ENCOUNTER = "There is no encounter in this channel. Start one with /encounter start, and you are its referee."

Ahead = Callable[[Outcome], object] | None
"""Shown an outcome while it is being stored, to get ready for it. It may yet fail, so nothing may be announced."""


@dataclass(frozen=True)
class Step:
    """A played action, and where it leaves the undo and redo stacks."""

    before: Encounter
    outcome: Outcome
    label: str
    undo_at: int | None = None
    redo_at: int | None = None
    below: int | None = None
    origin: int | None = None
    books: Books | None = None
    """The campaign, as the action left it."""
    undone: CampaignReversal | None = None


class Encounters:
    def __init__(
        self,
        database: Database,
        servers: Servers,
        generator: random.Random | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.database = database
        self.servers = servers
        self.generator = generator or random.SystemRandom()
        self.clock = clock
        self.campaigns = Campaigns(database, servers, self.generator, lambda: self.clock())
        self.dice_watchers: list[Callable[[int, Dice], None]] = []
        """Told of a server's dice once their result stands."""
        self.erasure_watchers: list[Callable[[int], None]] = []
        """Told of a server whose data is being erased, so that they write no more of it."""
        self._cache: Cache[Stored | None] = Cache(CACHED_COMBATANTS, _weight)
        self._locks = Locks()

    async def latest(self, channel_id: int) -> Encounter | None:
        """The open encounter, or else the last one."""
        stored = await self._stored(channel_id)
        return stored.encounter if stored else None

    async def current(self, channel_id: int) -> Encounter | None:
        encounter = await self.latest(channel_id)
        return encounter if encounter and encounter.header.open else None

    async def located(self, caller: Caller) -> Caller:
        """A button in a DM acts in its encounter's channel."""
        if caller.guild_id or caller.encounter_id is None:
            return caller
        channel_id = await store.channel_of(self.database, caller.encounter_id)
        encounter = await self.latest(channel_id) if channel_id else None
        if encounter is None:
            raise Stale("That button is out of date: its encounter is gone.")
        return replace(caller, guild_id=encounter.guild_id, channel_id=encounter.channel_id)

    async def require(self, caller: Caller, *, even_ended: bool = False) -> Encounter:
        return _require(await self._stored(caller.channel_id), caller, even_ended=even_ended).encounter

    async def to_read(self, caller: Caller) -> Encounter:
        """The encounter that a button belongs to, however long ago it ended here. Otherwise the channel's last."""
        latest = await self.latest(caller.channel_id)
        if caller.encounter_id is None or (latest and latest.id == caller.encounter_id):
            return await self.require(caller, even_ended=True)
        earlier = await store.one_in(self.database, caller.channel_id, caller.encounter_id)
        return _require(earlier, caller, even_ended=True).encounter

    async def context(self, caller: Caller, rolled: str | None = None) -> Context:
        dice = Dice(self.generator, () if rolled is None else read_typed(rolled, D20))
        return Context(caller.actor, dice, await self.servers.get(caller.guild_id), self.clock())

    def count_dice(self, caller: Caller, dice: Dice) -> None:
        for watcher in self.dice_watchers:
            watcher(caller.guild_id, dice)

    async def start(self, caller: Caller, action: Start, rolled: str | None = None) -> Outcome:
        async def decide(stored: Stored | None, context: Context) -> Step:
            if stored and stored.encounter.header.open:
                raise Refusal(
                    "This channel already has an encounter. See it with /encounter status, have its referee "
                    "finish it with /encounter end, or start yours in a thread."
                )
            assert caller.interaction_id
            empty = blank(caller.interaction_id, caller.guild_id, caller.channel_id, caller.actor)
            house = (await self.campaigns.usual(caller)).house_rules
            empty = replace(empty, header=empty.header.but(house_rules=house))
            outcome, books = await self._play(caller, empty, action, context)
            return Step(empty, outcome, action.label, books=books)

        return await self._change(caller, decide, rolled)

    async def act(
        self,
        caller: Caller,
        action: Action,
        rolled: str | None = None,
        ahead: Ahead = None,
        *,
        even_ended: bool = False,
    ) -> Outcome:
        async def decide(found: Stored | None, context: Context) -> Step:
            stored = _require(found, caller, even_ended=even_ended)
            outcome, books = await self._play(caller, stored.encounter, action, context)
            version = outcome.encounter.version
            if any(event.is_a_request for event in outcome.events[-1:]):  # there is nothing in it to take back
                return Step(stored.encounter, outcome, action.label, stored.undo_at, stored.redo_at)
            return Step(stored.encounter, outcome, action.label, version, below=stored.undo_at, books=books)

        return await self._change(caller, decide, rolled, ahead)

    async def can_reverse(self, caller: Caller) -> tuple[bool, bool]:
        """Whether there is anything to undo, and anything to redo."""
        stored = _require(await self._stored(caller.channel_id), caller, even_ended=True)
        return stored.undo_at is not None, stored.redo_at is not None

    async def reverse(self, caller: Caller, *, redo: bool, seen: int | None = None) -> Outcome:
        """Undo and redo mirror each other: each pops one stack and pushes on the other.

        `seen` is the version at which a button was made, so that it never reverses a later action.
        """
        deed: consent.Deed = "redo" if redo else "undo"

        async def decide(found: Stored | None, context: Context) -> Step:
            stored = _require(found, caller, even_ended=True)
            encounter, top = stored.encounter, stored.redo_at if redo else stored.undo_at
            if not encounter.header.is_unrefereed:
                View(encounter.header, encounter.combatants, caller.actor).require_referee(deed)
            if seen not in (None, encounter.version):
                raise Stale(f"That button is out of date: something has happened since, which it would {deed} instead.")
            if top is None:
                raise Refusal(f"There is nothing to {deed}.")
            if encounter.header.is_unrefereed and not consent.all_agree(asking := Scene(encounter, context), deed):
                return Step(encounter, asking.outcome(), f"request to {deed}", stored.undo_at, stored.redo_at)
            entry = await store.log_entry(self.database, encounter.id, top)
            origin = entry if entry.origin == top else await store.log_entry(self.database, encounter.id, entry.origin)
            restore = partial(
                history.restore, encounter, entry.previous, entry.label, origin.events, context, redo=redo
            )
            with house_rules(encounter.header.house_rules):
                outcome = await aside_if(is_crowded(encounter), restore)
            step, pushed = Step(encounter, outcome, entry.label, origin=entry.origin), outcome.encounter.version
            if undone := entry.previous.campaign:
                step = replace(step, books=await self._take_back(caller, step, undone, deed), undone=undone)
            if redo:
                return replace(step, undo_at=pushed, redo_at=entry.below, below=stored.undo_at)
            return replace(step, undo_at=entry.below, redo_at=pushed, below=stored.redo_at)

        return await self._change(caller, decide, None)

    @asynccontextmanager
    async def held(self, channel_id: int) -> AsyncIterator[None]:
        """For a change to the channel's rows that is no action."""
        async with self._locks[channel_id]:
            try:
                yield
            finally:
                self._cache.forget(channel_id)

    def forget(self, channels: Iterable[int]) -> None:
        for channel_id in channels:
            self._cache.forget(channel_id)

    async def _play(
        self, caller: Caller, encounter: Encounter, action: Action, context: Context
    ) -> tuple[Outcome, Books | None]:
        if context.server.ranks:
            context = replace(context, server=standing.server_for(encounter.header, context.server))
        if not isinstance(action, CampaignAction):
            return await aside_if(is_crowded(encounter), play, encounter, action, context), None
        bound = enrolment.campaign_id_of(encounter.header)
        books = await self.campaigns.books(caller, bound)
        if books is None and bound:  # its campaign has been deleted
            books = await self.campaigns.books(caller)
        # Whoever brings a monster in learns its deck, and these are the only actions that bring one in.
        keeper = (await self.campaigns.credentials(caller)).may(Right.KEEP_SECRETS)
        if not keeper:
            context = replace(context, server=context.server.without_secrets())
        # Any of them may bring in or send home a crowd.
        wider = CampaignContext(**vars(context), books=books, keeper=keeper)
        # The roster may name gear that has been added since the encounter began.
        with house_rules((books.charter if books else encounter.header).house_rules):
            return await asyncio.to_thread(play, encounter, action, wider), books

    async def _take_back(self, caller: Caller, step: Step, undone: CampaignReversal, deed: str) -> Books | None:
        books = await self.campaigns.books(caller, undone.campaign)
        if books:
            require_its_referee(books, undone, step.before.header.referees, deed)
            was, now = (enrolment.held_by(each, undone.campaign) for each in (step.before, step.outcome.encounter))
            reverse(books, undone, now - was, deed)
        return books

    async def _campaign_after(self, caller: Caller, step: Step, previous: history.Previous) -> Books | None:
        """An action that brings no roster entry in and takes none out costs no query here."""
        before, after, books = step.before, step.outcome.encounter, step.books
        if books is None and enrolment.moves_entries(before, after, list(previous.combatants)):
            campaign = enrolment.campaign_id_of(after.header) or enrolment.campaign_id_of(before.header)
            books = await self.campaigns.books(caller, campaign)
        if books:
            enrolment.hold_to_fight(books, before, after)
        return books

    async def _change(
        self,
        caller: Caller,
        decide: Callable[[Stored | None, Context], Awaitable[Step]],
        rolled: str | None,
        ahead: Ahead = None,
    ) -> Outcome:
        async with self._locks[caller.channel_id]:
            campaign = None
            for attempt in range(ATTEMPTS):
                async with self.campaigns.reserved(campaign, caller.channel_id) if attempt else nullcontext():
                    context = await self.context(caller, rolled)
                    step = await decide(await self._stored(caller.channel_id), context)
                    settled = not step.outcome.recorded or await self._commit(caller, step, ahead)
                if settled:
                    self.count_dice(caller, context.dice)
                    return step.outcome
                campaign = step.books.before.id if step.books else enrolment.campaign_id_of(step.before.header)
        raise Conflict(f"channel {caller.channel_id}")

    async def _commit(self, caller: Caller, step: Step, ahead: Ahead) -> bool:
        """False if another process got there first."""
        after, version = step.outcome.encounter, step.outcome.encounter.version
        stored = Stored(after, step.undo_at, step.redo_at)
        previous = history.previous_values(step.before, after)
        books = await self._campaign_after(caller, step, previous)
        change = books.change() if books else None
        if books and change:
            previous = previous.but(campaign=reversal_of(books, step.undone))
        entry = LogEntry(
            version, caller.actor.user, step.label, step.outcome.events, previous, step.below, step.origin or version
        )
        void = not (after.header.open or after.combatants) and not await store.had_anyone(self.database, after.id)
        writes: list[Write] = [EncounterWrite(stored, entry, caller.interaction_id, void)]
        writes += [CampaignWrite(change)] if change else []
        if is_long(step.outcome):
            writes, ahead = [await asyncio.to_thread(Worded.of, writes)], None
        meanwhile = partial(ahead, step.outcome) if ahead else None
        try:
            await self.database.commit(writes, meanwhile)
        except BaseException as error:
            # Whether it was written may be unknown, so the next action reads the database.
            self._cache.forget(caller.channel_id)
            if not isinstance(error, Conflict):
                raise
            if caller.interaction_id and await store.was_played(self.database, caller.interaction_id):
                raise Repeated from error
            return False
        if void:  # the channel's last encounter is the one before it again
            self._cache.forget(caller.channel_id)
        else:
            self._cache.put(caller.channel_id, stored)
        if change:
            self.campaigns.remember(change.campaign)
        return True

    async def _stored(self, channel_id: int) -> Stored | None:
        check = self.database.shared and channel_id in self._cache
        stored = await self._cache.get(channel_id, lambda: store.latest_in(self.database, channel_id))
        held = stored and (stored.encounter.id, stored.encounter.version)
        if check and held != await store.latest_version_in(self.database, channel_id):
            self._cache.forget(channel_id)
            return await self._stored(channel_id)
        return stored


def _weight(stored: Stored | None) -> int:
    return 1 + len(stored.encounter.combatants) if stored else 1


def _require(stored: Stored | None, caller: Caller, *, even_ended: bool = False) -> Stored:
    present = stored and (even_ended or stored.encounter.header.open) and stored.encounter.guild_id == caller.guild_id
    if caller.encounter_id is not None and not (stored and present and stored.encounter.id == caller.encounter_id):
        raise Stale("That button is out of date: its encounter has ended.")
    if stored is None or not present:
        raise Refusal(NO_ENCOUNTER)
    return stored
