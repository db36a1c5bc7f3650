"""Paying the troops as the months go by."""

import math

from bot.game.campaign import ledger, wounds
from bot.game.campaign.books import Books
from bot.game.campaign.enrolment import is_character
from bot.game.campaign.state import MOST_AMOUNT, PARTY_PURSE, RosterEntry
from bot.rules.characters.wages import monthly_pay
from bot.rules.core import counted, rulebook


def pay_wages(books: Books, since: int) -> None:
    """For each month that has ended after that day. The party's purse pays, even into debt."""
    month = rulebook().characters.wages.days_a_month
    months = (books.charter.day - 1) // month - (since - 1) // month
    if not (books.charter.wages and months):
        return
    hired = (entry for entry in books.all(RosterEntry) if entry.fit and not is_character(books, entry))
    bestiary, rules = books.server.bestiary, books.charter.rules
    owed = sum(monthly_pay(wounds.stats_of(entry, bestiary, rules)) * entry.health.standing for entry in hired)
    if gold := min(math.ceil(owed * months), MOST_AMOUNT):
        ledger.post(books, "gold", {(PARTY_PURSE, ledger.PARTY): -gold}, f"Wages for {counted(months, 'month')}")
