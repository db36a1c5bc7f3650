"""Lasting damage to ships and works, as the words of a roster file."""

import re
from collections.abc import Sequence
from typing import get_args

from bot.game.lasting import LastingPart
from bot.game.sieges.fortifications import Works
from bot.game.sieges.vessels import Vessel
from bot.rules.refusal import Refusal, quote
from bot.rules.sieges.ships import Desertion, full_move
from bot.rules.sieges.siege_tables import is_ship, is_wall
from bot.rules.stats import Stats

_MOVE = re.compile(r"move ([0-9]{1,4}) ?/ ?([0-9]{1,4})")
_CREW = {f"crew {fate}": fate for fate in get_args(Desertion)}
_WORKS = {"moat filled": "moat_filled", "gap blocked": "blocked"}


def move_text(damage: Sequence[LastingPart], stats: Stats) -> str:
    lost = sum(part.lost_move for part in damage if isinstance(part, Vessel))
    return f"Move {max(full_move(stats) - lost, 0)}/{full_move(stats)}"


def terms_of(damage: Sequence[LastingPart], stats: Stats) -> list[str]:
    terms = []
    for part in damage:
        if isinstance(part, Vessel):
            terms += [move_text(damage, stats)] * bool(part.lost_move)
            terms += [term for term, fate in _CREW.items() if part.abandoned == fate]
        elif isinstance(part, Works):
            terms += [term for term, field in _WORKS.items() if getattr(part, field)]
    return terms


def is_term(term: str) -> bool:
    return term in _CREW or term in _WORKS or bool(_MOVE.fullmatch(term))


def read_terms(terms: Sequence[str], stats: Stats) -> tuple[LastingPart, ...]:
    vessel, works = Vessel(), Works()
    for term in terms:
        move = _MOVE.fullmatch(term)
        if not (is_wall if term in _WORKS else is_ship)(stats) or (move and int(move[1]) > int(move[2])):
            raise Refusal(f"The wounds {quote(term)} do not fit its stats.")
        if move:
            vessel = vessel.but(lost_move=int(move[2]) - int(move[1]))
        elif term in _CREW:
            vessel = vessel.but(abandoned=_CREW[term])
        else:
            works = works.but(**{_WORKS[term]: True})
    return tuple(part for part in (vessel.kept(), works.kept()) if part)
