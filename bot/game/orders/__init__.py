"""Turns that run themselves: standing orders, the bot as a player, being done, deadlines, and having no referee."""
