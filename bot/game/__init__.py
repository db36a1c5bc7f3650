"""Encounters and campaigns: state, an action and dice in, a new state and events out."""

# A stored event or part is read back by the name of its class. These modules and their imports define them all.
from bot.game import sequence
from bot.game.campaign import keeping
from bot.game.combat import grapple, overrides, parry
from bot.game.creatures import deck, weaknesses
from bot.game.encounter import combatants, history, room_key, side_rolls
from bot.game.siege import assault, defense
from bot.game.wargame import regrouping
