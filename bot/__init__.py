"""A Discord bot that referees Chainmail combat."""

from bot.moved import keep_old_paths

keep_old_paths()
