"""Combatants as the choices of a menu, and the public sight that controls are built from."""

from collections.abc import Callable, Sequence

from bot.display.core.health import health_text
from bot.display.core.message import MENU_CHOICES, Choice
from bot.display.core.wording import Reader
from bot.game.core import NOBODY, Combatant, Encounter, Sight, Who

LineOf = Callable[[Sight, Combatant], str]
"""Words a combatant as the board does. The board draws on every feature, so a feature's panel is handed this."""


def public_sight(encounter: Encounter) -> Sight:
    return Sight(encounter.header, encounter.combatants, NOBODY)


def target_choice(sight: Sight, c: Combatant) -> Choice:
    return Choice(c.name, c.id, f"{c.side} · {health_text(c.health, numbers=sight.counts(c))}")


def open_sight(reader: Reader, *people: Who) -> Sight | None:
    """What controls may be built from. There are none in the log, or for the hidden."""
    return public_sight(reader.encounter) if reader.encounter and not any(p.hidden for p in people) else None


def choices_of(sight: Sight, units: Sequence[Combatant]) -> tuple[Choice, ...]:
    return tuple(target_choice(sight, unit) for unit in units[:MENU_CHOICES])
