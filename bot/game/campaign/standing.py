"""Whether an encounter counts in a campaign, and whether it plays by the server's own rank table."""

from dataclasses import dataclass

from bot.game.campaign import enrolment
from bot.game.campaign.books import Books, CampaignAction, CampaignContext, books_of
from bot.game.core import Event, Header, Scene, SecretPart, Server, Stale
from bot.rules.core import Refusal


class Opened(SecretPart):
    """On an encounter that did not count from its start."""

    by: int
    by_keeper: bool = False


class NowCounts(Event):
    campaign: str


def note_opening(scene: Scene) -> None:
    if counting_books(scene) is None and isinstance(scene.context, CampaignContext):
        scene.remember(Opened(by=scene.actor.user, by_keeper=scene.context.keeper))


def server_for(header: Header, server: Server) -> Server:
    """An encounter's cards tell its referee the rank table, so one that no keeper vouches for has the built-in one."""
    opened = header.part(Opened) if server.ranks else None
    return server.but(ranks={}) if opened and not opened.by_keeper and not enrolment.campaign_id_of(header) else server


def _was_started_by_actor(scene: Scene) -> bool:
    opened = scene.header.part(Opened)
    return scene.is_referee and scene.actor.user == (opened.by if opened else scene.header.referees[0])


def counting_books(scene: Scene) -> Books | None:
    """The campaign, if this encounter may change it. Being named its referee by another does not do."""
    books = books_of(scene)
    if books is None:
        return None
    if enrolment.campaign_id_of(scene.header) != books.before.id:
        if not (books.is_referee and _was_started_by_actor(scene)):
            return None
        enrolment.bind(scene, books)
    return books if set(scene.header.referees) & set(books.charter.referees) else None


def could_count(header: Header, books: Books | None) -> bool:
    return books is not None and books.is_referee and enrolment.campaign_id_of(header) is None


@dataclass(frozen=True)
class Count(CampaignAction):
    """A campaign's referee takes on a fight that someone else started."""

    label = "counting of the fight"

    def apply(self, scene: Scene) -> None:
        if (books := books_of(scene)) is None:
            raise Refusal("This server has no campaign for the fight to count in.")
        books.require_referee("have a fight count in it")
        if not could_count(scene.header, books):
            raise Stale(f"That button is out of date: this fight counts in {books.charter.name} already.")
        enrolment.bind(scene, books)
        scene.emit(NowCounts(campaign=books.charter.name))
