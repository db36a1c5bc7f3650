"""Discord may deliver an interaction twice, even across a restart. Its change is applied once."""

from collections.abc import Sequence

from bot.service.caller import Caller
from bot.store.applied import AppliedWrite, was_applied
from bot.store.database import Conflict, Database, Write


class Repeated(Exception):
    """The first delivery was played, and answers it."""


async def commit_once(database: Database, caller: Caller, change: Sequence[Write]) -> None:
    """For campaigns and servers. An encounter's log does the same for its actions."""
    if caller.interaction_id is None:
        return await database.commit(change)
    try:
        return await database.commit([AppliedWrite(caller.interaction_id, caller.guild_id), *change])
    except Conflict as conflict:
        if await was_applied(database, caller.interaction_id):
            raise Repeated from conflict
        raise
