"""Telling referees a secret that follows from what someone else did, and so cannot be a private reply."""

from bot.display.core import Reader
from bot.display.encounter.next_step import result
from bot.game.core import Outcome
from cogs.runtime.outbox import Outbox


async def alert_referees(outbox: Outbox, outcome: Outcome, actor: int) -> None:
    """By DM. Where DMs are closed, a card waits on their panel, and the rest until they next use the bot there."""
    encounter, referees = outcome.encounter, outcome.encounter.header.referees
    # Play has moved on with no referee at hand to be answered.
    unattended = actor not in referees and encounter.header.is_by_post
    secrets = [
        event for event in outcome.events if event.alerts_referees or (unattended and event.audience == "referee")
    ]
    for referee in (each for each in referees if secrets and each != actor):
        reader = Reader(referee, referee=True, encounter=encounter)
        for is_card in (False, True):
            if message := result([event for event in secrets if event.by_dm == is_card], reader):
                sent = await outbox.dm(referee, await outbox.prepare(message, encounter.guild_id))
                if not (sent or is_card):
                    outbox.hold(referee, encounter.channel_id, message)
