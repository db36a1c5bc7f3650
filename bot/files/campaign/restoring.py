"""The charter of a campaign that is arriving on a server, in one file or in several."""

from bot.files.campaign.archive import Archive
from bot.files.campaign.vetting import Contents
from bot.game.campaign.state import Charter
from bot.rules.core import Refusal, limits


def begun(archive: Archive, name: str, importer: int) -> Charter:
    referees = tuple(dict.fromkeys((importer, *archive.charter.referees)))[: limits.REFEREES]
    return archive.charter.but(name=name, referees=referees, awaited=archive.instalment)


def awaits(charter: Charter, archive: Archive, importer: int) -> bool:
    """Whether this is a later file of its export. It refuses one that is out of turn."""
    awaited, sent = charter.awaited, archive.instalment
    if not (awaited and sent and awaited.export == sent.export and importer in charter.referees):
        return False
    if awaited != sent:
        raise Refusal(f"{charter.name} awaits file {awaited.part}, not that one.")
    return True


def taken_in(charter: Charter, contents: Contents) -> Charter:
    return charter.but(
        last_id=max(charter.last_id, contents.last_id),
        last_entry=max(charter.last_entry, contents.last_entry),
        awaited=charter.awaited and charter.awaited.following,
    )
