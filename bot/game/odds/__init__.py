"""Odds in an encounter: of one deed, and of the whole fight."""
