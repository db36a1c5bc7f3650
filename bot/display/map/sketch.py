"""What a picture of the map shows, as a plain value that is made from one person's sight."""

import itertools
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.display.map.tags import tags_in
from bot.game.core import Combatant, Sight
from bot.game.map import routes
from bot.game.map.table import (
    Placed,
    foes_in_contact,
    gap_between,
    in_view,
    may_measure,
    on_the_table,
    piece_of,
    placed,
    require_field,
)
from bot.game.map.upkeep import Trail
from bot.game.orders.manoeuvres import is_a_shooter
from bot.game.wargame.flight import IN_FLIGHT
from bot.rules.core import Refusal
from bot.rules.map import shapes, troops
from bot.rules.map import sight as arcs
from bot.rules.map.field import Field, Patch
from bot.rules.map.piece import Piece, Point, between
from bot.rules.movement import March

WHOLE_MAP_SQUARES = 16
"""A map that is no larger is always shown whole."""
MOST_FRAMES = 16

Arm = Literal["foot", "horse", "bow", "commander", "work"]
COLORS = ("white", "red", "blue", "yellow", "green", "pink")
"""Of the liveries in `drawing`, in their order."""


class Token(NamedTuple):
    piece: Piece
    side: int
    tag: str
    arm: Arm = "foot"
    is_unit: bool = False
    hidden: bool = False
    fleeing: bool = False
    path: tuple[Point, ...] = ()


class Reach(NamedTuple):
    """Of the piece that a close-up is of."""

    piece: Piece
    move: float = 0
    charge: float = 0
    arc: shapes.Area = ()
    shot: float = 0


class Sketch(NamedTuple):
    field: Field
    frame: Patch
    tokens: tuple[Token, ...]
    melees: tuple[Point, ...] = ()
    reach: Reach | None = None
    caption: str = ""


def sides_of(sight: Sight) -> dict[str, int]:
    """Each side, with the number of its color. One that is named for a color has that one."""
    numbers: dict[str, int] = {}
    # A side that is wholly hidden comes last, so that the rest have the same colors for everyone.
    for members in ([c for c in sight.visible() if not c.hidden], sight.visible()):
        sides = [side for side in dict.fromkeys(c.side for c in members) if side not in numbers]
        for side in sorted(sides, key=lambda side: side.lower() not in COLORS):
            named = [COLORS.index(side.lower())] if side.lower() in COLORS else []
            numbers[side] = next(at for at in itertools.chain(named, itertools.count()) if at not in numbers.values())
    return numbers


def _arm_of(sight: Sight, c: Combatant) -> Arm:
    if c.stats.is_object:
        return "work"
    if c.stats.has("commander"):
        return "commander"
    return "horse" if troops.is_horse(c) else "bow" if is_a_shooter(sight, c) and c.is_group else "foot"


def _tokens(sight: Sight, who: Sequence[Combatant]) -> list[Token]:
    tags, sides, tokens = tags_in(sight), sides_of(sight), []
    # Until someone moves in this turn, the arrows are those of the last.
    latest = max((placed(c).turn for c in in_view(sight) if len(placed(c).path) > 1), default=0)
    for c in who:
        spot = placed(c)
        path = spot.path if spot.turn >= max(latest, sight.header.turn - 1) else ()
        token = Token(piece_of(c), sides[c.side], tags[c.id], _arm_of(sight, c), c.is_group, c.hidden)
        tokens.append(token._replace(fleeing=c.has(*IN_FLIGHT), path=path))
    return tokens


def sketch_of(sight: Sight, close_to: Combatant | None = None) -> Sketch:
    field, present = require_field(sight), on_the_table(sight)
    tokens = _tokens(sight, present)
    pairs = [(c, foe) for c in in_view(sight) for foe in foes_in_contact(sight, c) if c.id < foe.id]
    melees = tuple(_clash(piece_of(one), piece_of(other)) for one, other in pairs if not one.stats.is_object)
    if close_to:
        return Sketch(field, _round(sight, field, close_to), tuple(tokens), melees, reach_of(sight, field, close_to))
    action = [point for token in tokens for point in (*token.piece.corners, *token.path)]
    return Sketch(field, _cropped(field, action if sight.header.turn else ()), tuple(tokens), melees)


