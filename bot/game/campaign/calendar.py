"""Days passing, and notes of them."""

from dataclasses import dataclass

from bot.game.campaign import trackers
from bot.game.campaign.books import Books
from bot.game.campaign.state import MOST_DAYS, NOTE_LENGTH, CampaignTracker, ChronicleEntry, RosterEntry
from bot.game.campaign.wages import pay_wages
from bot.rules.core import names, rulebook, within
from bot.rules.core.fighter import ROTTING


@dataclass(frozen=True)
class Passage:
    days: int
    healed: list[RosterEntry]
    moved: list[trackers.Movement]
    fighting: list[RosterEntry]
    """The wounded who had no rest."""
    fallen: list[RosterEntry]
    """Rest does nothing for them."""


def advance(books: Books, days: int, *, rest: bool = True) -> Passage:
    books.require_referee("pass days")
    books.amend(day=books.charter.day + within(days, 1, MOST_DAYS, "days"))
    pay_wages(books, since=books.charter.day - days)
    cure = days * books.charter.healing * rest
    living = [entry for entry in books.all(RosterEntry) if not (entry.dead or entry.is_object)]
    hurt = [entry for entry in living if cure and entry.fit and (entry.health.is_wounded or entry.health.buried)]
    healed = [books.put(_rested(books, entry, days)) for entry in hurt if entry.id not in books.fights]
    for entry in (each for each in books.all(RosterEntry) if rest and each.damage and each.id not in books.fights):
        if (left := tuple(filter(None, (part.after_rest(days) for part in entry.damage)))) != entry.damage:
            books.put(entry.but(damage=left))
    healed = [entry for entry in books.all(RosterEntry) if any(entry.id == each.id for each in healed)]
    moved = [trackers.move(books, each, days * each.per_day) for each in books.all(CampaignTracker) if each.per_day]
    fallen = [entry for entry in living if not entry.fit and entry.id not in books.fights]
    return Passage(days, healed, moved, [entry for entry in hurt if entry.id in books.fights], fallen)


def _rested(books: Books, entry: RosterEntry, days: int) -> RosterEntry:
    """The rotting heal on only one day in so many."""
    today, slower = books.charter.day, rulebook().magic.rot_slows_by
    if any(held.name == ROTTING for held in entry.conditions):
        days = today // slower - (today - days) // slower
    return entry.but(health=entry.health.rested(days * books.charter.healing))


def note(books: Books, text: str, *, secret: bool) -> ChronicleEntry:
    books.require_referee("write in the chronicle")
    return books.write_chronicle(names.clean(text, "A note", NOTE_LENGTH), secret=secret)
