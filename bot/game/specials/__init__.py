"""Special attacks in play. Defenses and damage dice are part of every blow, and so are in `combat`."""
