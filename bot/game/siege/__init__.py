"""Engines, walls and ships in an encounter."""
