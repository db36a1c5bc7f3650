"""Slash commands and buttons: parse, call the game, send. Every cog here is found by itself."""

import bot  # noqa: F401 - it keeps the released import paths of this package working too
