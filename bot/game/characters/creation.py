"""Rolling a new character onto the roster."""

import random

from bot.game.campaign import ledger
from bot.game.campaign.books import Books
from bot.game.campaign.ledger import Balances
from bot.game.campaign.roster import EntryEdit, NewEntry
from bot.game.campaign.state import MOST_AMOUNT, RosterEntry
from bot.game.characters.levels import Career, own_career
from bot.game.core import Stale
from bot.rules.characters.rolling import Calling, best_trade, roll_character
from bot.rules.core import Dice, rulebook


def roll_onto_roster(
    books: Books, name: str, calling: Calling, player: int | None, generator: random.Random
) -> RosterEntry:
    dice = Dice(generator)
    entry = NewEntry(name, roll_character(calling, dice).line(), player).apply(books, generator)
    gold = min(rulebook().characters.starting_gold.roll(dice), MOST_AMOUNT)
    ledger.post(books, "gold", {(entry.id, entry.name): gold}, "Starting gold")
    return entry


def trade_for(career: Career) -> dict[str, int]:
    """Only one who has yet to earn anything may trade."""
    return {} if career.xp or career.level > 1 or career.entry.other_class else best_trade(career.stats)


def trade_points(books: Books, key: int, balances: Balances, generator: random.Random) -> RosterEntry:
    career = own_career(books, key, balances, "trade the abilities of")
    if not (scores := trade_for(career)):
        raise Stale(f"That button is out of date: {career.entry.name} has no trade left to make.")
    terms = ", ".join(f"{ability} {score}" for ability, score in scores.items())
    return EntryEdit(career.entry.name, terms).apply(books, generator)
