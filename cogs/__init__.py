"""Slash commands and buttons: parse, call the game, send. Every cog here is found by itself."""
