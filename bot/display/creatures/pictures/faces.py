"""A playing card, its back, and a die. The suits are shapes, since the font has none."""

from bot.display.creatures.pictures.canvas import GOLD, INK, PURPLE, RED, WHITE, Box, Canvas
from bot.rules.creatures import Suit, rank_of, suit_of

Face = str | int | None
"""A card, a face of the d6 table, or None while it is face down."""

# Each suit is discs (across, down, radius) and polygons, in fractions of a square.
_STEM = ((0.5, 0.5), (0.56, 0.86), (0.7, 1.0), (0.3, 1.0), (0.44, 0.86))
_DISCS: dict[Suit, tuple[tuple[float, float, float], ...]] = {
    "♦": (),
    "♥": ((0.27, 0.3, 0.26), (0.73, 0.3, 0.26)),
    "♠": ((0.26, 0.6, 0.22), (0.74, 0.6, 0.22)),
    "♣": ((0.5, 0.23, 0.23), (0.23, 0.6, 0.23), (0.77, 0.6, 0.23), (0.5, 0.52, 0.12)),
}
_POLYGONS: dict[Suit, tuple[tuple[tuple[float, float], ...], ...]] = {
    "♦": (((0.5, 0.0), (0.9, 0.5), (0.5, 1.0), (0.1, 0.5)),),
    "♥": (((0.07, 0.47), (0.5, 0.3), (0.93, 0.47), (0.5, 0.98)),),
    "♠": (((0.5, 0.0), (0.9, 0.45), (0.5, 0.68), (0.1, 0.45)), _STEM),
    "♣": (_STEM,),
}
_PIP_PAIRS = ((0.27, 0.27), (0.73, 0.27), (0.27, 0.5))


def draw_face(canvas: Canvas, box: Box, face: Face) -> None:
    if isinstance(face, int):
        return _die(canvas, Box(box.left, box.top + (box.height - box.width) / 2, box.width, box.width), face)
    canvas.box(box, WHITE, edge=INK, radius=box.width / 9)
    if face is None:
        canvas.box(box.inset(5), PURPLE, radius=box.width / 14)
        return canvas.text(box.at(0.5, 0.5), "?", round(box.height * 0.55), GOLD)
    suit, side = suit_of(face), box.height * 0.4
    color = RED if suit in "♦♥" else INK
    canvas.text(box.at(0.5, 0.26), rank_of(face), round(box.height * 0.42), color)
    return _suit(canvas, Box(box.left + (box.width - side) / 2, box.top + box.height * 0.52, side, side), suit, color)


def _suit(canvas: Canvas, box: Box, suit: Suit, color: str) -> None:
    for across, down, radius in _DISCS[suit]:
        canvas.disc(box.at(across, down), radius * box.width, color)
    for corners in _POLYGONS[suit]:
        canvas.shape(box, corners, color)


def _die(canvas: Canvas, box: Box, face: int) -> None:
    canvas.box(box, WHITE, edge=INK, radius=box.width / 6)
    half = _PIP_PAIRS[: face // 2]
    for pip in (*half, *((1 - across, 1 - down) for across, down in half), *[(0.5, 0.5)] * (face % 2)):
        canvas.disc(box.at(*pip), box.width / 11, INK)
