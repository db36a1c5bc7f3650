"""Who stands near a place, found without reading every record of a large battle each time."""

import math
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.game.core import Combatant, View
from bot.rules.map.piece import Piece, radius


class _Disc(NamedTuple):
    """The circle round a combatant's piece. It holds for as long as the record is the same object."""

    combatant: Combatant
    x: float = math.inf
    y: float = math.inf
    radius: float = 0.0


class Survey:
    def __init__(self) -> None:
        self._discs: dict[int, _Disc] = {}
        self.with_room: dict[int, Combatant] = {}
        """The records as they were when everyone was last found to have room."""

    def near(
        self, view: View, piece: Piece, inches: float, read: Callable[[Combatant], Piece | None]
    ) -> list[Combatant]:
        """`read` gives the piece of anyone who has one."""
        found, discs, x, y, reach = [], self._discs, piece.x, piece.y, radius(piece) + inches
        for key, combatant in view.combatants.items():
            disc = discs.get(key)
            if disc is None or disc.combatant is not combatant:
                theirs = read(combatant)
                disc = discs[key] = _Disc(combatant, *theirs.at, radius(theirs)) if theirs else _Disc(combatant)
            if abs(disc.x - x) < reach + disc.radius > math.hypot(disc.x - x, disc.y - y):
                found.append(combatant)
        return found


_SURVEYS: WeakKeyDictionary[View, Survey] = WeakKeyDictionary()


def survey_of(view: View) -> Survey:
    return _SURVEYS.get(view) or _SURVEYS.setdefault(view, Survey())
