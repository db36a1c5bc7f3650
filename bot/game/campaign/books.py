"""The working copy on which one change to a campaign is made."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.game.campaign.state import (
    Campaign,
    CampaignChange,
    CampaignRecord,
    ChronicleEntry,
    Fighting,
    Posting,
    R,
    RosterEntry,
    of_kind,
)
from bot.game.core import Action, Actor, Context, Credentials, Right, Scene, Server, policy
from bot.rules.core import names

T = TypeVar("T")


class Books:
    def __init__(self, campaign: Campaign, actor: Actor, server: Server, now: float = 0.0) -> None:
        self.before, self.actor, self.server, self.now = campaign, actor, server, now
        self.charter = campaign.charter
        self.records: dict[int, CampaignRecord] = dict(campaign.records)
        self.fights: dict[int, Fighting] = dict(campaign.fights)
        self.chronicle: dict[int, ChronicleEntry | None] = {}
        self.postings: list[Posting] = []
        self.channels: list[int] = []
        self.involved: set[int] = set()
        """The roster entries that came into a fight or left one."""

    @property
    def is_referee(self) -> bool:
        return policy.referees(self.actor.user, self.charter.referees)

    def credentials(self, entry: RosterEntry | None = None) -> Credentials:
        return Credentials(self.actor, entry.player if entry else None, campaign_referees=self.charter.referees)

    def require_referee(self, deed: str) -> None:
        self.credentials().require(Right.RUN_CAMPAIGN, deed, self.charter.name)

    def new_id(self) -> int:
        self.amend(last_id=self.charter.last_id + 1)
        return self.charter.last_id

    def amend(self, **fields: object) -> None:
        self.charter = self.charter.but(**fields)

    def all(self, kind: type[R]) -> list[R]:
        return of_kind(self.records, kind)

    def named(self, kind: type[R], name: str) -> R | None:
        wanted, alike = names.fold(name), (record for record in self.records.values() if type(record) is kind)
        return next((record for record in alike if names.fold(record.name) == wanted), None)

    def find_entry(self, typed: str) -> RosterEntry:
        roster = self.all(RosterEntry)
        hint = "" if roster else "Add someone with /roster add."
        return names.match(typed, roster, lambda entry: entry.name, "Nobody on the roster is called", hint, people=True)

    def put(self, record: R) -> R:
        self.records[record.id] = record
        return record

    def discard(self, record: CampaignRecord) -> None:
        del self.records[record.id]

    def write_chronicle(self, text: str, **fields: object) -> ChronicleEntry:
        entry = ChronicleEntry(id=self.new_id(), day=self.charter.day, written_at=int(self.now), text=text)
        self.chronicle[entry.id] = entry = entry.but(**fields)
        return entry

    def change(self) -> CampaignChange | None:
        """None if nothing has changed. Version 0 is a campaign that has yet to be stored."""
        was = self.before
        records, fights = _differences(was.records, self.records), _differences(was.fights, self.fights)
        written = records or fights or self.chronicle or self.postings or self.channels
        if was.version and not written and self.charter == was.charter:
            return None
        now = Campaign(was.id, was.guild_id, was.version + 1, self.charter, self.records, self.fights)
        return CampaignChange(now, records, fights, self.chronicle, tuple(self.postings), tuple(self.channels))


def _differences(old: Mapping[int, T], new: Mapping[int, T]) -> dict[int, T | None]:
    changed: dict[int, T | None] = {
        key: value for key, value in new.items() if old.get(key) is not value and old.get(key) != value
    }
    return changed | dict.fromkeys(old.keys() - new.keys())


class CampaignAction(Action):
    """It may read or change the campaign, which other actions are spared loading."""


@dataclass(frozen=True)
class CampaignContext(Context):
    books: Books | None = None
    keeper: bool = False
    """Whether the actor may know the server's secrets."""

    def for_an_echo(self) -> "CampaignContext":
        books = self.books and Books(self.books.before, self.books.actor, self.books.server, self.books.now)
        return replace(self, dice=self.dice.echo(), books=books)


def books_of(scene: Scene) -> Books | None:
    return scene.context.books if isinstance(scene.context, CampaignContext) else None