def _clash(one: Piece, other: Piece) -> Point:
    """At one end of the stretch along which they touch, where the mark hides no tag."""
    if one.figures == other.figures == 1:
        return between(shapes.nearest_on(one, other.at), shapes.nearest_on(other, one.at), 0.5)
    near = [(shapes.gap_to(b, at), at) for a, b in ((one, other), (other, one)) for at in a.corners]
    return min(near, key=lambda each: (round(each[0], 2), each[1][1], each[1][0]))[1]


def _cropped(field: Field, action: Sequence[Point]) -> Patch:
    if action and max(field.columns, field.rows) > WHOLE_MAP_SQUARES:
        return _frame(field, action, 12)
    return (0, 0), (field.columns - 1, field.rows - 1)


def _frame(field: Field, points: Sequence[Point], least: int) -> Patch:
    """With a square to spare on each side, and never much longer one way than the other."""
    squares = [field.square_at(point) for point in points]
    lows, highs = ([pick(each[axis] for each in squares) for axis in (0, 1)] for pick in (min, max))
    longest = max(high - low + 3 for low, high in zip(lows, highs, strict=True))
    ends = []
    for low, high, size in zip(lows, highs, (field.columns, field.rows), strict=True):
        span = min(max(high - low + 3, least, math.ceil(longest * 0.7)), size)
        first = min(max((low + high + 1 - span) // 2, 0), size - span)
        ends.append((first, first + span - 1))
    return (ends[0][0], ends[1][0]), (ends[0][1], ends[1][1])


def _round(sight: Sight, field: Field, unit: Combatant) -> Patch:
    """It takes in the nearest foe and the ground ahead, whatever the unit's reach."""
    piece = piece_of(unit)
    foes = sorted((c for c in in_view(sight) if c.side != unit.side), key=lambda c: gap_between(unit, c))
    ahead = piece.point(0, piece.depth / 2 + 4 * field.square, piece.facing)
    return _frame(field, [*piece.corners, ahead, *(at for c in foes[:2] for at in piece_of(c).corners)], 9)


def reach_of(sight: Sight, field: Field, unit: Combatant) -> Reach:
    reach = Reach(piece_of(unit))
    if not may_measure(sight) or not sight.counts(unit) or not unit.in_fight:
        return reach
    left = routes.move_left(sight, unit)
    with suppress(Refusal):  # it may have no move, or no charge
        reach = reach._replace(move=routes.inches_of(sight, unit, March()) * left)
        if sight.rules.spec.has_units:
            reach = reach._replace(charge=routes.inches_of(sight, unit, March(charge=True)) * left)
    if inches := sight.rules.missile_inches(unit):
        reach = reach._replace(arc=arcs.arc_of(reach.piece, troops.arc_for(field, unit), inches + 1), shot=inches)
    return reach


def moments_of(sight: Sight) -> tuple[Sketch, ...]:
    """The table as each turn began, and as it is now."""
    field, known = require_field(sight), [c for c in sight.visible() if c.part(Placed) and not c.hidden]
    tokens = {
        c.id: token._replace(path=(), fleeing=False) for c, token in zip(known, _tokens(sight, known), strict=True)
    }
    trails = {c.id: c.part_or_blank(Trail).moments for c in known}
    turns = sorted({turn for trail in trails.values() for turn, _ in trail})
    turns = turns[:: math.ceil(len(turns) / MOST_FRAMES) or 1]
    frames: list[tuple[str, dict[int, Piece | None]]] = [
        (f"Turn {turn}", {key: next((at for when, at in trails[key][::-1] if when <= turn), None) for key in trails})
        for turn in turns
    ]
    frames.append(("The end", {c.id: piece_of(c) if c.in_fight else None for c in known}))
    points = [at for _, pieces in frames for piece in pieces.values() if piece for at in piece.corners]
    frame = _cropped(field, points)
    shown = []
    for (caption, pieces), (_, earlier) in zip(frames, [frames[0], *frames], strict=False):
        moved = (
            tokens[key]._replace(piece=piece, path=(was.at, piece.at) if (was := earlier[key]) else ())
            for key, piece in pieces.items()
            if piece
        )
        shown.append(Sketch(field, frame, tuple(moved), caption=caption))
    return tuple(shown)
