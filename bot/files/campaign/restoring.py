"""Settling an exported campaign on a server."""

from bot.files.campaign import vetting
from bot.files.campaign.adoption import Settler
from bot.files.campaign.archive import Archive
from bot.game.campaign.books import Books
from bot.game.campaign.charter import Directory
from bot.game.campaign.state import Campaign, PreparedEncounter
from bot.rules.core import Refusal, limits


def restore(books: Books, archive: Archive) -> None:
    """Into a campaign that has just been founded, and keeps its name and its founder."""
    referees = tuple(dict.fromkeys((*books.charter.referees, *archive.charter.referees)))[: limits.REFEREES]
    books.charter = archive.charter.but(name=books.charter.name, referees=referees)
    _take_in(books, archive)


def awaiting(directory: Directory, archive: Archive, user: int) -> Campaign:
    """The campaign that a later file of an export belongs to."""
    assert archive.instalment
    export, part = archive.instalment.export, archive.instalment.part
    for campaign in reversed(directory.campaigns):
        awaited = campaign.charter.awaited
        if awaited and awaited.export == export and user in campaign.charter.referees:
            return campaign
    raise Refusal(f"That is file {part} of an export, and no campaign that you referee awaits it. Begin with file 1.")


def resume(books: Books, archive: Archive) -> None:
    books.require_referee("import")
    if (awaited := books.charter.awaited) != archive.instalment:
        raise Refusal(f"{books.charter.name} awaits {f'file {awaited.part}' if awaited else 'no file'}, not that one.")
    _take_in(books, archive)
    vetting.vet_names(books.records.values())


def _take_in(books: Books, archive: Archive) -> None:
    ids = [*(record.id for record in archive.records), *(entry.id for entry in archive.chronicle)]
    placed = (each.scenario.combatants for each in archive.records if isinstance(each, PreparedEncounter))
    # An entry that has been removed may still be spoken of, and its id must not pass to another.
    ids += [*(posting.holder for posting in archive.ledger), *(c.entry or 0 for each in placed for c in each)]
    books.amend(
        last_id=max([books.charter.last_id, *ids]),
        last_entry=max([books.charter.last_entry, *(posting.entry for posting in archive.ledger)]),
        awaited=archive.instalment and archive.instalment.following,
    )
    settler = Settler(books.server, archive)
    books.records |= {record.id: settler.settled(record) for record in archive.records}
    books.chronicle |= {entry.id: entry for entry in archive.chronicle}
    books.postings += archive.ledger
