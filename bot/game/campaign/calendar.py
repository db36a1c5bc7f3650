"""Days passing, and notes of them."""

from dataclasses import dataclass

from bot.game.campaign import trackers
from bot.game.campaign.books import Books
from bot.game.campaign.state import MOST_DAYS, NOTE_LENGTH, CampaignTracker, ChronicleEntry, RosterEntry
from bot.rules.core import names, within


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
    cure = days * books.charter.healing * rest
    living = [entry for entry in books.all(RosterEntry) if not (entry.dead or entry.is_object)]
    hurt = [entry for entry in living if cure and entry.fit and (entry.health.is_wounded or entry.health.buried)]
    healed = [books.put(entry.but(health=entry.health.rested(cure))) for entry in hurt if entry.id not in books.fights]
    moved = [trackers.move(books, each, days * each.per_day) for each in books.all(CampaignTracker) if each.per_day]
    fallen = [entry for entry in living if not entry.fit and entry.id not in books.fights]
    return Passage(days, healed, moved, [entry for entry in hurt if entry.id in books.fights], fallen)


def note(books: Books, text: str, *, secret: bool) -> ChronicleEntry:
    books.require_referee("write in the chronicle")
    return books.write_chronicle(names.clean(text, "A note", NOTE_LENGTH), secret=secret)
