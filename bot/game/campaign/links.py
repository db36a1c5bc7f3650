"""What ties an encounter and its combatants to a campaign."""

from bot.game.state import Part


class OfCampaign(Part):
    """The encounter counts in this campaign, since one of the campaign's referees has run it."""

    campaign: int
    aside: dict[int, int] = {}
    """For a roster entry, how many of its standing members are not in the encounter."""


class Enrolled(Part):
    """The combatant is this roster entry, or a part of it."""

    campaign: int
    entry: int
    came_with: tuple[int, int] = (0, 0)
    """The whole entry's losses and damage on arriving, in this encounter's measure."""
