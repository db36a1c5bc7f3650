"""simcord holds a command until every timer of the bot's that is due soon has rung, which would freeze the page."""

from contextlib import suppress
from contextvars import copy_context
from datetime import UTC, datetime

import simcord
from simcord.preview import Preview

from bot.service import dice_tally
from bot.service.caller import Caller
from cogs import privacy
from cogs.runtime.app import App
from cogs.runtime.timeouts import Timeouts

NEVER_SECONDS = 10**9


def put_off_housekeeping() -> None:
    dice_tally.BATCH_SECONDS = privacy.FIRST_PURGE_SECONDS = NEVER_SECONDS


class UnwatchedTimeouts(Timeouts):
    """Waits in the context in which it was made, where simcord does not count a timer as the bot's.

    The attack lands back in the bot's context, since simcord gives the two different clocks.
    """

    def __init__(self, app: App, preview: Preview) -> None:
        super().__init__(app.encounters, app.shards, app.outbox, app.boards, app.background)
        self._preview = preview
        self._outside = self._inside = copy_context()

    def set(self, channel_id: int, guild_id: int, due_at: float | None) -> None:
        self._preview.capture_time = datetime.now(UTC)  # what the page counts "in 20 seconds" from
        self._inside = copy_context()
        self._outside.copy().run(super().set, channel_id, guild_id, due_at)

    def _ring(self, caller: Caller) -> None:
        self._inside.copy().run(super()._ring, caller)
        self._background.start(self._redraw())

    async def _redraw(self) -> None:
        with suppress(simcord.SetupError):  # someone is acting, which redraws the page too
            await self._preview.refresh()
