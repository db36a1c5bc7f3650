"""The format of a campaign's file."""

from typing import Literal

from pydantic import SerializeAsAny

from bot.game.campaign.state import CampaignRecord, Charter, ChronicleEntry, Instalment, Posting
from bot.rules.core import Model
from bot.rules.creatures import CreatureAction, Entry, Rank
from bot.rules.magic import OwnSpell

FORMAT, VERSION = "chainmail-campaign", 2


class ServerDefaults(Model):
    """What its server's managers have chosen."""

    rules: str | None = None
    options: dict[str, str] = {}
    has_referee_role: bool = False
    """The role itself would mean nothing on another server."""


class Archive(Model):
    """Its last three fields can be vast, so they are written and read in batches, and are empty in memory."""

    format: Literal["chainmail-campaign"]
    version: Literal[1, 2]
    charter: Charter
    instalment: Instalment | None = None
    bestiary: tuple[Entry, ...] = ()
    """Its server's own entries."""
    spells: tuple[OwnSpell, ...] = ()
    """Its server's own."""
    ranks: dict[Rank, CreatureAction] = {}
    """What its server has changed in the rank table."""
    settings: ServerDefaults = ServerDefaults()
    """Since version 2."""
    records: tuple[SerializeAsAny[CampaignRecord], ...] = ()
    ledger: tuple[Posting, ...] = ()
    chronicle: tuple[ChronicleEntry, ...] = ()

    @property
    def is_sequel(self) -> bool:
        return self.instalment is not None and self.instalment.part > 1
