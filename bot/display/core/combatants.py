"""A combatant's health in numbers, words and bars, and combatants as the choices of a menu."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction

from bot.display.core.message import MENU_CHOICES, Choice
from bot.display.core.wording import Reader
from bot.game.core import NOBODY, Combatant, Encounter, Sight, Who
from bot.rules.core import Health, mixed

BAR_CELLS = 5
MOST_WOUNDS = 3
"""Of a group, so many different ones are given in numbers."""
_WORDS = ((1, "unhurt"), (Fraction(2, 3), "scratched"), (Fraction(1, 3), "hurt"), (0, "badly hurt"))
_GROUP_WORDS = ((1, "at full strength"), (Fraction(2, 3), "thinned"), (Fraction(1, 3), "mauled"), (0, "few standing"))
LineOf = Callable[[Sight, Combatant], str]
"""Words a combatant as the board does. The board draws on every feature, so a feature's panel is handed this."""


def bar(share: Fraction, cells: int = BAR_CELLS) -> str:
    """Full only when whole, and empty only at nothing."""
    filled = cells if share >= 1 else min(max(math.ceil(share * cells), 0), cells - 1)
    return "▰" * filled + "▱" * (cells - filled)


def _left_of(health: Health, size: int, damage: int) -> str:
    return f"{health.scale} {mixed(Fraction(size - damage, health.unit))}/{mixed(Fraction(size, health.unit))}"


def in_numbers(health: Health) -> str:
    size = health.size(health.lost)
    if health.count == 1:
        return _left_of(health, size, health.damage if health.standing else size)
    wounds = Counter((each.size, each.damage) for each in (health.members if health.is_wounded else ()) if each.damage)
    kinds = list(wounds.items())
    facts = [f"{'one' if n == 1 else n} at {_left_of(health, *wound)}" for wound, n in kinds[:MOST_WOUNDS]]
    if rest := sum(n for _, n in kinds[MOST_WOUNDS:]):
        facts.append(f"{rest} more hurt")
    return ", ".join([f"{health.standing}/{health.count} left", *facts])


@functools.lru_cache(maxsize=4096)  # a board asks for every combatant, and fractions are slow
def health_text(health: Health, *, numbers: bool = True) -> str:
    if numbers:
        return f"{bar(health.share_left)} {in_numbers(health)}"
    if not health.standing:
        return "none standing" if health.count > 1 else "down"
    return next(word for least, word in (_WORDS if health.count == 1 else _GROUP_WORDS) if health.share_left >= least)


def public_sight(encounter: Encounter) -> Sight:
    return Sight(encounter.header, encounter.combatants, NOBODY)


def standing_of(sight: Sight, c: Combatant) -> str:
    return f"{c.side} · {health_text(c.health, numbers=sight.counts(c))}"


def target_choice(sight: Sight, c: Combatant) -> Choice:
    return Choice(c.name, c.id, standing_of(sight, c))


def has_controls(reader: Reader, *people: Who) -> bool:
    """There are none in the log, or for the hidden."""
    return reader.encounter is not None and not any(who.hidden for who in people)


def open_sight(reader: Reader, *people: Who) -> Sight | None:
    """What controls may be built from."""
    return reader.public_sight if has_controls(reader, *people) else None


def choices_of(sight: Sight, units: Sequence[Combatant]) -> tuple[Choice, ...]:
    return tuple(target_choice(sight, unit) for unit in units[:MENU_CHOICES])
