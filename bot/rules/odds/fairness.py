"""Whether a tally of faces looks like fair dice."""

import math
from collections.abc import Mapping

from bot.rules.odds.spread import FACES

ENOUGH_DICE = 30


def chance_so_uneven(tally: Mapping[int, int]) -> float:
    """How often fair dice stray from even by this much or more: the chi-squared test, with five degrees of freedom."""
    even = sum(tally.values()) / len(FACES)
    stray = sum((tally.get(face, 0) - even) ** 2 for face in FACES) / even
    return math.erfc(math.sqrt(stray / 2)) + math.sqrt(2 * stray / math.pi) * math.exp(-stray / 2) * (1 + stray / 3)
