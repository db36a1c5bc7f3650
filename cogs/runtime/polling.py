"""What a process looks at when others share its database.

Another process sets a deadline or stores a claim only on an interaction, which this one either hears too or missed
while it was not connected. So it looks for a while after each of those, and otherwise lets a hosted database sleep.
"""

import asyncio
import logging

from bot.service.encounters import Encounters
from bot.store.claims import KEPT_SECONDS, OldClaimsDelete
from bot.store.database import Conflict, Unavailable, Uncertain
from cogs.runtime.background import Background
from cogs.runtime.timeouts import Timeouts

log = logging.getLogger(__name__)

EVERY_SECONDS = 5
LOOKS = 12
"""Time enough for another process to finish what it has heard. One more look follows, once the last claim is old."""


class Polling:
    def __init__(self, encounters: Encounters, timeouts: Timeouts, background: Background) -> None:
        self._encounters = encounters
        self._timeouts = timeouts
        self._background = background
        self._timer: asyncio.TimerHandle | None = None
        self._left = 0
        self._stopped = False

    def wake(self) -> None:
        if not self._left:  # a look that is near is never put off, or steady play would prevent them all
            self._look_in(EVERY_SECONDS)
        self._left = LOOKS

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    def _look_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        if not self._stopped:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._ring)

    def _ring(self) -> None:
        if self._left:
            self._left -= 1
            self._look_in(EVERY_SECONDS if self._left else KEPT_SECONDS)
        self._background.start(self._look())

    async def _look(self) -> None:
        try:
            # The process that set a deadline may have gone since.
            await self._timeouts.resume()
            await self._encounters.database.commit([OldClaimsDelete(int(self._encounters.clock()))])
        except (Unavailable, Uncertain, Conflict):
            log.debug("The database is out of reach")
            self.wake()
