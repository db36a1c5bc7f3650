"""Chainmail's own tables as mechanics, which the 2d6, odnd and wargame rules share."""
