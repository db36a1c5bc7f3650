"""What the ground costs, inch by inch along a path."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.rules.map.field import OPEN, Field, ground_by_square, terrain_of
from bot.rules.map.piece import HAIR, Point, between

Halt = Literal["arrived", "spent", "blocked", "bank", "edge", "ground", "cramped"]
"""Why a move ended: it got there, it ran out, or it met a piece, a river, the table's edge or ground that bars it.

A piece is `cramped` when it has no room to turn.
"""


class Legs(NamedTuple):
    """How a piece moves."""

    inches: float
    """Its whole move over open ground."""
    left: float = 1.0
    """The share of that which it still has."""
    eighth: float = 0.0
    """The share that a turn of 45 degrees takes."""
    on_road: float = 0.0
    """Its whole move along a road, where that is longer."""
    charge: bool = False
    curves: bool = False
    """Its charge may bend by 45 degrees."""
    flies: bool = False
    shuns: tuple[str, ...] = ()

    def after(self, spent: float) -> "Legs":
        return self._replace(left=max(self.left - spent, 0.0))


class Walk(NamedTuple):
    path: tuple[Point, ...]
    spent: float
    halt: Halt
    crossed: tuple[str, ...]


def stretches(field: Field, path: Sequence[Point]) -> Iterator[tuple[Point, Point, str]]:
    """The path, cut wherever it bends or the ground changes."""
    for start, end in itertools.pairwise(path):
        cuts = {0.0, 1.0}
        for first, last in zip(start, end, strict=True) if _may_change(field, start, end) else ():
            low, high = sorted((first / field.square, last / field.square))
            lines = range(math.floor(low + 1e-7) + 1, math.ceil(high - 1e-7))
            cuts.update(round((line * field.square - first) / (last - first), 9) for line in lines)
        parts = itertools.pairwise(sorted(cuts)) if math.dist(start, end) > 1e-9 else ()
        laid = ((_ground(field, between(start, end, sum(part) / 2)), part) for part in parts)
        for kind, run in itertools.groupby(laid, lambda each: each[0]):
            shares = [share for _, part in run for share in part]
            yield between(start, end, shares[0]), between(start, end, shares[-1]), kind


def _may_change(field: Field, start: Point, end: Point) -> bool:
    """False if every square round the line is of one kind."""
    if not field.ground:
        return False
    (west, east), (north, south) = (sorted(ends) for ends in zip(start, end, strict=True))
    left, top = field.square_at((west - HAIR, north - HAIR))
    right, bottom = field.square_at((east + HAIR, south + HAIR))
    ground = ground_by_square(field)
    return len(set(map(ground.get, itertools.product(range(left, right + 1), range(top, bottom + 1))))) > 1


def _ground(field: Field, point: Point) -> str:
    """Whoever walks along the line between two squares takes the easier."""
    if not field.ground:
        return OPEN
    if all(1e-6 < inches % field.square < field.square - 1e-6 for inches in point):
        return field.ground_at(point)
    beside = ((point[0] + x, point[1] + y) for x in (-1e-6, 1e-6) for y in (-1e-6, 1e-6))
    kinds = set(map(field.ground_at, beside))
    return kinds.pop() if len(kinds) == 1 else min(kinds, key=_hardship)


def _hardship(kind: str) -> tuple[bool, int, bool, bool, bool, str]:
    ground = terrain_of(kind)
    return ground.takes_whole_move, ground.costs_inches, ground.halves, not ground.allows_charge, not ground.road, kind


def walk(field: Field, path: Sequence[Point], legs: Legs) -> Walk:
    """As much of a clear path as the move and the ground allow."""
    went, spent, crossed = [path[0]], 0.0, list[str]()
    was, wading = _ground(field, path[0]), False

    def halted(why: Halt, place: Point | None = None, cost: float | None = None) -> Walk:
        trail = [*went, place] if place else went
        bends = [point for point in trail[1:-1] if point in path]
        return Walk((trail[0], *bends, *trail[1:][-1:]), spent if cost is None else cost, why, tuple(crossed))

    for start, end, under in stretches(field, path):
        kind = OPEN if legs.flies else under
        ground, length = terrain_of(kind), math.dist(start, end)
        if (kind in legs.shuns and kind != was) or (legs.charge and not ground.allows_charge):
            crossed.append(kind)
            return halted("ground", _short_of(went, start))
        if wading and not ground.takes_whole_move:
            return halted("bank", between(start, end, min(20 * HAIR / length, 1)), legs.left)
        if ground.takes_whole_move and not wading and math.dist(path[0], start) > 0.1:
            return halted("bank", _short_of(went, start), legs.left)
        wading, whole = ground.takes_whole_move, max(legs.on_road * ground.road, legs.inches)
        toll = ground.costs_inches / legs.inches if kind != was and whole else 0.0
        if not whole or spent + toll >= legs.left - 1e-9:
            return halted("spent", _short_of(went, start) if toll else None, legs.left)
        spent, each_inch, was = spent + toll, (1 + ground.halves) / whole, kind
        crossed += [kind] * (kind not in crossed)
        if spent + length * each_inch > legs.left + 1e-7:
            return halted("spent", between(start, end, (legs.left - spent) / each_inch / length), legs.left)
        spent += length * each_inch
        went.append(end)
    return halted("arrived", cost=legs.left if wading else min(spent, legs.left))


def _short_of(went: list[Point], border: Point) -> Point | None:
    """So that it stands on the near side. It takes the place of the border in what was walked."""
    if len(went) < 2:
        return None
    went.pop()
    return between(border, went[-1], min(20 * HAIR / math.dist(border, went[-1]), 1))
