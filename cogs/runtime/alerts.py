"""Telling referees a secret that follows from what someone else did, and so cannot be a private reply."""

from bot.display.core import Reader
from bot.display.encounter.next_step import result
from bot.game.core import Outcome
from cogs.runtime.outbox import Outbox


async def alert_referees(outbox: Outbox, outcome: Outcome, actor: int) -> None:
    """By DM. Where DMs are closed, it waits until they next use the bot in that channel."""
    encounter, events = outcome.encounter, [event for event in outcome.events if event.alerts_referees]
    for referee in encounter.header.referees if events else ():
        message = result(events, Reader(referee, referee=True, encounter=encounter))
        if (
            message
            and referee != actor
            and not await outbox.dm(referee, await outbox.prepare(message, encounter.guild_id))
        ):
            outbox.hold(referee, encounter.channel_id, message)
