"""The map's answer to `situation`: contact, angle, figures, range, arc, sight and cover."""

import itertools
import math
from collections.abc import Sequence

from bot.game.combat.situation import Means, MeasuredByTheMap, Situation
from bot.game.core import Blow, Combatant, Event, Scene, View, Who
from bot.game.map import areas, melees
from bot.game.map.moving import angle_between
from bot.game.map.table import (
    Placed,
    field_of,
    foes_in_contact,
    gap_between,
    has_map,
    in_contact,
    in_view,
    is_aloft,
    is_great,
    may_measure,
    piece_of,
    placed,
)
from bot.rules.combat import OutOfReach
from bot.rules.core import Refusal, counted, rulebook
from bot.rules.map import contact, shapes, sight, troops
from bot.rules.map.field import Field
from bot.rules.map.piece import Piece, between, whole_inches
from bot.rules.siege import find_engine
from bot.rules.wargame.troops import SECOND_RANK

_LONG_ARMS = ("spear", "pike")


class TooFar(Refusal):
    """A refusal with a button for the move that closes the distance."""

    def __init__(self, text: str, mover: Combatant, target: Combatant) -> None:
        super().__init__(text)
        self.mover, self.target, self.target_name = mover.id, target.id, target.name


def in_words(field: Field, inches: float) -> str:
    whole = whole_inches(inches)
    return f"{whole * rulebook().combat.feet_per_inch} feet" if field.is_dungeon else counted(whole, "inch", "inches")


def measured(view: View, attacker: Combatant | None, target: Combatant, means: Means, typed: Situation) -> Situation:
    """What the referee has typed stands, and excuses the reach. A player may only leave figures out."""
    field = field_of(view)
    if not (field and attacker and attacker.part(Placed) and target.part(Placed)) or means.intent == "disengage":
        return typed
    stated = {"angle": means.angle_typed or typed.angle != "front", "range": typed.distance is not None}
    stated["figures"] = means.figures_typed
    overruled = any(stated.values()) and (means.ruled or view.is_referee)
    if means.missile:
        found = _at_range(view, field, (attacker, target), means, typed, excused=overruled)
    else:
        found = _at_hand(view, field, (attacker, target), means, typed, excused=overruled)
    if overruled:
        return found._replace(
            angle=typed.angle if stated["angle"] else found.angle,
            distance=typed.distance if stated["range"] else found.distance,
            figures=typed.figures if stated["figures"] else found.figures,
        )
    wrong = {
        "angle": typed.angle != found.angle,
        "range": True,
        "figures": typed.figures > found.figures or bool(means.engine),
    }
    if option := next((name for name in stated if stated[name] and wrong[name]), None):
        raise MeasuredByTheMap(option)
    return found._replace(figures=min(found.figures, typed.figures)) if stated["figures"] else found


def _at_hand(
    view: View, field: Field, pair: tuple[Combatant, Combatant], means: Means, typed: Situation, *, excused: bool
) -> Situation:
    attacker, target = pair
    if not reaches(view, field, attacker, target):
        if excused:
            return typed
        apart = f", but {in_words(field, gap_between(attacker, target))} away" * may_measure(view)
        text = attacker.that(f"is not in contact with {target.name}{apart}.")
        raise TooFar(f"{text} Move up first.", attacker, target)
    if means.engine:
        return typed
    figures = typed.figures
    if attacker.is_group and not field.is_dungeon:
        figures = min(figures, melees.figures_against(view, attacker, target))
    return typed._replace(angle=angle_between(view, attacker, target), figures=figures)


def reaches(view: View, field: Field, attacker: Combatant, target: Combatant) -> bool:
    """A spear in the second rank reaches past a friend who is at grips with the same foe."""
    ours, theirs = piece_of(attacker), piece_of(target)
    if in_contact(field, attacker, target):
        return not field.is_dungeon or sight.line_to(field, ours, "all round", theirs, ()).ground != "wall"
    if not any(weapon.name in _LONG_ARMS for weapon in attacker.stats.melee_weapons):
        return False
    if field.is_dungeon:
        near = contact.is_beside(field, ours, theirs, 2)
        near = near and sight.line_to(field, ours, "all round", theirs, ()).ground != "wall"
    else:
        near = attacker.has(SECOND_RANK) and shapes.gap(ours, theirs) <= ours.deep + 0.01
    friends = (c for c in in_view(view) if c.side == attacker.side and c.id != attacker.id)
    return near and any(in_contact(field, c, target) and in_contact(field, c, attacker) for c in friends)


