"""What is stored about one person on one server. It holds nothing that is secret from them."""

from dataclasses import dataclass, field

from bot.game.campaign.state import RosterEntry


@dataclass(frozen=True)
class CampaignPart:
    name: str
    referee: bool
    entries: list[RosterEntry]
    chronicled: int


@dataclass(frozen=True)
class EncounterPart:
    channel_id: int
    referee: bool
    characters: list[str]
    actions: int


@dataclass(frozen=True)
class Dossier:
    campaigns: list[CampaignPart] = field(default_factory=list)
    encounters: list[EncounterPart] = field(default_factory=list)
