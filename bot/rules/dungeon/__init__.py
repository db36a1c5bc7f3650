"""The dungeon: its turn, its wandering monsters and its treasure."""
