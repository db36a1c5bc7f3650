"""What tires troops, by Chainmail's four patterns."""

import re
from collections.abc import Sequence

from bot.rules.model import Model

FATIGUED = "fatigued"
TURNS_ON_THE_MOVE = 5
# Over the letters of `Effort.letters`: m is a move, c a charge and f a round of fighting.
_PATTERNS = re.compile("m.*m.*c.*f|m.*c.*f.*f|f.*f.*f")


class Effort(Model):
    """What a combatant did in one turn."""

    moved: bool = False
    """Also true of a charge."""
    charged: bool = False
    rounds: int = 0
    """Of melee."""
    fired: bool = False

    @property
    def letters(self) -> str:
        return ("c" if self.charged else "m" * self.moved) + "f" * self.rounds


def tires_by_pattern(efforts: Sequence[Effort]) -> bool:
    """`efforts` are the turns since the last rest, the present one last."""
    marching = sum(effort.moved for effort in efforts[-TURNS_ON_THE_MOVE:]) == TURNS_ON_THE_MOVE
    return marching or _PATTERNS.search("".join(effort.letters for effort in efforts)) is not None
