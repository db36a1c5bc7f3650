"""The one error boundary, for commands and buttons."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress

from discord import app_commands

from bot.display import reference
from bot.display.core import Tone, notice
from bot.display.encounter.next_step import with_next_step
from bot.game.core import Encounter, Stale
from bot.rules.core import Refusal
from bot.service.encounters import Repeated
from bot.store.database import Conflict, Unavailable
from cogs.runtime.responder import Responder

log = logging.getLogger(__name__)


async def report(error: Exception, responder: Responder, current: Callable[[], Awaitable[Encounter | None]]) -> None:
    """`current` finds the encounter that a refusal's button would act on."""
    if isinstance(error, Repeated):
        return responder.abandon()
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        error = Refusal("That command has changed since Discord last showed it to you. Restart Discord, and try again.")
    if isinstance(error, Refusal):
        encounter = None
        with suppress(Exception):  # the refusal stands, whatever is wrong with the database
            encounter = await current()
        message = reference.refusal(error, encounter.id if encounter else 0)
        # Whoever pressed an old button is looking for the next step.
        return await responder.remark(
            with_next_step(message, encounter, responder.user) if encounter and isinstance(error, Stale) else message
        )
    error_id = secrets.token_hex(4)
    log.error("Error %s", error_id, exc_info=error)
    if isinstance(error, Unavailable | Conflict) and not responder.answered:
        text = "The bot cannot reach its database just now, so nothing was changed. Try again in a moment."
    else:
        text = "Something went wrong in the bot. `/encounter log` shows whether that was recorded."
    return await responder.remark(
        notice(f"{text} If it goes on, give whoever runs the bot this id: `{error_id}`", Tone.HIT)
    )
