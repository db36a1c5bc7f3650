"""Battles on the page, and the panel that hands out their commands."""
