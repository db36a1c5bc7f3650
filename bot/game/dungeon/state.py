"""What a campaign keeps of an expedition, and of the spoils of its latest fights."""

from typing import Annotated, Literal

from pydantic import Field

from bot.game.campaign.books import Books
from bot.game.campaign.state import CampaignRecord, Id, Serial
from bot.rules.core import Condition, Model
from bot.rules.dungeon.tables import MOST_DEPTH, tables
from bot.rules.dungeon.treasure import Count, Hoard
from bot.rules.dungeon.wanderers import Wanderers

MOST_WAITING, MOST_UNDONE = 20, 10
Deed = Literal["enter", "move", "search", "listen", "door", "rest", "torch", "lantern", "leave"]
Depth = Annotated[int, Field(ge=1, le=MOST_DEPTH)]


class Clock(Model):
    """What everyone may know of an expedition. Each light is in turns left."""

    depth: Depth
    turn: Count = 0
    torch: Count = 0
    lantern: Count = 0
    unrested: Count = 0

    @property
    def rest_is_due(self) -> bool:
        return self.unrested >= tables().rest_after


class Lingering(Model):
    """A spell's effect on a roster entry, which has outlasted its fight."""

    entry: Serial
    condition: Condition
    day: Serial
    turns: Serial | None = None


class Delving(Model):
    """All that a step changes, and that an undo puts back."""

    clock: Clock
    effects: tuple[Lingering, ...] = ()
    has_left: bool = False


class Step(Model):
    before: Delving
    met_before: Count = 0
    drew_on: Serial | None = None
    """The tracker that gave a light."""


class Attempt(Model):
    """A d6 that succeeds on its chance or less."""

    what: Literal["door", "listen", "search", "trap", "spike"]
    face: Annotated[int, Field(ge=1, le=6)]
    chance: Annotated[int, Field(ge=0, le=6)]
    turn: Count = 0

    @property
    def succeeds(self) -> bool:
        return self.face <= self.chance


class Meeting(Model):
    """Monsters of which only the referee knows."""

    id: Serial
    turn: Count
    wanderers: Wanderers
    guards_treasure: bool | None = None
    """None unless they are in a room."""


class Expedition(CampaignRecord):
    guild: Id
    channel: Id
    parent: Id | None = None
    """The channel of its thread."""
    now: Delving
    steps: Count = 0
    """It only rises, and only with what the table sees. A panel's buttons carry it, so that each acts once."""
    earlier: Annotated[tuple[Step, ...], Field(max_length=MOST_UNDONE)] = ()
    waiting: Annotated[tuple[Meeting, ...], Field(max_length=MOST_WAITING)] = ()
    met: Count = 0
    """The id of the latest meeting."""
    noticed: Attempt | None = None
    """The latest throw that only the referee saw."""
    stepped_after: Id | None = None
    """The fight that had ended before the latest step, so that /undo knows which of the two to take back."""
    last_fight: Id | None = None
    """So that a fight that is reopened costs no second turn."""

    @property
    def clock(self) -> Clock:
        return self.now.clock


class Gain(Model):
    xp: Count
    level: Serial
    """Of the monster or the dungeon."""


class Lair(Model):
    type: Annotated[str, Field(pattern=r"^[A-Za-z ]{1,20}$")]
    more_gold: Count = 0
    is_at_home: bool = True


class Spoils(CampaignRecord):
    """Of a fight, or with no `encounter` of an empty room. The last three fields are entries of the ledger."""

    encounter: Id | None = None
    depth: Depth | None = None
    monsters: tuple[Gain, ...] = ()
    sharers: tuple[Serial, ...] = ()
    lair: Lair | None = None
    carried: Count = 0
    """Gold in the monsters' purses."""
    source: Annotated[str, Field(pattern=r"^[A-Za-z0-9 ]{0,20}$")] = ""
    """The treasure type or the depth that the hoard was rolled by. It is empty for their purses alone."""
    hoard: Hoard | None = None
    rolls: Count = 0
    """How often the hoard has been rolled, so that a button gives only the one that it stood under."""
    hoard_in: Serial | None = None
    xp_for_monsters_in: Serial | None = None
    xp_for_hoard_in: Serial | None = None


def latest_in(books: Books, channel: int) -> Expedition | None:
    """Even one that the party has left. One that was imported from another server is in no channel yet."""
    here, every = books.before.guild_id, books.all(Expedition)
    placed = (each for each in every if (each.guild, each.channel) == (here, channel))
    return next(placed, None) or next((each for each in every if each.guild != here and not each.now.has_left), None)


def under_way(books: Books, channel: int) -> Expedition | None:
    found = latest_in(books, channel)
    return None if found is None or found.now.has_left else found


def effects_of(books: Books, delving: Delving) -> tuple[Lingering, ...]:
    """They end with the day."""
    return tuple(each for each in delving.effects if each.day == books.charter.day and each.entry in books.records)
