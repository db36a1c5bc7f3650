"""An encounter as a whole: its start and end, who is in it, and undo."""
