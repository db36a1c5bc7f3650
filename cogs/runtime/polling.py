"""What a process looks at every few seconds when others share its database."""

import asyncio
import logging

from bot.service.encounters import Encounters
from bot.store.claims import OldClaimsDelete
from bot.store.database import Conflict, Unavailable, Uncertain
from cogs.runtime.background import Background
from cogs.runtime.shards import Shards
from cogs.runtime.timeouts import Timeouts

log = logging.getLogger(__name__)

EVERY_SECONDS = 5


class Polling:
    def __init__(self, encounters: Encounters, shards: Shards, timeouts: Timeouts, background: Background) -> None:
        self._encounters = encounters
        self._shards = shards
        self._timeouts = timeouts
        self._background = background
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(EVERY_SECONDS, lambda: self._background.start(self._go()))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _go(self) -> None:
        self.start()
        try:
            # The process that set a deadline may have gone since.
            await self._timeouts.resume()
            if self._shards.leads:
                await self._encounters.database.commit([OldClaimsDelete(int(self._encounters.clock()))])
        except (Unavailable, Uncertain, Conflict):
            log.debug("The database is out of reach")
