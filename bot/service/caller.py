"""Who asks for a change, and from where."""

from dataclasses import dataclass

from bot.game.core import Actor


@dataclass(frozen=True)
class Caller:
    actor: Actor
    guild_id: int
    """0 in a DM."""
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread lies under."""
    interaction_id: int | None = None
    encounter_id: int | None = None
    """The encounter that a pressed button belongs to."""
