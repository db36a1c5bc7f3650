"""The figures of `data/map.toml`."""

from fractions import Fraction
from typing import Annotated

from bot.rules.core import Lookup, Model, house

_FACTOR = house.Figures(house.Span(0, 4))
_NEARBY = house.Figures(house.Span(0, 48))


class Feature(Model):
    """Ground that only a map has."""

    about: str
    blocks: Annotated[bool, house.FIXED] = False


class TerrainCard(Model):
    kind: str | None = None
    count: int
    squares: tuple[int, int] = (0, 0)


class MapFigures(Model):
    usual_files: Annotated[int, house.Figures(house.Span(1, 50))]
    eighth_turn: Annotated[Fraction, house.PORTION]
    quick_turning: Annotated[Fraction, _FACTOR]
    slow_turning: Annotated[Fraction, _FACTOR]
    to_column: Annotated[Fraction, _FACTOR]
    to_square: Annotated[Fraction, _FACTOR]
    other_files: Annotated[Fraction, _FACTOR]
    controlled_inches: Annotated[int, house.Figures(house.Span(0, 6))]
    lapping_move: Annotated[Fraction, house.PORTION]
    join_within: Annotated[int, _NEARBY]
    join_moving: Annotated[int, _NEARBY]
    command_inches: Annotated[int, _NEARBY]
    shooting_ranks: Annotated[int, house.Figures(house.Span(1, 20))]
    move_and_shoot: Annotated[Fraction, house.PORTION]
    beaten_at: Annotated[Fraction, house.PORTION]
    last_turn: Annotated[int, house.Figures(house.Span(1, 200))]
    fire_ball: Annotated[Fraction, _NEARBY]
    lightning: Annotated[tuple[Fraction, Fraction], house.FIXED]
    breath: Annotated[tuple[Fraction, Fraction], house.FIXED]
    hides: Annotated[tuple[str, ...], house.FIXED]
    covers: Annotated[tuple[str, ...], house.FIXED]
    features: Annotated[Lookup[str, Feature], house.FIXED]
    cards_a_side: Annotated[int, house.Figures(house.Span(0, 10))]
    cards: Annotated[tuple[TerrainCard, ...], house.FIXED]
