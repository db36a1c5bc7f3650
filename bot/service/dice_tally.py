"""Counts each server's dice in memory, and writes them in batches."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable, Coroutine

from bot.rules.core import Dice
from bot.store.database import Database, Unavailable, Uncertain
from bot.store.dice_tally import TallyWrite, load_tally

log = logging.getLogger(__name__)
BATCH_SECONDS = 300


class DiceTally:
    def __init__(self, database: Database, in_background: Callable[[Coroutine[object, object, None]], None]) -> None:
        self._database = database
        self._in_background = in_background
        self._unwritten: dict[int, Counter[int]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._writing = asyncio.Lock()

    def count(self, guild_id: int, dice: Dice) -> None:
        """Secret dice are never counted: batch or no batch, two looks at the tally could be subtracted."""
        if guild_id and dice.generated and not dice.secret:
            self._add(guild_id, dice.generated)

    def _add(self, guild_id: int, faces: Counter[int]) -> None:
        self._unwritten.setdefault(guild_id, Counter()).update(faces)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(
                BATCH_SECONDS, lambda: self._in_background(self.write())
            )

    def forget(self, guild_id: int) -> None:
        self._unwritten.pop(guild_id, None)

    async def faces(self, guild_id: int) -> Counter[int]:
        async with self._writing:
            return await load_tally(self._database, guild_id) + self._unwritten.get(guild_id, Counter())

    async def write(self) -> None:
        async with self._writing:
            self._stop_timer()
            batch, self._unwritten = self._unwritten, {}
            if not batch:
                return
            try:
                await self._database.commit([TallyWrite(guild_id, batch[guild_id]) for guild_id in sorted(batch)])
            except Unavailable as error:
                log.warning("The dice tally could not be written, and waits for the next batch: %s", error)
                for guild_id, faces in batch.items():
                    self._add(guild_id, faces)
            except Uncertain as error:
                log.warning("A batch of the dice tally may be lost: %s", error)

    async def close(self) -> None:
        await self.write()
        self._stop_timer()

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None
