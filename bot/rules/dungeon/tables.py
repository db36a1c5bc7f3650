"""The figures of `data/dungeon.toml`."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Protocol, TypeVar

from bot.rules.characters.tables import HANDFUL, Handful
from bot.rules.core import Lookup, Model, Stats, house, rulebook

MOST_DEPTH = 99
FROM_DEPTH = house.Figures(house.Span(1, MOST_DEPTH), ordered=True)
Light = Literal["torch", "lantern"]


class DepthRow(Model):
    from_depth: Annotated[int, FROM_DEPTH]
    lists: Annotated[tuple[int, ...], house.Figures(house.Span(1, 6, "the number of a list"), called="list on a")]


class DungeonTables(Model):
    rest_after: Annotated[int, house.Figures(house.Span(1, 100), called="rest after turns")]
    burns: Annotated[Lookup[Light, int], house.Figures(house.Span(1, 500), called="turns of a")]
    wanderers_from: Annotated[int, house.Figures(house.Span(1, 7, "a face of a d6, or 7 for never"))]
    party_for_each: Annotated[int, house.Figures(house.SOME, called="party for each wanderer")]
    feet_off: Annotated[Handful, house.Figures(axes=(HANDFUL,))]
    feet_off_by_surprise: Annotated[Handful, house.Figures(axes=(HANDFUL,))]
    chances: Annotated[Lookup[str, int], house.Figures(house.Span(0, 6, "the highest face of a d6"), called="chance")]
    keener: Annotated[Lookup[str, Lookup[str, int]], house.Figures(house.ONE_DIE, called="chance")]
    depths: Annotated[tuple[DepthRow, ...], house.Figures(called="depth band")]
    lists: Annotated[Lookup[str, tuple[str, ...]], house.Figures(house.Creatures(), called="wanderers list")]


def tables() -> DungeonTables:
    return rulebook().dungeon


class _Banded(Protocol):
    @property
    def from_depth(self) -> int: ...


B = TypeVar("B", bound=_Banded)


def band_at(depth: int, bands: Sequence[B]) -> B:
    return next((band for band in reversed(bands) if band.from_depth <= depth), bands[0])


def chance_of(attempt: str, doers: Iterable[Stats] = ()) -> int:
    """The highest face of a d6 that succeeds, for the best of those who try."""
    usual, keener = tables().chances[attempt], tables().keener.get(attempt, {})
    return max((next((face for race, face in keener.items() if one.is_a(race)), usual) for one in doers), default=usual)
