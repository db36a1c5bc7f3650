"""What every rule is made of: models, dice, names, stats and health."""

from bot.rules.core.dice import Dice, Faces, read_typed
from bot.rules.core.fighter import (
    CANNOT_GRAPPLE,
    CANNOT_MOVE,
    CANNOT_STRIKE,
    KNOWN_CONDITIONS,
    LEFT_THE_FIGHT,
    Condition,
    Fighter,
)
from bot.rules.core.health import QUARTERS, Health, Scale
from bot.rules.core.model import Model, Tagged
from bot.rules.core.options import Option, Options, find_option
from bot.rules.core.refusal import Refusal, checked_bonus, quote, within
from bot.rules.core.stats import FOOT, HORSE, SHIELDS, HitDice, Item, Stats
from bot.rules.core.tables import CURRENT, FrozenDict, Lookup, Table, rulebook
from bot.rules.core.words import agreeing, capitalized, counted, listed, mixed, plural_of, sounds_plural
