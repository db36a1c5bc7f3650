"""What a combatant has been doing, for the rules that limit how often it may act, and for fatigue."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.core.model import Model

FATIGUED = "fatigued"
TURNS_ON_THE_MOVE = 5
# Over the letters of `Effort.letters`: m is a move, c a charge and f a round of fighting.
_PATTERNS = re.compile("m.*m.*c.*f|m.*c.*f.*f|f.*f.*f")


@dataclass(frozen=True)
class Conduct:
    moved: bool = False
    shots: int = 0
    in_melee: bool = False
    taken_from_behind: bool = False
    fired_last_turn: bool = False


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
