"""Turning the pages of a list that is too long to load whole."""

from dataclasses import replace

from bot.display.message import Argument, Button, Message


def older_and_newer(message: Message, page: int, verb: str, *args: Argument, more: bool) -> Message:
    buttons = [Button("Older", verb, (*args, page + 1))] * more + [Button("Newer", verb, (*args, page - 1))] * (
        page > 0
    )
    return replace(message, rows=[buttons] if buttons else [])
