"""An encounter as a whole: its board, its log, and each combatant's sheet."""
