"""Setting a table: the terrain cards, and where each side draws up."""

import math
from collections.abc import Iterator, Sequence

from bot.rules.core import Dice, names, rulebook
from bot.rules.map.field import OPEN, Field, Square, ground_by_square, squares_in, walls_of
from bot.rules.map.piece import HAIR, POINTS_IN_WORDS, Piece, Point, spans
from bot.rules.map.room import Octagon, octagon

EDGES = (4, 0, 6, 2)
"""As facings from the middle of the table, in the order in which sides take them: south, north, west and east."""


def edge_for(side: str, taken: Sequence[int]) -> int:
    """A side that is named for an edge has it. Any other faces the first side, if that edge is free."""
    if named := [edge for edge in EDGES if POINTS_IN_WORDS[edge] == names.fold(side)]:
        return named[0]
    return min((*((edge + 4) % 8 for edge in taken[:1]), *EDGES), key=taken.count)


def depth_from(field: Field, edge: int, point: Point) -> float:
    return {0: point[1], 2: field.width - point[0], 4: field.height - point[1], 6: point[0]}[edge]


def zone_depth(field: Field, edge: int) -> int:
    """In squares. A side deploys in the third of the table that is nearest to its edge."""
    return max((field.columns if edge % 4 else field.rows) // 3, 1)


def zone_of(field: Field, edge: int) -> list[Square]:
    squares = squares_in(((0, 0), (field.columns - 1, field.rows - 1)))
    return [
        at for at in squares if depth_from(field, edge, field.middle_of(at)) < zone_depth(field, edge) * field.square
    ]


def draw_up(field: Field, piece: Piece, edge: int, others: Sequence[Piece], *, behind: bool = False) -> Piece | None:
    """Facing inwards, as near to the middle of its side's line as there is room. None if the table is full."""
    piece = piece.turned(edge + 4)
    taken = [octagon(piece, other) for other in reversed((*walls_of(field), *others))]
    for margin in (field.square / 3 - HAIR, -HAIR):
        last: Octagon | None = None
        for place in _places(field, piece, edge, behind=behind, whole=margin > 0):
            if not (last and last.holds(place, margin)):
                last = next((each for each in taken if each.holds(place, margin)), None)
                if last is None:
                    return piece.to(place)
    return None


def _places(field: Field, piece: Piece, edge: int, *, behind: bool, whole: bool) -> Iterator[Point]:
    """`whole` keeps to the middles of squares, and keeps all of the piece on the table."""
    abreast, deep = (field.rows, field.columns) if edge % 4 else (field.columns, field.rows)
    line = min(zone_depth(field, edge), 3) - 1
    rows = [*(range(line + 1) if behind else range(line, -1, -1)), *range(line + 1, deep)]
    parts = 1 if whole else 2 if field.is_dungeon else 3
    wide, long = (spans(piece)[(edge + way) % 4] * whole for way in (2, 0))
    offsets = [(at + 0.5) * field.square / parts for at in range(abreast * parts)]
    offsets.sort(key=lambda inches: abs(inches - abreast * field.square / 2))
    for row in rows:
        for depth in ((row + (part + 0.5) / parts) * field.square for part in range(parts)):
            for offset in offsets if depth >= long else ():
                if wide <= offset <= abreast * field.square - wide:
                    inward = depth if edge in (0, 6) else deep * field.square - depth
                    yield (inward, offset) if edge % 4 else (offset, inward)


def deal_terrain(field: Field, dice: Dice, pieces: Sequence[Piece]) -> tuple[Field, list[str | None]]:
    """Each of two sides draws its cards, and each feature is laid at random in that side's half, off the pieces."""
    figures = rulebook().map
    pack = dice.shuffled([card for card in figures.cards for _ in range(card.count)])
    drawn = pack[: 2 * figures.cards_a_side]
    under = {field.square_at(place) for piece in pieces for place in (*piece.places(), *piece.corners)}
    for at, card in enumerate(drawn):
        if card.kind is None:
            continue
        wide, deep = dice.pick((card.squares, card.squares[::-1]))
        wide, deep = min(wide, field.columns), min(deep, field.rows)
        half = math.ceil((field.rows - deep + 1) / 2)
        tops = range(half) if at % 2 else range(field.rows - deep + 1 - half, field.rows - deep + 1)
        lefts = range(field.columns - wide + 1)
        plots = [squares_in(((left, top), (left + wide - 1, top + deep - 1))) for top in tops for left in lefts]
        laid = ground_by_square(field)
        free = [plot for plot in plots if not any(at in under or laid.get(at, OPEN) != OPEN for at in plot)]
        if free:
            field = field.with_ground(card.kind, dice.pick(free))
        else:
            drawn = (*drawn[:at], card.but(kind=None), *drawn[at + 1 :])
    return field, [card.kind for card in drawn]
