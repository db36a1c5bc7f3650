"""How each kind of troops stands and turns on the table."""

import math
from fractions import Fraction
from typing import Literal

from bot.rules.core import Fighter, Refusal, rulebook
from bot.rules.map.field import Field
from bot.rules.map.piece import Piece
from bot.rules.map.sight import Arc
from bot.rules.wargame import troops

Formation = Literal["line", "column", "square"]


def is_horse(fighter: Fighter) -> bool:
    return not fighter.stats.is_object and (fighter.stats.mounted or troops.is_cavalry(fighter))


def base_of(field: Field, fighter: Fighter, *, great: bool) -> tuple[float, float]:
    """The frontage and the depth of one figure."""
    if fighter.stats.is_object or (great and not fighter.is_group):
        return 2.0, 2.0
    side = 0.5 if field.is_dungeon else 1.0
    return side, side * (2 if (fighter.stats.mounted if field.is_dungeon else is_horse(fighter)) else 1)


def new_piece(field: Field, fighter: Fighter, *, great: bool) -> Piece:
    """In a dungeon a group keeps together in a block. So does a host that would be deeper than it is wide."""
    figures, block = max(fighter.health.standing, 1), math.ceil(math.sqrt(max(fighter.health.standing, 1)))
    files = block if field.is_dungeon else min(figures, max(rulebook().map.usual_files, block))
    return Piece(0, 0, 0, files, figures, *base_of(field, fighter, great=great))


def turning_cost(field: Field, fighter: Fighter) -> float:
    """The share of a move that 45 degrees takes."""
    figures, stats = rulebook().map, fighter.stats
    if field.is_dungeon or not (fighter.is_group or stats.is_object):
        return 0.0
    if is_horse(fighter) or troops.is_swiss_drilled(stats):
        return float(figures.eighth_turn * figures.quick_turning)
    slow = troops.is_peasant(stats) or stats.has("levies")
    return float(figures.eighth_turn * (figures.slow_turning if slow else 1))


def arc_for(field: Field, fighter: Fighter) -> Arc:
    if fighter.stats.is_object:
        return "all round" if field.is_dungeon else "foot"
    return "all round" if field.is_dungeon or not fighter.is_group else "horse" if is_horse(fighter) else "foot"


def formation_of(piece: Piece) -> Formation:
    return "line" if piece.files > piece.ranks else "column" if piece.files < piece.ranks else "square"


def reforming_cost(field: Field, fighter: Fighter, before: Piece, after: Piece) -> Fraction:
    """In moves."""
    figures, change = rulebook().map, {formation_of(before), formation_of(after)}
    if before.files == after.files or field.is_dungeon:
        return Fraction(0)
    if formation_of(after) == "square" and len(change) > 1 and not is_horse(fighter):
        return figures.to_square
    if formation_of(after) == "square" and len(change) > 1:
        raise Refusal(f"Only foot can form a square, and {after.files} files would make one. Give another number.")
    return figures.to_column if change == {"line", "column"} else figures.other_files
