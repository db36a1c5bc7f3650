"""Events and views as messages."""

# `render` finds the wording of an event by its class. These modules and their imports word them all.
from bot.display import house, orders, specials
from bot.display.campaign import chronicle
from bot.display.combat import book_dice
from bot.display.dungeon import screen, spoils
from bot.display.encounter import board, events
from bot.display.map import events as map_events
from bot.display.odds import rolls
from bot.display.siege import attacks
from bot.display.wargame import wizards
