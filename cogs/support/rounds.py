"""What a process looks at every few seconds when others share its database."""

import asyncio
import logging
from typing import TYPE_CHECKING

from bot.store.claims import OldClaimsDelete
from bot.store.database import Conflict, Unavailable, Uncertain

if TYPE_CHECKING:
    from cogs.support.app import App

log = logging.getLogger(__name__)

EVERY_SECONDS = 5


class Rounds:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(EVERY_SECONDS, lambda: self._app.in_background(self._go()))

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def _go(self) -> None:
        self.start()
        try:
            # The process that set a deadline may have gone since.
            await self._app.timeouts.resume()
            if self._app.shards.leads:
                await self._app.database.commit([OldClaimsDelete(int(self._app.encounters.clock()))])
        except (Unavailable, Uncertain, Conflict):
            log.debug("The database is out of reach")
