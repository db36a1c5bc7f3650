"""Spells, breath and engines on the map: their range, and the figures that they cover."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from bot.game.combat import harm
from bot.game.combat.catching import Cause
from bot.game.combat.situation import MeasuredByTheMap
from bot.game.combat.specials import OwnSpecials
from bot.game.core import Combatant, Event, Scene, Who
from bot.game.magic import Casting
from bot.game.magic.spells import automatic, battle_spell, wizard_rank
from bot.game.map.table import Placed, field_of, gap_between, has_map, on_the_table, piece_of, spends_wild_shots
from bot.game.siege.aiming import Shot
from bot.rules.combat.effects import Effect
from bot.rules.combat.specials import usual_lines
from bot.rules.core import Refusal, rulebook
from bot.rules.map import shapes, sight
from bot.rules.map.field import Field
from bot.rules.map.piece import Piece, whole_inches
from bot.rules.siege import Engine

_AMOUNT = r"(\d*[¼½¾⅛⅜⅝⅞]|\d+)"
_BREATH = re.compile(rf"breath is a (cone|line|cloud) {_AMOUNT} inches by {_AMOUNT}")


class CaughtToo(Event):
    """By a shot that was aimed at another."""

    who: Who
    figures: int


def _amount(written: str) -> float:
    whole = written.rstrip("¼½¾⅛⅜⅝⅞")
    return int(whole or 0) + sum(map(unicodedata.numeric, written[len(whole) :]))


def is_a_gun(engine: Engine) -> bool:
    return "line" in engine.area


def hit_area(engine: Engine, gun: Piece, target: Piece) -> shapes.Area:
    """The table of engines gives it in words, such as "2 across" or "a line ¾ wide"."""
    size = _amount(found[0]) if (found := re.search(_AMOUNT, engine.area)) else 1.0
    mark = _thickest(target)
    if is_a_gun(engine):
        return shapes.wedge(gun.front, mark, engine.reach[1] if engine.reach else 0, (size, size))
    return shapes.disc(mark, size)


def _thickest(target: Piece) -> tuple[float, float]:
    """The middle of the file that is nearest to its middle, so that a narrow line does not pass between two."""
    return target.point(0 if target.files % 2 else target.across / 2 - 0.01, 0)


def strike_the_rest(scene: Scene, shot: Shot) -> None:
    """Friends too."""
    gun = shot.platform
    if not (has_map(scene) and shot.engine.area and gun and gun.part(Placed) and shot.target.part(Placed)):
        return
    area = hit_area(shot.engine, piece_of(gun), piece_of(shot.target))
    for other in on_the_table(scene):
        spared = other.id in (gun.id, shot.target.id, shot.attacker and shot.attacker.id) or other.stats.is_object
        if not spared and (figures := shapes.figures_under(piece_of(other), area)):
            scene.emit(CaughtToo(who=scene.who(other), figures=figures))
            harm.deal_hits(scene, other.id, figures)


def covered(
    scene: Scene, effect: Effect, first: Sequence[Combatant], named: Sequence[Combatant], cause: Cause
) -> tuple[list[Combatant], Cause]:
    """An area that does harm is laid on the first who was named, and catches whoever is under it."""
    field, source = field_of(scene), cause.source
    is_laid = effect.reach != "one" and (effect.wounds or effect.kills) and not (effect.catches or effect.is_a_blow)
    if not (field and source and first and is_laid and source.part(Placed) and first[0].part(Placed)):
        return list(named), cause
    if cause.figures is not None:
        return list(named), cause
    ours, area = piece_of(source), _area_of(effect, source, piece_of(first[0]), is_spell=cause.is_spell)
    exposed = (c for c in on_the_table(scene) if not c.stats.is_object and (c.id != source.id or cause.is_spell))
    under = {c.id: shapes.figures_under(piece_of(c), area) for c in exposed}
    origin = piece_of(first[0]) if cause.is_spell else ours
    caught = [scene[key] for key in under if under[key] and not _is_walled_off(field, origin, piece_of(scene[key]))]
    for missed in (c for c in named if c.in_fight and c.id not in {each.id for each in caught}):
        scene.guide(missed, "is outside the area, and is not caught.")
    return caught, replace(cause, covered={c.id: under[c.id] for c in caught})


def _area_of(effect: Effect, source: Combatant, target: Piece, *, is_spell: bool) -> shapes.Area:
    figures, ours, mark = rulebook().map, piece_of(source), _thickest(target)
    length, width = map(float, figures.lightning)
    if is_spell and effect.reach == "line":
        start = shapes.nearest_on(target, ours.at)
        start = target.point(target.sees(mark)[0], target.sees(start)[1]) if abs(target.sees(start)[0]) < 1 else start
        onward = 2 * start[0] - ours.x, 2 * start[1] - ours.y
        return shapes.wedge(start, mark if target.figures == 1 else onward, length, (width, width))
    if is_spell:
        return shapes.disc(target.at, float(figures.fire_ball))
    mouth = shapes.nearest_on(ours, mark)
    if noted := _BREATH.search(" ".join(source.part_or_blank(OwnSpecials).lines or usual_lines(source.stats))):
        shape, length, width = noted[1], _amount(noted[2]), _amount(noted[3])
        return shapes.wedge(mouth, mark, length, (0 if shape == "cone" else width, width))
    if effect.reach == "line":
        return shapes.wedge(mouth, mark, length, (width, width))
    return cone_of_breath(ours, target)


def cone_of_breath(dragon: Piece, target: Piece) -> shapes.Area:
    (length, width), mark = map(float, rulebook().map.breath), _thickest(target)
    return shapes.wedge(shapes.nearest_on(dragon, mark), mark, length, (0, width))


def _is_walled_off(field: Field, one: Piece, other: Piece) -> bool:
    return one != other and sight.line_to(field, one, "all round", other, ()).ground == "wall"


def _reach_of(view: Scene, caster: Combatant, casting: Casting) -> int | None:
    if (spell := battle_spell(view, caster, casting.spell)) and (rank := wizard_rank(view, caster)):
        return rank.inches(spell)
    listed = automatic(view, casting.spell)
    return listed.inches if listed else None


def _why_beyond(view: Scene, caster: Combatant, casting: Casting, target: Combatant) -> str | None:
    field, reach = field_of(view), _reach_of(view, caster, casting)
    if not (field and caster.part(Placed) and target.part(Placed)) or target.id == caster.id:
        return None
    if reach and whole_inches(gap_between(caster, target)) > reach:
        return "out of range"
    return "out of the line of sight" if _is_walled_off(field, piece_of(caster), piece_of(target)) else None


def require_in_range(scene: Scene, caster: Combatant, casting: Casting) -> None:
    """Where nobody may measure, the caster finds out as the spell lands."""
    if casting.figures is not None and has_map(scene) and not scene.is_referee:
        raise MeasuredByTheMap("figures")
    for target in casting.targets(scene) if has_map(scene) and not spends_wild_shots(scene) else ():
        if why := _why_beyond(scene, caster, casting, target):
            raise Refusal(f"{target.that('is')} {why} of that spell. Move nearer, or name another target.")


def stop_at_its_range(scene: Scene, caster: Combatant, casting: Casting) -> Casting | None:
    """Its targets may have moved since it was begun."""
    named = casting.targets(scene) if has_map(scene) else []
    beyond = {c.id: why for c in named if (why := _why_beyond(scene, caster, casting, c))}
    if not beyond:
        return casting
    for key, why in beyond.items():
        scene.guide(scene[key], f"is {why} of the spell, which does not reach them.")
    left = [c.id for c in named if c.id not in beyond]
    return casting.but(target=left[0], others=tuple(left[1:])) if left else None
