"""A campaign at a glance, days passing in it, and its arrival on a server."""

from collections.abc import Sequence

from bot.display.campaign import roster
from bot.display.campaign import trackers as tracker_lines
from bot.display.campaign.ledger import purse_text
from bot.display.core import Message, Tone, bold, document, mention, plain, small
from bot.game.campaign import prepared, trackers
from bot.game.campaign.books import Books
from bot.game.campaign.calendar import Passage
from bot.game.campaign.enrolment import party_of
from bot.game.campaign.ledger import PARTY, Balances
from bot.game.campaign.state import PARTY_PURSE, RosterEntry
from bot.rules.core import counted, listed

MOST_LISTED = 15


def _some(entries: Sequence[RosterEntry]) -> list[str]:
    rest = len(entries) - MOST_LISTED
    return [*map(roster.line, entries[:MOST_LISTED]), *[small(f"And {rest:,} more: `/roster list`.")] * (rest > 0)]


def settings_line(books: Books) -> str:
    charter = books.charter
    referees = listed(map(mention, charter.referees)) or "nobody"
    wages = " · troops are paid monthly" * charter.wages
    return small(f"{charter.rules} rules · a day of rest heals {charter.healing}{wages} · referee {referees}")


def status_page(books: Books, balances: Balances) -> Message:
    lines = [f"### {plain(books.charter.name)} · day {books.charter.day}", *_some(party_of(books))]
    if purse := purse_text(balances, PARTY_PURSE):
        lines.append(f"{bold(PARTY)} {purse}")
    lines += map(tracker_lines.line, trackers.visible(books))
    if ready := prepared.prepared_for(books):
        lines.append(f"Prepared, for your eyes: {listed((bold(each.name) for each in ready), most=MOST_LISTED)}")
    size = counted(len(books.all(RosterEntry)), "entry", "entries")
    return document([*lines, small(f"{size} on the roster"), settings_line(books)])


def days_passed(books: Books, passage: Passage) -> Message:
    verb = "passes" if passage.days == 1 else "pass"
    lines = [f"{counted(passage.days, 'day')} {verb}. It is **day {books.charter.day}** of {bold(books.charter.name)}."]
    lines += [tracker_lines.movement_line(each) for each in passage.moved if not each.tracker.secret]
    lines += _some(passage.healed)
    if passage.fallen:
        fallen = listed((bold(entry.name) for entry in passage.fallen), most=MOST_LISTED)
        lines.append(f"Fallen, and no better for rest: {fallen}. The referee heals or buries them with `/roster edit`.")
    return document(lines, Tone.TURN)


def days_passed_in_secret(passage: Passage) -> Message | None:
    lines = [tracker_lines.movement_line(each) for each in passage.moved if each.tracker.secret]
    if passage.fighting:
        lines.append(f"In a fight, and so not rested: {listed(bold(entry.name) for entry in passage.fighting)}.")
    return document(lines, Tone.OMEN) if lines else None