def _at_range(
    view: View, field: Field, pair: tuple[Combatant, Combatant], means: Means, typed: Situation, *, excused: bool
) -> Situation:
    attacker, target = pair
    ours, theirs = piece_of(attacker), _halfway(view, target) if means.in_passing else piece_of(target)
    inches, line = whole_inches(shapes.gap(ours, theirs)), line_of(view, field, attacker, target, theirs)
    engine = find_engine(means.engine, caster=True) if means.engine else None
    lobs = not areas.is_a_gun(engine) if engine else means.weapon in rulebook().book.bows
    if not excused:
        _require_a_line(view, attacker, target, line, lobs=lobs)
    found = typed._replace(cover=typed.cover or sight.has_cover(field, theirs))
    if engine:
        if not view.rules.spec.measured_sieges:
            return found
        under = shapes.figures_under(theirs, areas.hit_area(engine, ours, theirs)) if engine.area else 1
        return found._replace(distance=inches, figures=max(under, 1))
    return found._replace(
        distance=inches * view.rules.range_units_an_inch,
        figures=found.figures if field.is_dungeon else min(found.figures, ours.files * rulebook().map.shooting_ranks),
        indirect=typed.indirect or (line.troops is not None and lobs and not excused),
    )


def line_of(view: View, field: Field, shooter: Combatant, target: Combatant, at: Piece | None = None) -> sight.Line:
    """Whoever stands alone and is a man's size screens nobody, and nothing screens a flier."""
    arc, ours, theirs = troops.arc_for(field, shooter), piece_of(shooter), at or piece_of(target)
    if (is_aloft(shooter) or is_aloft(target)) and not field.is_dungeon:
        return sight.line_to(field.but(ground=()), ours, arc, theirs, ())
    others = (c for c in in_view(view) if c.id not in (shooter.id, target.id) and not is_aloft(c))
    screens = [(c.id, piece_of(c)) for c in others if c.is_group or c.stats.is_object or is_great(view, c)]
    return sight.line_to(field, ours, arc, theirs, screens)


def _require_a_line(view: View, attacker: Combatant, target: Combatant, line: sight.Line, *, lobs: bool) -> None:
    if not line.in_arc:
        raise OutOfReach(f"That is out of arc: {attacker.that('has')} to turn to shoot at {target.name}.", "arc")
    screen = view[line.troops] if line.troops is not None else None
    if line.ground or (screen and not lobs):
        what = screen.that("is") if screen else f"The {line.ground} {'are' if line.ground == 'woods' else 'is'}"
        raise Refusal(f"{attacker.that('has')} no line of sight to {target.name}. {what} in the way.")


def _halfway(view: View, target: Combatant) -> Piece:
    """Where it was at the middle of this turn's move."""
    spot, piece = placed(target), piece_of(target)
    legs = list(itertools.pairwise(spot.path)) if spot.turn == view.header.turn and view.header.phase else []
    left = sum(itertools.starmap(math.dist, legs)) / 2
    for start, end in legs:
        if 0 < left <= (length := math.dist(start, end)):
            return piece.to(between(start, end, left / length))
        left -= length
    return piece


def remind_of_contact(scene: Scene, blow: Blow) -> None:
    strike = blow.strike
    if not (strike.missile and has_map(scene) and scene.rules.spec.has_units) or strike.spell_level is not None:
        return
    if strike.pass_through and scene.header.phase:
        return
    shooter, target = scene[blow.attacker], scene[blow.target]
    if shooter.part(Placed) and foes_in_contact(scene, shooter):
        scene.remind(shooter, "is in contact with the enemy, and cannot shoot.")
    elif target.part(Placed) and foes_in_contact(scene, target) and not melees.is_locked(scene, target):
        scene.remind(shooter, "shot into a melee, which the book forbids.")


class ShotContested(Event):
    who: Who
    ours: int
    theirs: int


def keeps_its_shot(scene: Scene, shooter: Combatant) -> bool:
    """After more than half a move, only by beating the foe's die."""
    spot = shooter.part(Placed) if scene.rules.spec.has_units and has_map(scene) else None
    if spot is None or spot.turn != scene.header.turn or spot.spent <= rulebook().map.move_and_shoot + 1e-3:
        return True
    with scene.dice.untyped():
        ours, theirs = scene.dice.roll(2)
    scene.emit(ShotContested(who=scene.who(shooter), ours=ours, theirs=theirs))
    return ours > theirs


def heartens(view: View, hero: Combatant, subjects: Sequence[Combatant]) -> bool:
    if not (has_map(view) and hero.is_hero and hero.part(Placed)):
        return True
    gaps = (gap_between(hero, each) for each in subjects if each.part(Placed))
    return whole_inches(min(gaps, default=0)) <= rulebook().map.command_inches
