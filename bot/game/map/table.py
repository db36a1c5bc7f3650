"""What an encounter remembers of its map, and the pieces as they now stand."""

import functools
from collections.abc import Container, Iterable
from typing import Annotated

import pydantic

from bot.game.core import Combatant, Part, Scene, View
from bot.game.creatures.nature import is_creature
from bot.game.map.survey import survey_of
from bot.rules.core import Refusal, rulebook
from bot.rules.map import contact, shapes, troops
from bot.rules.map.field import Field
from bot.rules.map.marching import Other, Scenery
from bot.rules.map.piece import HAIR, Inches, Piece
from bot.rules.movement import Position

NO_MAP = "This encounter has no map. The referee can lay one with /map start."


class Mapped(Part):
    field: Field
    picture: str | None = None
    """The digest under which the server keeps the picture that lies beneath."""


class Placed(Part):
    """Its piece as it was last set down. `piece_of` takes off the losses since."""

    bears_on_a_second_blow = False  # a blow that drives anyone back gives them a condition too

    piece: Piece
    edge: Annotated[int, pydantic.Field(ge=0, le=6, multiple_of=2)] = 4
    """Its side's own edge of the table, as a facing from the middle."""
    drawn_up: bool = False
    """It stands where the bot put it."""
    turn: int = 0
    """The turn that `path` and `spent` are of."""
    path: tuple[tuple[Inches, Inches], ...] = ()
    spent: Annotated[float, pydantic.Field(ge=0, le=100)] = 0.0
    """The share of its move that it has used."""
    changing_until: int = 0
    """The last turn in which it is changing formation."""
    fought_in: int = 0
    fought: tuple[int, ...] = ()
    """Those whom it met in melee in that turn."""
    positions: dict[int, Position] = {}
    """Towards each creature, as they were last read from the map. Any other has been chosen since."""

    def public(self, seen: Container[int]) -> "Placed":
        if all(other in seen for other in (*self.fought, *self.positions)):
            return self
        return self.but(
            fought=tuple(other for other in self.fought if other in seen),
            positions={other: at for other, at in self.positions.items() if other in seen},
        )

    def in_turn(self, turn: int) -> "Placed":
        return self if self.turn == turn else self.but(turn=turn, path=(), spent=0.0)


def field_of(view: View) -> Field | None:
    mapped = view.header.part(Mapped)
    return mapped.field if mapped else None


def require_field(view: View) -> Field:
    if (field := field_of(view)) is None:
        raise Refusal(NO_MAP)
    return field


def has_map(view: View) -> bool:
    return view.header.part(Mapped) is not None


def is_simultaneous(view: View) -> bool:
    """With no map there is nothing to resolve together, and the turns are quick ones."""
    return view.header.options.get("turns") == "simultaneous" and has_map(view)


def may_measure(view: View) -> bool:
    """Whether this person may learn what is within reach before they try."""
    return view.is_referee or not has_map(view) or view.options.on("premeasure")


def require_leave_to_measure(view: View) -> None:
    if not may_measure(view):
        raise Refusal("Nobody may measure first in this fight, since premeasure is off. Judge it by eye.")


def spends_wild_shots(view: View) -> bool:
    return has_map(view) and not view.options.on("premeasure")


def placed(combatant: Combatant) -> Placed:
    if (found := combatant.part(Placed)) is None:
        raise Refusal(combatant.that("is not on the map. The referee can put them there with /map place."))
    return found


def piece_of(combatant: Combatant) -> Piece:
    """Those who have left the fight keep the place where they were last."""
    piece, standing = placed(combatant).piece, combatant.health.standing
    return piece if standing in (0, piece.figures) else _after_losses(piece, standing)


_after_losses = functools.lru_cache(maxsize=1024)(Piece.with_figures)


def set_down(scene: Scene, who: int, piece: Piece, **changes: object) -> Combatant:
    piece = piece._replace(x=round(piece.x, 6), y=round(piece.y, 6))
    return scene.put(scene[who].with_part(placed(scene[who]).but(piece=piece, **changes)))


def on_the_table(view: View) -> list[Combatant]:
    """The hidden too, if the view holds them."""
    return [c for c in view.combatants.values() if c.in_fight and c.part(Placed)]


def in_view(view: View) -> list[Combatant]:
    return [c for c in on_the_table(view) if not c.hidden]


def about(view: View, piece: Piece, inches: float, *, hidden: bool = False) -> list[Combatant]:
    """Everyone in the open who is within so many inches of a piece, with some who are a little farther."""
    return [c for c in survey_of(view).near(view, piece, inches + HAIR, _piece_in_play) if hidden or not c.hidden]


def _piece_in_play(combatant: Combatant) -> Piece | None:
    return piece_of(combatant) if combatant.in_fight and combatant.part(Placed) else None


def is_great(view: View, combatant: Combatant) -> bool:
    """A hero or a wizard may fight on the fantasy table, and is a man's size all the same."""
    stats = combatant.stats
    return is_creature(view, combatant) and not (stats.profession or stats.has("hero") or stats.has("superhero"))


def shaped(view: View, field: Field, combatant: Combatant) -> Piece:
    return troops.new_piece(field, combatant, great=is_great(view, combatant))


def is_aloft(combatant: Combatant) -> bool:
    return bool(combatant.conditions) and combatant.has("flying")


def as_other(field: Field, mover: Combatant, other: Combatant) -> Other:
    enemy = other.side != mover.side and not other.stats.is_object
    friend = other.side == mover.side and not other.stats.is_object
    return Other(
        other.id,
        piece_of(other),
        enemy=enemy,
        controls=enemy and other.is_group and not field.is_dungeon and rulebook().map.controlled_inches > 0,
        yields=is_aloft(other) or (friend and (field.is_dungeon or (other.is_group and not mover.is_group))),
    )


def steps_aside_for(field: Field, mover: Combatant, other: Combatant) -> bool:
    """In a battle, a lone figure makes way for a unit of its own side."""
    lone = not (other.is_group or other.stats.is_object)
    return lone and mover.is_group and other.side == mover.side and not field.is_dungeon


def scenery_for(view: View, mover: Combatant, others: Iterable[Combatant] | None = None) -> Scenery:
    """It holds nobody who is hidden, so that no move gives them away by going round."""
    field = require_field(view)
    present = (c for c in (in_view(view) if others is None else others) if c.id != mover.id)
    return Scenery(field, tuple(as_other(field, mover, c) for c in present if not steps_aside_for(field, mover, c)))


def gap_between(one: Combatant, other: Combatant) -> float:
    return shapes.gap(piece_of(one), piece_of(other))


def in_contact(field: Field, one: Combatant, other: Combatant) -> bool:
    if field.is_dungeon:
        return contact.is_beside(field, piece_of(one), piece_of(other))
    return contact.touches(piece_of(one), piece_of(other))


def foes_in_contact(view: View, unit: Combatant) -> list[Combatant]:
    """Those in the open whom it can come to blows with."""
    field = require_field(view)
    if unit.part(Placed) is None:
        return []
    foes = (c for c in about(view, piece_of(unit), 3 if field.is_dungeon else 0.1) if c.side != unit.side)
    near = (foe for foe in foes if in_contact(field, unit, foe))
    return [foe for foe in near if not foe.stats.is_object and is_aloft(foe) == is_aloft(unit)]
