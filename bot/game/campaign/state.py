"""A campaign: its charter, the records that play needs, and the lines of its ledger and chronicle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypeVar

from pydantic import Field, SerializeAsAny

from bot.game.core import LastingPart
from bot.game.core.scenarios import Scenario
from bot.game.joust import JoustResult
from bot.rules.core import Health, Model, Tagged
from bot.rules.core.fighter import Condition
from bot.rules.core.house import NO_HOUSE_RULES, HouseRules
from bot.rules.creatures import Card, Weakness

MOST_CAMPAIGNS = 25
MOST_TRACKERS = 100
MOST_PREPARED = 100
MOST_AMOUNT = 1_000_000_000
MOST_DAYS = 3_650
MOST_HEALING = 100
NOTE_LENGTH = 1_000
PARTY_PURSE = 0
Currency = Literal["gold", "xp"]
Id = Annotated[int, Field(ge=1, lt=2**63)]
Serial = Annotated[int, Field(ge=1, lt=2**40)]
MOST_ENTRIES = 2_000
MOST_LEVEL = 100
NOTES_LENGTH = 1_000
Amount = Annotated[int, Field(ge=-MOST_AMOUNT, le=MOST_AMOUNT)]


class Instalment(Model):
    """One file of an export that needed several."""

    export: Annotated[str, Field(pattern=r"^[0-9]{1,20}-[0-9]{1,20}$")]
    part: Serial
    parts: Serial

    @property
    def following(self) -> "Instalment | None":
        return self.but(part=self.part + 1) if self.part < self.parts else None


class Charter(Model):
    name: str
    rules: str
    referees: tuple[Id, ...]
    day: Serial = 1
    healing: Annotated[int, Field(ge=0, le=MOST_HEALING)] = 1
    """HD or hit points for each day of rest."""
    last_id: int = 0
    """Of records and chronicle entries. It only rises."""
    last_entry: int = 0
    """Of the ledger."""
    awaited: Instalment | None = None
    """The next file of its import."""
    house_rules: HouseRules = NO_HOUSE_RULES
    wages: bool = False
    """Whether the troops are paid each month."""


class CampaignRecord(Tagged):
    id: Serial
    name: str


class Rise(Model):
    """When a character last gained a level."""

    xp: int
    day: Serial
    expedition: Serial | None = None


class OtherClass(Model):
    """What an elf has reached in the class that they are not following."""

    level: Annotated[int, Field(ge=1, le=MOST_LEVEL)]
    xp: Annotated[int, Field(gt=-(2**63), lt=2**63)]


class RosterEntry(CampaignRecord):
    stats: str
    """As text, to be read again under each encounter's rules."""
    spare_stats: str = ""
    """The same in plain terms, for when the bestiary lacks the entry that `stats` names."""
    health: Health
    hit_points: tuple[int, ...] = ()
    """Once rolled they are kept, even through fights under other rules."""
    damage: tuple[SerializeAsAny[LastingPart], ...] = ()
    is_object: bool = False
    player: Id | None = None
    level: int | None = None
    notes: str = ""
    dead: bool = False
    conditions: tuple[Condition, ...] = ()
    """Those that outlast a fight."""
    last_rise: Rise | None = None
    other_class: OtherClass | None = None

    @property
    def fit(self) -> bool:
        return not self.dead and self.health.standing > 0

    @property
    def is_whole(self) -> bool:
        return self.health.is_whole and not (self.dead or self.damage or self.conditions)


class CampaignTracker(CampaignRecord):
    value: Amount
    most: Annotated[int, Field(ge=1, le=MOST_AMOUNT)] | None = None
    per_day: Amount = 0
    secret: bool = False


class CardSeen(Model):
    card: Card
    action: str


class Sighting(CampaignRecord):
    """What the table learned of one creature in one fight. It is named for the creature's kind."""

    day: Serial
    called: str = ""
    """The name that the table knew it by."""
    weaknesses: tuple[Weakness, ...] = ()
    rumors: tuple[str, ...] = ()
    cards: tuple[CardSeen, ...] = ()


class PreparedEncounter(CampaignRecord):
    scenario: Scenario


class Participant(Model):
    name: str
    side: str
    health: Health
    player: Id | None = None
    veiled: bool = False
    conditions: tuple[str, ...] = ()
    is_object: bool = False
    """Then `conditions` has the word for its loss, such as `sunk`."""


class ChronicleEntry(Model):
    """A note, or with `fought` the summary of a fight that `text` names."""

    id: Serial
    day: Serial
    written_at: Annotated[int, Field(ge=0, lt=2**35)]
    """In seconds since 1970."""
    text: str
    secret: bool = False
    turns: int = 0
    fought: tuple[Participant, ...] | None = None
    winner: str | None = None
    jousts: tuple[JoustResult, ...] = ()


class Posting(Model):
    """What one entry of the ledger does to one purse."""

    entry: Serial
    holder: Annotated[int, Field(ge=0, lt=2**40)]
    holder_name: str
    kind: Currency
    amount: Amount
    day: Serial
    reason: str = ""
    reverses: Serial | None = None


@dataclass(frozen=True)
class Fighting:
    encounter_id: int
    channel_id: int


R = TypeVar("R", bound=CampaignRecord)


@dataclass(frozen=True)
class Campaign:
    id: int
    guild_id: int
    version: int
    charter: Charter
    records: Mapping[int, CampaignRecord] = field(default_factory=dict)
    fights: Mapping[int, Fighting] = field(default_factory=dict)
    """Where each roster entry is fighting."""

    def all(self, kind: type[R]) -> list[R]:
        return of_kind(self.records, kind)


def of_kind(records: Mapping[int, CampaignRecord], kind: type[R]) -> list[R]:
    """Oldest first."""
    return [record for _, record in sorted(records.items()) if type(record) is kind]


@dataclass(frozen=True)
class CampaignChange:
    """One new version. Each mapping holds only what changed, and None removes."""

    campaign: Campaign
    records: Mapping[int, CampaignRecord | None]
    fights: Mapping[int, Fighting | None]
    chronicle: Mapping[int, ChronicleEntry | None]
    postings: tuple[Posting, ...]
    channels: tuple[int, ...]
    """Those that now belong to it."""
