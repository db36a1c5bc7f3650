"""Chainmail's own tables, which the wargame shares, and the 2d6 and odnd rulesets that play D&D on them."""
