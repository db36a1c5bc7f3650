"""State that outlives an encounter."""

from bot.game.state import Part


class LastingPart(Part):
    """Damage that a campaign's roster keeps, through rest and export, until the referee repairs it.

    The combatant brings it into its next encounter, where it is already in place when `hooks.entered` runs.
    """

    def kept(self) -> "LastingPart | None":
        """What remains once the encounter is over: no ids, turns or passing states. None if nothing does."""
        return self

    def described(self) -> str:
        """A few plain words for the roster, such as `Move 2/3`."""
        return ""
