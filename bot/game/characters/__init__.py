"""A character's life on the roster: being rolled, and rising in level."""
