"""A roster can hold four million hit points, which take a tenth of the memory once equal ones are one object."""

from typing import TypeVar

from bot.game.campaign.state import CampaignRecord, RosterEntry

R = TypeVar("R", bound=CampaignRecord)


class Sharer:
    def __init__(self) -> None:
        self._points: dict[int, int] = {}

    def shared(self, record: R) -> R:
        """An equal record."""
        if not isinstance(record, RosterEntry) or len(record.hit_points) < 2:
            return record
        rolled = tuple(map(self._points.setdefault, record.hit_points, record.hit_points))
        health = record.health.but(sizes=rolled) if record.health.sizes == rolled else record.health
        return record.but(hit_points=rolled, health=health)
