"""Giving Discord the slash commands, when those that it has differ from the bot's own."""

import logging
from typing import Any

from discord import app_commands

from cogs.runtime.retry import FAILURES, describe, persist

log = logging.getLogger(__name__)

LAUNCH_COMMAND = 4
"""The type of an Activity's own command. Discord refuses a list that leaves it out."""
_COMPARED = (
    *("type", "name", "description", "options", "choices", "value", "required", "autocomplete", "contexts"),
    *("integration_types", "min_value", "max_value", "min_length", "max_length"),
)


def _essentials(described: object) -> object:
    """Discord adds fields of its own to what it is sent, and leaves out those that are empty or false."""
    if isinstance(described, dict):
        given = ((key, described.get(key)) for key in _COMPARED)
        return {key: _essentials(value) for key, value in given if value is not False and value not in (None, "", [])}
    return [_essentials(each) for each in described] if isinstance(described, list) else described


def _by_name(commands: list[Any]) -> dict[object, object]:
    return {(command["type"], command["name"]): _essentials(command) for command in commands}


async def register_commands(tree: app_commands.CommandTree[Any]) -> None:
    """A failure is only logged: the commands that Discord already has go on working."""
    http, application = tree.client.http, tree.client.application_id
    wanted: list[Any] = [command.to_dict(tree) for command in tree.get_commands()]
    try:
        present: list[Any] = await persist(lambda: http.get_global_commands(application))
        wanted += [command for command in present if command["type"] == LAUNCH_COMMAND]
        if _by_name(present) != _by_name(wanted):
            await persist(lambda: http.bulk_upsert_global_commands(application, wanted))
            log.info("Registered %d commands", len(wanted))
    except FAILURES as error:
        log.warning("Discord did not take the commands (%s). They are offered again at the next start", describe(error))
