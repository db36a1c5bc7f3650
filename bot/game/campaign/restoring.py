"""Settling an exported campaign on a server."""

from bot.game.campaign import vetting, wounds
from bot.game.campaign.archive import Archive
from bot.game.campaign.books import Books
from bot.game.campaign.charter import Directory
from bot.game.campaign.state import Campaign, CampaignRecord, PreparedEncounter, RosterEntry
from bot.game.server import Server
from bot.rules import limits
from bot.rules.bestiary import Bestiary
from bot.rules.refusal import Refusal


def with_entries(server: Server, archive: Archive, *, first: bool) -> Server:
    """None of the server's own is replaced, nor a built-in one that an earlier campaign may rely on."""
    here = server.bestiary
    met = ((entry, here.exact(entry.name)) for entry in archive.bestiary)
    new = [entry for entry, old in met if old is None or (first and old.name not in here.own)]
    return server.but(entries=(*server.entries, *new[: limits.SERVER_ENTRIES - len(server.entries)]))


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
    there, here = Bestiary(archive.bestiary), books.server.bestiary
    books.records |= {record.id: _settled(record, there, here, archive.charter.rules) for record in archive.records}
    books.chronicle |= {entry.id: entry for entry in archive.chronicle}
    books.postings += archive.ledger


def _settled(record: CampaignRecord, there: Bestiary, here: Bestiary, rules: str) -> CampaignRecord:
    """Where this server means something else by a monster's name, the entry keeps its stats in plain terms."""
    if not isinstance(record, RosterEntry) or not record.spare_stats:
        return record
    line = wounds.stats_of(record, there, rules).line()
    if line == wounds.stats_of(record, here, rules).line() or len(line) > limits.STAT_LINE:
        return record
    return record.but(stats=line, spare_stats="")
