"""Encounters and campaigns: state, an action and dice in, a new state and events out."""

# A stored event or part is read back by the name of its class. These modules and their imports define them all.
from bot.game import history, sequence, side_rolls  # noqa: F401
from bot.game.actions import assault, commanders, deck, defend, grapple, muster, overrides, parry, units  # noqa: F401
